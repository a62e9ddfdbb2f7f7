package match_test

import (
	"testing"
)

const twoPeers = plainArena + "[clock]\nphase = \"0ms\"\n[netcode]\nroute = \"direct\"\ntime_sync = false\n"

// path is a one-way delay of L ticks, played with an input delay of D.
type path struct {
	delay string
	L, D  float64
}

func TestOracleP1LockstepNeedsTheOneWayDelay(t *testing.T) {
	each(t, []path{{"45ms", 3, 3}, {"50ms", 3, 3}, {"120ms", 8, 8}, {"10ms", 1, 4}}, func(t *testing.T, p path) {
		m := play(t, "lockstep", twoPeers, "link.delay", p.delay, "input_delay_ticks", p.D).Metrics
		wantNear(t, m, "stall_pct", 0, 0)
		wantNear(t, m, "frozen_pct", 0, 0)
		wantBetween(t, m, "input_delay_ms.min", p.D*tickMS-0.001, (p.D+1)*tickMS)
		wantBetween(t, m, "input_delay_ms.max", p.D*tickMS, (p.D+1)*tickMS)
		wantNear(t, m, "remote_jump.max", 0, 0)
	})
}

func TestOracleP2TooLittleDelaySlowsLockstep(t *testing.T) {
	each(t, []path{{"50ms", 3, 1}, {"45ms", 3, 2}, {"51ms", 4, 3}, {"200ms", 12, 5}}, func(t *testing.T, p path) {
		m := play(t, "lockstep", twoPeers, "link.delay", p.delay, "input_delay_ticks", p.D).Metrics
		wantNear(t, m, "game_speed", p.D/p.L, 0.005)
		wantNear(t, m, "stall_pct", 100*(1-p.D/p.L), 0.5)
		wantNear(t, m, "frozen_pct", 100*(1-p.D/p.L), 0.5)
	})
}

func TestOracleP3TheSlowestPlayerSetsEveryonesDelay(t *testing.T) {
	const table = "[[player]]\nname = \"far\"\nlink.rtt = \"300ms\"\n[[player]]\nname = \"near\"\ncount = 3\nlink.rtt = \"30ms\"\n"
	each(t, []int{1, 2, 3, 4, 5, 6}, func(t *testing.T, seed int) {
		for _, p := range play(t, "lockstep", table, "seed", seed).Players {
			wantBetween(t, p.Metrics, "input_delay_ms.min", 165, 165+3*tickMS)
			wantBetween(t, p.Metrics, "stall_pct", 0, 1)
			wantNear(t, p.Metrics, "rtt_ms", 330, 0)
		}
	})
}

func TestOracleP5PeersAgreeOnABadLink(t *testing.T) {
	const bad = "players = 5\nseeds = 3\n[link]\nrtt = \"150ms\"\njitter = \"50ms\"\nloss = \"25%\"\nduplicate = \"10%\"\n"
	each(t, []string{"relay", "direct"}, func(t *testing.T, route string) {
		v := play(t, "lockstep", bad, "route", route)
		for _, outcome := range v.Matches {
			if outcome.Desync != nil {
				t.Errorf("seed %d: %+v", outcome.Seed, outcome.Desync)
			}
		}
		wantBetween(t, v.Metrics, "game_speed", 0.5, 1)
		wantNear(t, v.Metrics, "inputs_lost_pct", 0, 0)
	})
}
