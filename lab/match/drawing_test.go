package match_test

import (
	"testing"
	"time"
)

func TestSnapAndExtrapolateTradeSmoothnessForFreshness(t *testing.T) {
	const far = strafe + plainArena + "[link]\nrtt = \"100ms\"\n"
	smooth := play(t, "reconciled", far).Metrics
	snap := play(t, "reconciled", far, "remote", "snap").Metrics
	guess := play(t, "reconciled", far, "remote", "extrapolate").Metrics

	// At 20 snapshots and 60 frames a second, two frames of three stand still and the third makes up two steps.
	wantNear(t, snap, "remote_jump.p95", 2*step, 0.02*step)
	wantNear(t, guess, "frozen_pct", 0, 0)
	wantNear(t, guess, "remote_error.p95", speed*0.1, 2*step)
	wantBetween(t, guess, "remote_jump.max", figure(t, smooth, "remote_jump.max"), 4*step)
	wantNear(t, snap, "remote_delay_ms.mean", figure(t, guess, "remote_delay_ms.mean"), 0.001)
}

func TestSnapFreezesOnlyWhenASnapshotIsOverdue(t *testing.T) {
	const outage = "[[event]]\nat = \"5s\"\nfor = \"3s\"\nlink.down.loss = \"100%\"\n"
	type rates struct{ ticks, snapshots, frames int }
	each(t, []rates{{20, 20, 60}, {60, 20, 60}, {30, 20, 144}, {64, 20, 240}, {128, 10, 30}}, func(t *testing.T, r rates) {
		keys := []any{"remote", "snap", "tick_rate", r.ticks, "snapshot_rate", r.snapshots, "frame_rate", r.frames}
		wantNear(t, play(t, "naive", "", keys...).Metrics, "frozen_pct", 0, 0)
		// The picture stands for the outage and one gap between snapshots, of which the first 100 ms are allowed.
		wantNear(t, play(t, "naive", outage, keys...).Metrics, "frozen_pct", 100*(3+1/float64(r.snapshots)-0.1)/30, 0.2)
	})
}

func TestExtrapolationStopsAfterAQuarterOfASecond(t *testing.T) {
	const outage = "[[event]]\nat = \"5s\"\nfor = \"3s\"\nlink.down.loss = \"100%\"\n"
	wantNear(t, play(t, "naive", outage, "remote", "extrapolate").Metrics, "frozen_pct", 100*(3-0.25)/30, 0.2)
}

func TestAutomaticInterpolationFollowsTheLinkWithoutOvershoot(t *testing.T) {
	type link struct {
		jitter, loss string
		// The delay must bridge one snapshot period and the jitter; with loss, more periods.
		low, high float64
	}
	each(t, []link{{"0ms", "0%", 50, 60}, {"40ms", "0%", 80, 100}, {"0ms", "20%", 130, 230}}, func(t *testing.T, l link) {
		v, delays := watch(t, "interp_delay_ms", "naive", plainArena, "interp_delay", "auto", "players", 1, "warmup", "0s", "duration", "120s",
			"link.rtt", "100ms", "link.jitter", l.jitter, "link.down.loss", l.loss)
		_, _, early := during(delays, 0, 15*time.Second)
		n, sum, later := during(delays, 15*time.Second, time.Hour)
		if mean := sum / float64(n); mean < l.low || mean > l.high || early > later+1 {
			t.Errorf("it settles at %g ms, want %g to %g; its peak is %g at first and %g later", mean, l.low, l.high, early, later)
		}
		wantBetween(t, v.Metrics, "interp_starved_pct", 0, 2)
	})
}

func TestAutomaticInterpolationComesDownAgain(t *testing.T) {
	const spell = "duration = \"60s\"\n[link]\nrtt = \"200ms\"\n[[event]]\nat = \"5s\"\nfor = \"10s\"\nlink.jitter = \"90ms\"\n"
	_, delays := watch(t, "interp_delay_ms", "naive", spell, "interp_delay", "auto")
	_, _, rough := during(delays, 0, 20*time.Second)
	if _, _, calm := during(delays, 55*time.Second, time.Hour); rough < 110 || calm > 60 {
		t.Errorf("the delay rose to %g ms and then fell to %g", rough, calm)
	}
}

func TestSmoothingChangesOnlyTheView(t *testing.T) {
	const lossy = strafe + plainArena + "[link]\nrtt = \"100ms\"\nup.loss = \"2%\"\n[netcode]\ninput_copies = 1\n"
	sharp, soft := play(t, "reconciled", lossy), play(t, "reconciled", lossy, "smoothing", "200ms")
	if sharp.Matches[0].Hash != soft.Matches[0].Hash || *sharp.Metrics["correction"].Spread != *soft.Metrics["correction"].Spread {
		t.Error("smoothing changed the game")
	}
	// A correction that fades evenly over 12 frames adds 11/12 + 10/12 + … = 5.5 frames of its size.
	added := 5.5 * figure(t, sharp.Metrics, "correction.mean") * figure(t, sharp.Metrics, "correction.n") / figure(t, sharp.Metrics, "own_error.n")
	wantNear(t, soft.Metrics, "own_error.mean", figure(t, sharp.Metrics, "own_error.mean")+added, added/10)
}

func TestFrozenFramesCoverTheTimeLostAtAnyFrameRateFromTheTicksUp(t *testing.T) {
	each(t, []int{60, 61, 75, 90, 144, 240}, func(t *testing.T, frames int) {
		m := play(t, "lockstep", "players = 4\n[link]\nrtt = \"60ms\"\njitter = \"10ms\"\n", "input_delay_ticks", 4, "frame_rate", frames).Metrics
		lost := 100 * (1 - figure(t, m, "game_speed"))
		// A tick that runs late and is not lost also holds the picture, for less than a tick.
		wantBetween(t, m, "frozen_pct", max(5, 0.9*lost), 2.5*lost)
	})
}

func TestMoreSnapshotsNeverFreezeASnappingScreenMore(t *testing.T) {
	most := 100.0
	for _, rate := range []int{10, 20, 30, 60} {
		m := play(t, "naive", "[link]\nrtt = \"60ms\"\njitter = \"10ms\"\nloss = \"2%\"\n", "remote", "snap", "snapshot_rate", rate).Metrics
		wantBetween(t, m, "frozen_pct", 0, most)
		most = figure(t, m, "frozen_pct")
	}
}
