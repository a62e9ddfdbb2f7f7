package oracles

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/dev/gamegen"
)

// The picture glides to its last snapshot, and the player may turn round and pass that place again.
func TestAnEasedScreenThatRunsOutOfDataIsNotTakenToFollowATurn(t *testing.T) {
	for seed := range uint64(6) {
		g := gamegen.Default()
		g.Duration, g.Body, g.Hands, g.Wobble, g.Remote = 15*time.Second, gamegen.Quake, gamegen.Strafe, 0.4, gamegen.Snap
		g.Period, g.Smoothing, g.Outage = time.Second, 70*time.Millisecond, 800*time.Millisecond
		got, truth := judge(t, g, seed)
		got.Players[0].Metrics.wantNear(t, "view_age_ms.mean", firstViewAge(truth), 10)
	}
}

// Rounded snapshots lie beside the true path, so the easing must be found from the pictures alone.
func TestALongEasingKeepsItsFiguresThroughAnOutage(t *testing.T) {
	for seed, quantum := range []float64{0, 1} {
		for _, remote := range []gamegen.Remote{gamegen.Snap, gamegen.Interpolate} {
			t.Run(fmt.Sprintf("remote %d, rounded to %v", remote, quantum), func(t *testing.T) {
				g := gamegen.Default()
				g.Duration, g.Body, g.Remote, g.Quantum, g.FrameRate = 15*time.Second, gamegen.Car, remote, quantum, 144
				g.Smoothing, g.Outage = 200*time.Millisecond, 600*time.Millisecond
				got, truth := judge(t, g, uint64(seed))
				got.Players[0].Metrics.wantNear(t, "view_age_ms.mean", firstViewAge(truth), 10)
				got.Metrics.wantNear(t, remoteDelay+".mean", truth.RemoteDelays().Mean(), milliseconds(g.Step()))
			})
		}
	}
}

// Each frame has a new snapshot, so the targets never stand or go straight, and the easing can only be fitted.
func TestAnEasedGuessWithASnapshotInEachFrameGetsNoWrongFigure(t *testing.T) {
	var given share
	for seed, remote := range []gamegen.Remote{gamegen.Extrapolate, gamegen.Rollback} {
		g := gamegen.Default()
		g.Duration, g.Body, g.Jumps, g.Remote, g.Smoothing = 15*time.Second, gamegen.Quake, true, remote, 200*time.Millisecond
		g.TickRate, g.SnapshotRate, g.RTT, g.Jitter = 120, 120, 80*time.Millisecond, 16*time.Millisecond
		t.Run(fmt.Sprint("remote ", remote), func(t *testing.T) { wantTrueOrAbsent(t, g, uint64(seed), &given) })
	}
}

func TestTheShowsOfAScreenThatEasesTowardFewSnapshotsIsBelieved(t *testing.T) {
	g := gamegen.Default()
	g.Duration, g.Body, g.Remote, g.Smoothing, g.Shows = 10*time.Second, gamegen.Quake, gamegen.Snap, 70*time.Millisecond, gamegen.ShowsMoment
	g.SnapshotRate, g.Loss = 10, 0.1
	got, truth := judge(t, g, 1)
	got.Metrics.wantNear(t, "view_age_ms.mean", truth.ViewAges().Mean(), 0.5)
	if notes := strings.Join(got.Notes, " "); strings.Contains(notes, "disagrees") {
		t.Errorf("the notes are %q, want none against the stated moments", notes)
	}
}

// The picture of the player whose link is dead glides to a stop, though the other screen's own snapshots keep coming.
func TestAHaltDoesNotAgeAnEasedView(t *testing.T) {
	g := gamegen.Default()
	g.Duration, g.Body, g.Smoothing, g.Outage, g.RTT = 20*time.Second, gamegen.Car, 200*time.Millisecond, 600*time.Millisecond, 160*time.Millisecond
	g.TickRate, g.SnapshotRate, g.FrameRate, g.Buffer = 20, 10, 30, 200*time.Millisecond
	got, _ := judge(t, g, 6136)
	// The downlink, the buffer, and the easing less half a frame.
	got.Players[1].Metrics.wantNear(t, "view_age_ms.mean", 80+200+200-1000/60.0, 10)
}
