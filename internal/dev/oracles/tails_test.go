package oracles

import (
	"slices"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/dev/gamegen"
)

func TestAGuessThatWaitsForALostSnapshotIsInTheTailOfTheDelay(t *testing.T) {
	for _, body := range []gamegen.Body{gamegen.Instant, gamegen.Quake} {
		g := gamegen.Named("extrap")
		g.Body, g.SnapshotRate, g.Loss = body, 10, 0.15
		got, truth := judge(t, g, 9001)
		step := milliseconds(g.Step())
		got.Metrics.wantNear(t, "remote_delay_ms.mean", truth.RemoteDelays().Mean(), step/2)
		got.Metrics.wantNear(t, "remote_delay_ms.p95", truth.RemoteDelays().P95(), step+truth.RemoteDelays().P95()/100)
	}
}

func TestAViewAgesWhileTheServerStalls(t *testing.T) {
	for _, numbers := range []bool{true, false} {
		g := gamegen.Named("snap")
		g.Body, g.Stall, g.Numbers = gamegen.Car, 400*time.Millisecond, numbers
		got, truth := judge(t, g, 9002)
		got.Metrics.wantNear(t, "view_age_ms.mean", truth.ViewAges().Mean(), 3)
		got.Metrics.wantNear(t, "view_age_ms.p95", truth.ViewAges().P95(), milliseconds(g.Step()))
	}
}

func TestAnErrorIsAbsentIfTheTruthLeavesOutItsWorstFrames(t *testing.T) {
	g := gamegen.Named("lan")
	g.Body, g.Outage = gamegen.Car, 900*time.Millisecond
	g.Truth = gamegen.EachInput
	whole, _ := judge(t, g, 9003)
	whole.Metrics.wantAtLeast(t, "remote_error.mean", 1)
	g.Truth = gamegen.EachTick // which names only the last of the inputs that an outage has held up
	gapped, _ := judge(t, g, 9003)
	gapped.Metrics.wantAbsent(t, "remote_error.mean")
}

func TestAPressInAStallShowsOnceThePictureMovesOn(t *testing.T) {
	g := gamegen.Named("naive")
	g.Body, g.Stall, g.CatchUp = gamegen.Quake, 400*time.Millisecond, true
	got, truth := judge(t, g, 9004)
	got.Metrics.wantNear(t, "remote_delay_ms.max", slices.Max(truth.RemoteDelays()), 50+milliseconds(g.Step()))
	got.Metrics.wantNear(t, "remote_delay_ms.mean", truth.RemoteDelays().Mean(), milliseconds(g.Step())/2)
}

func TestGentleTurnsAreTimedWithoutInputNumbersThoughTheServerRunsInputsUnevenly(t *testing.T) {
	g := gamegen.Named("car")
	g.Jitter, g.Numbers = 10*time.Millisecond, false
	got, truth := judge(t, g, 9005)
	got.Metrics.wantNear(t, "remote_delay_ms.mean", truth.RemoteDelays().Mean(), milliseconds(g.Step()))
}
