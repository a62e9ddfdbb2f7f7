package oracles

import (
	"fmt"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/dev/gamegen"
)

// shortGame returns a game of 10 s in which those who run jump too.
func shortGame(remote gamegen.Remote, body gamegen.Body, snapshotRate, frameRate int) gamegen.Game {
	g := gamegen.Default()
	g.Duration, g.Remote, g.Body, g.Jumps = 10*time.Second, remote, body, body == gamegen.Quake
	g.SnapshotRate, g.FrameRate = snapshotRate, frameRate
	return g
}

// The guess lasts less than a tick, so the pictures fit the true path at a moment that is some 10 ms too new.
func TestAGuessOfLessThanATickHasNoViewAge(t *testing.T) {
	for seed, g := range []gamegen.Game{
		shortGame(gamegen.Ballistic, gamegen.Quake, 60, 60),
		shortGame(gamegen.Ballistic, gamegen.Quake, 60, 144),
		shortGame(gamegen.Bridge, gamegen.Car, 60, 90),
	} {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			got, truth := judge(t, g, uint64(seed))
			if age, aged := got.Metrics.get("view_age_ms.mean"); aged {
				t.Errorf("a screen that guesses has a view age of %.1f ms", age)
			}
			got.Metrics.wantNear(t, remoteDelay+".mean", truth.RemoteDelays().Mean(), milliseconds(g.Step())/2)
		})
	}
}

// A cubic leaves each snapshot along its velocity as a guess does, and keeps to it where jitter leaves a tick without an input.
func TestACubicBetweenSnapshotsIsNoGuess(t *testing.T) {
	for seed, g := range []gamegen.Game{
		shortGame(gamegen.Hermite, gamegen.Car, 60, 60),
		shortGame(gamegen.Hermite, gamegen.Quake, 60, 90),
		shortGame(gamegen.Hermite, gamegen.Quake, 20, 144),
		shortGame(gamegen.CatmullRom, gamegen.Quake, 30, 75),
	} {
		g.Jitter = 8 * time.Millisecond
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			got, truth := judge(t, g, uint64(seed))
			got.Metrics.wantNear(t, "view_age_ms.mean", truth.ViewAges().Mean(), 10)
		})
	}
}

// On a short link a replay is wrong for only a few frames, and by little. Jitter has the authority print no position for some inputs.
func TestAReplayShowsAPressWhenItIsBackOnThePath(t *testing.T) {
	for seed, g := range []gamegen.Game{
		shortGame(gamegen.Rollback, gamegen.Quake, 60, 75),
		shortGame(gamegen.Rollback, gamegen.Quake, 20, 90),
		shortGame(gamegen.Rollback, gamegen.Car, 30, 144),
		shortGame(gamegen.Rollback, gamegen.Instant, 20, 60),
	} {
		g.RTT, g.Jitter, g.Loss = 30*time.Millisecond, 8*time.Millisecond, 0.02
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			got, truth := judge(t, g, uint64(seed))
			got.Metrics.wantNear(t, remoteDelay+".mean", truth.RemoteDelays().Mean(), milliseconds(g.Step())/3)
		})
	}
}

func TestAGuessAlongOneLineIsNotTakenForABentOneFromOlderData(t *testing.T) {
	var given share
	for seed := range uint64(4) {
		g := shortGame(gamegen.Extrapolate, gamegen.Quake, 60, 75)
		g.Jumps, g.Hands, g.Wobble = false, gamegen.Strafe, 0.6
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { wantTrueOrAbsent(t, g, seed, &given) })
	}
	given.wantPct(t, 50, "games with a remote delay")
}

// On one line, a wrong picture has the digits of some true position by chance.
func TestAReplayAlongOneLineIsNotJudgedByItsDigits(t *testing.T) {
	var given share
	g := gamegen.Default()
	g.Duration, g.Body, g.Jumps, g.Remote, g.Hands, g.Wobble, g.Period = 20*time.Second, gamegen.Quake, true, gamegen.Rollback, gamegen.Strafe, 0.7, time.Second
	g.TickRate, g.SnapshotRate, g.RTT, g.Jitter = 120, 40, 30*time.Millisecond, 6*time.Millisecond
	wantTrueOrAbsent(t, g, 2161, &given)
	given.wantPct(t, 100, "games with a remote delay")
}
