package match_test

import "testing"

const runner = plainArena + "[link]\nrtt = \"60ms\"\n[[player]]\nname = \"viewer\"\nscript = \"wait 1s\"\n" +
	"[[player]]\nname = \"mover\"\nscript = \"move right 2s; move left 2s\"\n"

func TestAHaltAndALeapInTheServersPathAreJumps(t *testing.T) {
	const outage = "[[event]]\nat = \"2.2s\"\nfor = \"500ms\"\nplayer = \"mover\"\nlink.up.loss = \"100%\"\n"
	m := play(t, "reconciled", runner+outage, "snapshot_rate", 60, "duration", "5s").Players[0].Metrics
	// 30 steps are missed, one a frame, and made up within two frames.
	wantBetween(t, m, "remote_jump.max", 15*step, 30*step+0.01)
	wantNear(t, m, "remote_jump.mean", 2*30*step/300, 0.03)
}

func TestSteadyRunningDrawnEvenlyHasNoJumps(t *testing.T) {
	each(t, [][2]int{{60, 60}, {20, 60}, {30, 120}}, func(t *testing.T, rates [2]int) {
		m := play(t, "reconciled", runner, "tick_rate", rates[0], "snapshot_rate", rates[0], "frame_rate", rates[1], "interp_delay", "150ms").Metrics
		wantNear(t, m, "remote_jump.max", 0, 0.01)
	})
}

func TestSteppingAtALowTickRateIsAJump(t *testing.T) {
	for _, model := range []string{"lockstep", "reconciled"} {
		sets := []any{"tick_rate", 20}
		if model == "reconciled" {
			sets = append(sets, "remote", "snap")
		}
		// Two frames of three miss one step, and the third adds two.
		m := play(t, model, runner, sets...).Players[0].Metrics
		wantNear(t, m, "remote_jump.p99", 2*step, 0.02*step)
		wantNear(t, m, "remote_jump.mean", 4*step/3, 0.03*step)
	}
}

func TestStutterFromJitterIsRougherWithoutABuffer(t *testing.T) {
	jump := func(inputs string) float64 {
		v := play(t, "reconciled", runner, "link.jitter", "15ms", "snapshot_rate", 60, "server_inputs", inputs)
		return figure(t, v.Players[0].Metrics, "remote_jump.mean")
	}
	if arrival, buffered := jump("arrival"), jump("buffered"); arrival < step/4 || buffered > arrival/4 {
		t.Errorf("arrival scores %g and buffered %g", arrival, buffered)
	}
}
