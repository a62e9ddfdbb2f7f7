package oracles

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/dev/gamegen"
)

// wantTrueOrAbsent counts whether a game's mean remote delay is given, and fails if that or its view age is wrong.
func wantTrueOrAbsent(t *testing.T, g gamegen.Game, seed uint64, given *share) {
	t.Helper()
	got, truth := judge(t, g, seed)
	_, delayed := got.Metrics.get(remoteDelay + ".mean")
	if given.count(delayed, t.Name()); delayed {
		got.Metrics.wantNear(t, remoteDelay+".mean", truth.RemoteDelays().Mean(), milliseconds(g.Step()))
	}
	if _, aged := got.Metrics.get("view_age_ms.mean"); aged {
		got.Metrics.wantNear(t, "view_age_ms.mean", truth.ViewAges().Mean(), 10)
	}
}

// The guess makes up for much of the easing's lag, so such a screen looks 20 to 70 ms newer than it is.
func TestAGuessThatIsThenEasedIsNotTakenForAnEasingOfNewerData(t *testing.T) {
	easings := []time.Duration{30 * time.Millisecond, 60 * time.Millisecond, 120 * time.Millisecond}
	if testing.Short() {
		easings = easings[1:2]
	}
	var given share
	seed := uint64(0)
	for _, remote := range []gamegen.Remote{gamegen.Bridge, gamegen.Extrapolate} {
		for _, body := range []gamegen.Body{gamegen.Instant, gamegen.Quake, gamegen.Car} {
			for _, easing := range easings {
				g := gamegen.Default()
				g.Duration, g.RTT, g.Remote, g.Body, g.Jumps, g.Smoothing = 15*time.Second, 30*time.Millisecond, remote, body, body == gamegen.Quake, easing
				seed++
				t.Run(fmt.Sprintf("remote %d, body %d, %v", remote, body, easing), func(t *testing.T) { wantTrueOrAbsent(t, g, seed, &given) })
			}
		}
	}
	given.wantPct(t, 75, "games with a remote delay")
}

func TestAReplayOfGentleMovementIsNotTakenForAShortGuess(t *testing.T) {
	var given share
	for seed, body := range []gamegen.Body{gamegen.Quake, gamegen.Car, gamegen.Quake, gamegen.Car} {
		g := gamegen.Default()
		g.Duration, g.Remote, g.Body, g.Jumps, g.SnapshotRate = 15*time.Second, gamegen.Rollback, body, body == gamegen.Quake, 30
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { wantTrueOrAbsent(t, g, uint64(seed), &given) })
	}
	given.wantPct(t, 50, "games with a remote delay")
}

// The authority halts everyone, so the frozen screens look as they would if the players had stopped.
func TestAnOutageOfEveryLinkIsInTheViewAge(t *testing.T) {
	for seed, easing := range []time.Duration{0, 60 * time.Millisecond} {
		g := gamegen.Default()
		g.Duration, g.Body, g.Outage, g.AllOut = 15*time.Second, gamegen.Car, time.Second, true
		if easing > 0 {
			g.Remote, g.Smoothing = gamegen.Snap, easing
		}
		got, truth := judge(t, g, uint64(seed))
		if _, aged := got.Metrics.get("view_age_ms.mean"); aged || easing == 0 {
			got.Metrics.wantNear(t, "view_age_ms.mean", truth.ViewAges().Mean(), 10)
		}
	}
}

// Of each 5 s, 1 s brings no snapshot. The picture takes about a fifth of that to glide to a stop, and may then stand for 100 ms.
func TestAnEasedScreenThatStatesItsMomentsFreezesInAnOutage(t *testing.T) {
	g := gamegen.Default()
	g.Duration, g.Body, g.Remote, g.Smoothing, g.Shows = 15*time.Second, gamegen.Car, gamegen.Snap, 60*time.Millisecond, gamegen.ShowsMoment
	g.Outage, g.AllOut, g.FrameRate = time.Second, true, 120
	got, _ := judge(t, g, 1)
	got.Metrics.wantNear(t, "frozen_pct", 16, 4)
}

// Jitter leaves the authority without inputs for a few ticks at a time, and the screen stands with it.
func TestBriefHaltsFreezeAScreenWithoutInputNumbers(t *testing.T) {
	g := gamegen.Default()
	g.Duration, g.Body, g.TickRate, g.SnapshotRate, g.Jitter = 10*time.Second, gamegen.Car, 128, 64, 40*time.Millisecond
	g.Numbers = false
	got, truth := judge(t, g, 1)
	got.Metrics.wantNear(t, "frozen_pct", truth.StillPct(), truth.StillPct()/3)
}

func TestAScreenThatSnapsHasNoGentleStartUntilItsSnapshotComes(t *testing.T) {
	for seed := range uint64(4) {
		g := gamegen.Default()
		g.Duration, g.Body, g.Hands, g.Own, g.Remote = 20*time.Second, gamegen.Quake, gamegen.Taps, gamegen.Naive, gamegen.Snap
		g.TickRate, g.SnapshotRate, g.Loss = 120, 10, 0.15
		got, truth := judge(t, g, seed)
		got.Metrics.wantNear(t, "input_delay_ms.mean", truth.InputDelays().Mean(), milliseconds(g.Step())/4)
	}
}

// Jitter leaves some ticks without an input, but the snapshots come evenly enough: no picture is 100 ms late.
func TestBriefHaltsDoNotAddUpToFreezesOnAScreenThatSnaps(t *testing.T) {
	g := gamegen.Default()
	g.Duration, g.Body, g.Remote, g.Shows, g.Jitter = 15*time.Second, gamegen.Car, gamegen.Snap, gamegen.ShowsMoment, 10*time.Millisecond
	g.TickRate, g.SnapshotRate, g.FrameRate = 30, 30, 144
	for seed := range uint64(6) {
		got, _ := judge(t, g, seed)
		got.Metrics.wantNear(t, "frozen_pct", 0, 1)
	}
}

// With ten snapshots a second, a picture is frozen from the frame at which the next was due.
func TestEachLostSnapshotFreezesAScreenThatSnapsSeldom(t *testing.T) {
	g := gamegen.Default()
	g.Duration, g.Body, g.Remote, g.SnapshotRate, g.Loss = 20*time.Second, gamegen.Car, gamegen.Snap, 10, 0.15
	got, truth := judge(t, g, 1)
	ages, overdue := truth.ViewAges(), 0.0
	for _, age := range ages {
		if age > 50+100 { // the downlink, and the gap between snapshots
			overdue += 100 / float64(len(ages))
		}
	}
	got.Metrics.wantNear(t, "frozen_pct", overdue, overdue/10)
}

func TestASlowTurnOnAMuchEasedScreenIsNoFreeze(t *testing.T) {
	for seed := range uint64(8) {
		g := gamegen.Default()
		g.Duration, g.Body, g.Remote, g.Smoothing, g.Hands, g.Wobble = 15*time.Second, gamegen.Quake, gamegen.Snap, 150*time.Millisecond, gamegen.Strafe, 0.9
		g.Jitter = 30 * time.Millisecond
		got, truth := judge(t, g, seed)
		if _, aged := got.Metrics.get("view_age_ms.max"); aged {
			got.Metrics.wantNear(t, "view_age_ms.max", slices.Max(truth.ViewAges()), 100)
		}
	}
}

func TestAScreenThatGivesUpGuessingFreezes(t *testing.T) {
	for seed := range uint64(4) {
		g := gamegen.Default()
		g.Duration, g.Body, g.Jumps, g.Remote, g.Outage = 15*time.Second, gamegen.Quake, true, gamegen.Bridge, time.Second
		got, truth := judge(t, g, seed)
		truth.Frames = slices.DeleteFunc(truth.Frames, func(f gamegen.Frame) bool { return f.Screen != "p1" })
		// The frames in which the player moved are a floor. Of each 5 s, at most the outage and a snapshot's gap, less 250 ms of guessing, stand.
		least, most := truth.StillPct()*2/3, 100*(1+0.05-0.25)/5
		got.Players[0].Metrics.wantNear(t, "frozen_pct", (least+most)/2, (most-least)/2)
	}
}
