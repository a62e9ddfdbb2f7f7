package match_test

import (
	"math"
	"testing"

	"github.com/netlab/netlab/lab/match"
)

var routes = []string{"direct", "relay"}

// perPath returns the setting of link.rtt that gives peers a round trip: a relay's path has two links.
func perPath(route string, rttMS float64) string {
	if route == "relay" {
		return ms(rttMS / 2)
	}
	return ms(rttMS)
}

func TestTimeSyncSharesTheGuessingWithASlowPeer(t *testing.T) {
	// One way is 3 ticks and the delay 2, so each guesses 1 tick, or 2 with the wait for a frame.
	const slow = "duration = \"30s\"\nwarmup = \"30s\"\n[game]\nname = \"duel\"\n[[player]]\nname = \"a\"\n[[player]]\nname = \"b\"\nclock.drift_ppm = -10000\n"
	each(t, routes, func(t *testing.T, route string) {
		for _, p := range play(t, "rollback", slow, "route", route, "link.rtt", perPath(route, 100)).Players {
			wantBetween(t, p.Metrics, "ack_lag_ticks.mean", 1, 2)
			wantNear(t, p.Metrics, "stall_pct", 0, 0)
		}
	})
}

func TestTimeSyncWaitsForALateStarter(t *testing.T) {
	// One way is 6 ticks and the delay 2.
	const late = "duration = \"5s\"\nwarmup = \"10s\"\nframe_rate = 120\n[game]\nname = \"duel\"\n[netcode]\ntick_rate = 120\nmax_prediction = 60\n" +
		"[[player]]\nname = \"a\"\nclock.phase = \"0ms\"\n[[player]]\nname = \"b\"\nclock.phase = \"300ms\"\n"
	each(t, routes, func(t *testing.T, route string) {
		for _, p := range play(t, "rollback", late, "route", route, "link.rtt", perPath(route, 100)).Players {
			wantNear(t, p.Metrics, "ack_lag_ticks.mean", 4, 1)
			wantNear(t, p.Metrics, "game_speed", 1, 0)
		}
	})
}

func TestTimeSyncSharesTheGuessingBetweenUnequalFrameRates(t *testing.T) {
	// With level games, the fast screen would guess a slow frame's 4 ticks more than the slow one.
	const mixed = "duration = \"5s\"\nwarmup = \"10s\"\n[link]\nrtt = \"60ms\"\n[netcode]\ntick_rate = 120\nmax_prediction = 20\n" +
		"[[player]]\nname = \"slow\"\nframe_rate = 30\n[[player]]\nname = \"fast\"\nframe_rate = 240\n"
	each(t, []int{1, 2, 3, 4}, func(t *testing.T, seed int) {
		players := play(t, "rollback", mixed, "seed", seed).Players
		wantNear(t, players[0].Metrics, "ack_lag_ticks.mean", figure(t, players[1].Metrics, "ack_lag_ticks.mean"), 2)
	})
}

func TestTimeSyncSharesTheGuessingAmongSeveralSlowScreens(t *testing.T) {
	// The slow screens take turns at having the oldest input, so a fast one guesses further than any one of them explains.
	const mixed = "seed = 7\nduration = \"5s\"\nwarmup = \"10s\"\nframe_rate = 30\n[game]\ncollisions = false\n[link]\nrtt = \"198ms\"\n" +
		"[netcode]\nroute = \"relay\"\ntick_rate = 127\ninput_delay_ticks = 4\nmax_prediction = 30\n" +
		"[[player]]\nname = \"p1\"\nframe_rate = 64\nclock.phase = \"63ms\"\n[[player]]\nname = \"p2\"\nframe_rate = 240\n" +
		"[[player]]\nname = \"p3\"\n[[player]]\nname = \"p4\"\n[[player]]\nname = \"p5\"\nclock.phase = \"300ms\"\n[[player]]\nname = \"p6\"\n"
	players := play(t, "rollback", mixed).Players
	for i, a := range players {
		for _, b := range players[:i] {
			wantNear(t, a.Metrics, "ack_lag_ticks.mean", figure(t, b.Metrics, "ack_lag_ticks.mean"), 2)
		}
	}
}

func TestTimeSyncComesToRestOnLopsidedDirectLinks(t *testing.T) {
	const lopsided = "duration = \"5s\"\nwarmup = \"10s\"\n[link]\nup.delay = \"150ms\"\ndown.delay = \"10ms\"\n[netcode]\nroute = \"direct\"\nmax_prediction = 30\n"
	each(t, []int{3, 5, 8}, func(t *testing.T, players int) {
		wantNear(t, play(t, "rollback", lopsided, "players", players).Metrics, "game_speed", 1, 0)
		wantNear(t, play(t, "lockstep", lopsided, "players", players, "input_delay_ticks", 15).Metrics, "game_speed", 1, 0)
	})
}

func TestLockstepRunsATickOnTheFrameThatBringsItsLastInput(t *testing.T) {
	// The path of 60 ms and two frames fit in the delay of 100 ms.
	each(t, []int{1, 2, 3, 4, 5}, func(t *testing.T, seed int) {
		m := play(t, "lockstep", "", "players", 8, "tick_rate", 10, "link.rtt", "60ms", "input_delay_ticks", 1, "seed", seed).Metrics
		wantBetween(t, m, "game_speed", 0.99, 1.001)
		wantNear(t, m, "up_pps", 10, 0.1)
	})
}

func TestLockstepWithOneFrameATickCannotRunLate(t *testing.T) {
	// a's input of 0 ms misses b's frame at 8 ms and is read at 24.7. The answer is read at 50: two ticks in three frames.
	const apart = "duration = \"10s\"\n[link]\nrtt = \"24ms\"\n[netcode]\nroute = \"direct\"\ninput_delay_ticks = 1\n" +
		"[[player]]\nname = \"a\"\nclock.phase = \"0ms\"\n[[player]]\nname = \"b\"\nclock.phase = \"8ms\"\n"
	wantNear(t, play(t, "lockstep", apart).Metrics, "game_speed", 2.0/3, 0.005)
}

func TestTimeSyncCostsNothingWhereTooLittleDelaySlowsLockstep(t *testing.T) {
	each(t, []path{{"200ms", 12, 8}, {"100ms", 6, 5}, {"330ms", 20, 10}}, func(t *testing.T, p path) {
		m := play(t, "lockstep", twoPeers, "time_sync", true, "link.delay", p.delay, "input_delay_ticks", p.D).Metrics
		wantNear(t, m, "game_speed", p.D/p.L, 0.005)
	})
}

func TestAutomaticDelayFitsThePathAndFrameIntoOneTick(t *testing.T) {
	// A press waits half a tick of 50 ms to be sampled, one tick to run, and up to a frame to be drawn.
	each(t, []int{1, 2, 3, 4, 5}, func(t *testing.T, seed int) {
		m := play(t, "lockstep", "", "tick_rate", 20, "frame_rate", 144, "link.rtt", "20ms", "duration", "60s", "seed", seed).Metrics
		wantNear(t, m, "input_delay_ms.mean", 75, 1000.0/144)
		wantNear(t, m, "stall_pct", 0, 0)
	})
}

func TestRollbacksAutomaticDelayIsTheLeastThatDoesNotStall(t *testing.T) {
	// An input takes half the round trip, and a tick to be read. The delay covers what max_prediction does not.
	const direct = "players = 2\nwarmup = \"4s\"\nduration = \"10s\"\n[netcode]\nroute = \"direct\"\n"
	for _, c := range []struct {
		rtt           string
		window, ticks int
	}{{"100ms", 7, 0}, {"100ms", 2, 2}, {"300ms", 7, 3}, {"300ms", 12, 0}} {
		with := func(delay any) match.Metrics {
			return play(t, "rollback", direct, "link.rtt", c.rtt, "max_prediction", c.window, "input_delay_ticks", delay, "seeds", 3).Metrics
		}
		auto := with("auto")
		wantBetween(t, auto, "input_delay_ms.mean", float64(c.ticks)*tickMS, float64(c.ticks+1)*tickMS)
		wantNear(t, auto, "stall_pct", 0, 0)
		wantBetween(t, auto, "rollback_depth.max", 1, float64(c.window))
		if c.ticks > 0 {
			wantBetween(t, with(c.ticks-1), "stall_pct", 1, 100)
		}
	}
}

func TestAutomaticDelayCoversALostPacketOnlyWhereOneIsLost(t *testing.T) {
	// The path of 60 ms and a frame take 5 ticks, and a sixth covers one lost packet.
	const eight = "players = 8\nduration = \"15s\"\n[link]\nrtt = \"60ms\"\n"
	for loss, ticks := range map[string]int{"0%": 5, "2%": 6} {
		auto := play(t, "lockstep", eight, "link.loss", loss).Metrics
		fixed := play(t, "lockstep", eight, "link.loss", loss, "input_delay_ticks", ticks).Metrics
		wantNear(t, auto, "input_delay_ms.mean", figure(t, fixed, "input_delay_ms.mean"), tickMS/4)
		// Players stall together, so the trials are the match's ticks.
		stalls := figure(t, fixed, "stall_pct")
		wantBetween(t, auto, "stall_pct", 0, math.Min(1, stalls+binomial(stalls/100, 15*60)))
	}
}

func TestAutomaticDelayRisesAtThePeerWhosePacketsAreLost(t *testing.T) {
	const oneWay = "[clock]\nphase = \"0ms\"\n[link]\nrtt = \"60ms\"\nup.loss = \"2%\"\n[netcode]\nroute = \"direct\"\n"
	players := play(t, "lockstep", oneWay, "warmup", "10s").Players
	wantBetween(t, players[0].Metrics, "input_delay_ms.min", 4*tickMS-0.001, 5*tickMS)
	wantBetween(t, players[1].Metrics, "input_delay_ms.min", 3*tickMS-0.001, 4*tickMS-0.001)
}
