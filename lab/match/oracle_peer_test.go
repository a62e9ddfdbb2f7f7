package match_test

import (
	"math/rand/v2"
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

func TestOracleP4RollbackDepthAndSpeed(t *testing.T) {
	// The first five were measured on another implementation of GGPO's method.
	paths := []path{{"50ms", 3, 0}, {"130ms", 8, 0}, {"30ms", 2, 2}, {"100ms", 6, 2}, {"200ms", 12, 2}, {"75ms", 5, 4}, {"330ms", 20, 3}}
	each(t, paths, func(t *testing.T, p path) {
		m := play(t, "rollback", twoPeers, "link.delay", p.delay, "input_delay_ticks", p.D).Metrics
		wantNear(t, m, "game_speed", min(1, (7+p.D)/p.L), 0.02)
		if p.L <= p.D {
			wantNear(t, m, "rollback_depth.n", 0, 0)
			wantNear(t, m, "remote_jump.max", 0, 0)
			return
		}
		wantNear(t, m, "rollback_depth.min", min(7, p.L-p.D), 0)
		wantNear(t, m, "rollback_depth.max", min(7, p.L-p.D), 0)
	})
}

func TestRollbackSimulatesAgainOnlyAfterAWrongGuess(t *testing.T) {
	m := play(t, "rollback", strafe+twoPeers, "link.delay", "100ms").Metrics
	wantNear(t, m, "rollback_depth.n", 2*30, 0) // each player changes their input once a second
	wantNear(t, m, "remote_jump.max", 4*step, 0.01)
	wantNear(t, m, "prediction_error.max", 0, 0)
}

func TestRollbackWithNoPredictionIsLockstep(t *testing.T) {
	lockstep := play(t, "lockstep", rough, "input_delay_ticks", 4)
	rollback := play(t, "rollback", rough, "input_delay_ticks", 4, "max_prediction", 0)
	if lockstep.Matches[0].Hash != rollback.Matches[0].Hash {
		t.Errorf("the histories differ: %s and %s", lockstep.Matches[0].Hash, rollback.Matches[0].Hash)
	}
}

func TestOracleP5PeersAgreeOnRandomLinks(t *testing.T) {
	each(t, games, func(t *testing.T, game string) {
		random := rand.New(rand.NewPCG(5, uint64(len(game))))
		for i := range 16 {
			players := 2 + random.IntN(4)
			if game == "duel" {
				players = 2
			}
			sets := []any{
				"game.name", game, "players", players, "seed", i, "duration", "10s", "tick_rate", 20 + random.IntN(80),
				"route", []string{"relay", "direct"}[i/2%2], "input_delay_ticks", 1 + random.IntN(6),
				"link.delay", ms(float64(random.IntN(90))), "link.jitter", ms(float64(random.IntN(60))),
				"link.loss", percent(0.3 * random.Float64()), "link.duplicate", "10%", "clock.drift_ppm", random.IntN(2000),
			}
			v := play(t, models[3+i%2], "", sets...)
			if v.Matches[0].Desync != nil || figure(t, v.Metrics, "remote_delay_ms.n") == 0 {
				t.Errorf("%s with %v: desync %+v", v.Name, sets, v.Matches[0].Desync)
			}
			wantNear(t, v.Metrics, "inputs_lost_pct", 0, 0)
		}
	})
}
