package client

import (
	"sort"
	"time"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// autoDelay chooses the interpolation delay. Each snapshot shows how much delay
// it took to bridge the wait for it, whether jitter or loss was the cause. The
// target is the least delay that would have starved for only a moment lately.
type autoDelay struct {
	rate          int
	least, margin time.Duration
	needs         ring.Queue[time.Duration] // of the last needMemory
	target        time.Duration
	sinceTarget   int
}

const (
	needMemory        = 10 // seconds
	allowedStarvation = 50 * time.Millisecond
	// The delay closes in on its target and so never passes it. It falls slowly, since trouble comes back.
	risesOver, fallsOver = 1, 5 // seconds
)

func newAutoDelay(v *plan.Variant) *autoDelay {
	tick := time.Second / time.Duration(v.TickRate)
	longestGap := tick * time.Duration((v.TickRate+v.SnapshotRate-1)/v.SnapshotRate)
	return &autoDelay{rate: v.SnapshotRate, least: longestGap, margin: tick / 2, target: longestGap + tick/2}
}

// follow takes the delay that one snapshot needed, and returns the delay moved a little toward its target.
func (a *autoDelay) follow(delay, needed time.Duration) time.Duration {
	if needed <= a.least+plan.LongestAutoInterp {
		if a.needs.Len() == needMemory*a.rate {
			a.needs.Pop()
		}
		*a.needs.Push() = needed
	}
	a.sinceTarget++
	if 4*a.sinceTarget >= a.rate {
		a.sinceTarget = 0
		extra := sort.Search(int(plan.LongestAutoInterp/time.Millisecond), func(ms int) bool {
			return a.starvation(a.least+time.Duration(ms)*time.Millisecond) <= allowedStarvation
		})
		a.target = a.least + time.Duration(extra)*time.Millisecond + a.margin
	}
	seconds := risesOver
	if a.target < delay {
		seconds = fallsOver
	}
	return delay + (a.target-delay)/time.Duration(seconds*a.rate)
}

// starvation returns how long the picture would have starved lately with a delay.
func (a *autoDelay) starvation(delay time.Duration) (total time.Duration) {
	for i := range a.needs.Len() {
		total += max(0, *a.needs.At(i)-delay)
	}
	return total
}
