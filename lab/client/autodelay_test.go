package client

import (
	"testing"
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
)

// A snapshot every 50 ms, and half a tick of 5 ms.
func twentySnapshots() *autoDelay {
	return newAutoDelay(&plan.Variant{TickRate: 100, SnapshotRate: 20})
}

// needing gives it snapshots that each needed so many milliseconds.
func (a *autoDelay) needing(snapshots int, ms time.Duration) {
	for range snapshots {
		a.follow(0, ms*time.Millisecond)
	}
}

func wantInterpTarget(t *testing.T, a *autoDelay, ms time.Duration) {
	t.Helper()
	if a.target != ms*time.Millisecond {
		t.Errorf("the target is %v, want %d ms", a.target, ms)
	}
}

func TestInterpolationStartsAtTheLongestGapBetweenSnapshots(t *testing.T) {
	wantInterpTarget(t, twentySnapshots(), 55)
	// Thirty snapshots in a hundred ticks are three or four ticks apart.
	wantInterpTarget(t, newAutoDelay(&plan.Variant{TickRate: 100, SnapshotRate: 30}), 45)
}

func TestInterpolationAllowsFiftyMillisecondsOfStarving(t *testing.T) {
	for lost, want := range map[int]time.Duration{0: 55, 1: 55, 2: 80, 5: 95, 50: 104} {
		a := twentySnapshots()
		a.needing(lost, 100) // each starves for 100 ms less the delay
		a.needing(100-lost, 50)
		wantInterpTarget(t, a, want)
	}
}

func TestInterpolationForgetsAfterTenSeconds(t *testing.T) {
	a := twentySnapshots()
	a.needing(5, 100)
	a.needing(195, 50)
	wantInterpTarget(t, a, 95)
	a.needing(5, 50)
	wantInterpTarget(t, a, 55)
}

func TestInterpolationIgnoresAnOutage(t *testing.T) {
	a := twentySnapshots()
	a.needing(5, 551)
	wantInterpTarget(t, a, 55)
	a.needing(5, 550)
	wantInterpTarget(t, a, 545)
}

func TestInterpolationRisesFiveTimesAsFastAsItFalls(t *testing.T) {
	const target, miss = 55 * time.Millisecond, 20 * time.Millisecond
	for delay, want := range map[time.Duration]time.Duration{target - miss: miss / 20, target: 0, target + miss: -miss / 100} {
		if got := twentySnapshots().follow(delay, 0) - delay; got != want {
			t.Errorf("a delay of %v moves by %v, want %v", delay, got, want)
		}
	}
}
