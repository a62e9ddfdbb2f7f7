package oracles

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/dev/gamegen"
)

// firstViewAge returns the true mean view age of p1, whose link has any outage.
func firstViewAge(truth *gamegen.Match) float64 {
	own := *truth
	own.Frames = slices.DeleteFunc(slices.Clone(truth.Frames), func(f gamegen.Frame) bool { return f.Screen != "p1" })
	return own.ViewAges().Mean()
}

// The authority moves a player only at every other tick, and a snapshot is as likely to be of the second.
func TestAPictureOfABriefPauseIsNotTakenForItsFirstTick(t *testing.T) {
	for seed := range uint64(4) {
		g := gamegen.Default()
		g.Duration, g.Body, g.Remote, g.SnapshotRate, g.FrameRate = 10*time.Second, gamegen.Car, gamegen.Snap, 60, 30
		got, truth := judge(t, g, seed)
		got.Players[0].Metrics.wantNear(t, "view_age_ms.mean", firstViewAge(truth), 10)
	}
}

// The other player is often at rest when a freeze ends, and their own screen shows nothing new during the halt.
func TestAnOutageAmongRestsIsInTheViewAgeOfItsOwnScreenAlone(t *testing.T) {
	var given share
	for seed := range uint64(6) {
		g := gamegen.Default()
		g.Duration, g.Remote, g.Outage = 20*time.Second, gamegen.Snap, 600*time.Millisecond
		got, truth := judge(t, g, seed)
		_, aged := got.Players[0].Metrics.get("view_age_ms.mean")
		if given.count(aged, fmt.Sprint("seed ", seed)); aged {
			got.Players[0].Metrics.wantNear(t, "view_age_ms.mean", firstViewAge(truth), 10)
		}
		// Half the round trip, and half the gap between snapshots.
		got.Players[1].Metrics.wantNear(t, "view_age_ms.mean", 50+25, 10)
	}
	given.wantPct(t, 50, "screens with a view age")
}

// A lost snapshot lengthens the usual hold past a tenth of a second, but the screen still steps while the player rests.
func TestARestOnAScreenThatSnapsSeldomIsAsOldAsTheRunsAroundIt(t *testing.T) {
	g := gamegen.Default()
	g.Duration, g.Remote, g.Hands, g.SnapshotRate, g.Loss = 20*time.Second, gamegen.Snap, gamegen.StopAndGo, 10, 0.12
	got, truth := judge(t, g, 2)
	if _, aged := got.Metrics.get("view_age_ms.mean"); aged {
		got.Metrics.wantNear(t, "view_age_ms.mean", truth.ViewAges().Mean(), 10)
	}
}
