package match_test

import (
	"testing"

	"github.com/netlab/netlab/lab/match"
)

func TestASteadyStreamPeaksAtItsMean(t *testing.T) {
	m := play(t, "naive", `script = "stop"`, "delta", false).Metrics
	wantNear(t, m, "up_peak_kbps", figure(t, m, "up_kbps"), 1e-6)
	wantNear(t, m, "down_peak_kbps", figure(t, m, "down_kbps"), 1e-6)
}

func TestAnOvertakenSnapshotIsNeverTheBase(t *testing.T) {
	v := play(t, "predicted", everyTick, "link.rtt", "200ms", "link.jitter", "60ms", "players", 1, "warmup", "0s")
	down := v.Links[1]
	if down.Reordered < 500 {
		t.Fatalf("too few were overtaken to tell: %+v", down)
	}
	wantNear(t, v.Metrics, "prediction_error.n", float64(down.Delivered-down.Reordered), 2) // the last may not have been read
}

func TestAGuessNeverFiresAShotAgain(t *testing.T) {
	// Each shot is one wrong guess. Guessing that it is fired again would be a second.
	m := play(t, "rollback", "script = \"wait 1s; attack\"\n"+twoPeers, "link.delay", "100ms").Metrics
	wantNear(t, m, "rollback_depth.n", 2*30, 0)
}

func TestSeedsAddUp(t *testing.T) {
	const harsh = rough + "duplicate = \"5%\"\nrate = \"21kbit\"\nqueue = \"300B\"\n"
	counts := func(v match.Variant) [10]float64 {
		l := v.Links[0]
		return [...]float64{
			float64(l.Sent), float64(l.Duplicated), float64(l.Delivered), float64(l.Lost), float64(l.Overflowed), float64(l.InFlight), float64(l.Reordered),
			float64(v.Charts.Timelines["own_error"][7].N), figure(t, v.Metrics, "input_delay_ms.n"), figure(t, v.Metrics, "remote_jump.n"),
		}
	}
	first, second := counts(play(t, "naive", harsh, "seed", 8)), counts(play(t, "naive", harsh, "seed", 9))
	for i, both := range counts(play(t, "naive", harsh, "seed", 8, "seeds", 2)) {
		if both != first[i]+second[i] || first[i] == 0 || second[i] == 0 {
			t.Errorf("count %d is %g and %g apart, and %g together", i, first[i], second[i], both)
		}
	}
}
