package client

import (
	"cmp"
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// inputDelay is how many ticks ahead a peer schedules its inputs. An automatic
// one is the least with which they reach every other peer before it would stall.
type inputDelay struct {
	ticks, longest int
	// window is how many ticks a peer may run on guesses, by which an input may be late.
	window int

	auto                bool
	tickSpan, frameSpan time.Duration
	// sendWait is the longest that a due tick waits for a frame here, and remoteFrame the longest frame of another peer.
	sendWait, remoteFrame time.Duration
	pacer                 pacer     // every peer has the same
	neededAt              node.Time // when the delay was last found to be no more than is needed
}

// A steady delay feels better than a changing one, so it rises at once and falls slowly.
const delayPatience = time.Second

func newInputDelay(setting int, tickSpan, frameSpan time.Duration) inputDelay {
	if setting != plan.Auto {
		return inputDelay{ticks: setting, longest: setting}
	}
	return inputDelay{
		ticks: plan.FirstAutoDelay, longest: plan.FirstAutoDelay + int(plan.LongestAutoDelay/tickSpan),
		auto: true, tickSpan: tickSpan, frameSpan: frameSpan, sendWait: longestWaitForFrame(tickSpan, frameSpan),
	}
}

func longestWaitForFrame(tickSpan, frameSpan time.Duration) (longest time.Duration) {
	tickRate, frameRate := time.Second/tickSpan, time.Second/frameSpan
	for tick := range tickRate {
		frame := (tick*frameRate + tickRate - 1) / tickRate
		longest = max(longest, frame*time.Second/frameRate-tick*time.Second/tickRate)
	}
	return longest
}

// heard takes another peer's frame.
func (d *inputDelay) heard(frameSpan time.Duration) { d.remoteFrame = max(d.remoteFrame, frameSpan) }

// follow takes the slowest one-way path to another peer, and whether any of them misses this peer's packets.
func (d *inputDelay) follow(now node.Time, path time.Duration, lossy bool) {
	if !d.auto {
		return
	}
	// The input must be read by the last frame before the next tick falls due.
	readWait := min(cmp.Or(d.remoteFrame, d.frameSpan), d.tickSpan)
	needed := d.ticksIn(d.sendWait + d.pacer.longestHold(d.frameSpan) + path + readWait)
	if lossy {
		// The next packet makes up for a lost one, a tick or a frame and any hold later. Every peer allows for the
		// longest frame of any, so that the game stalls no more than with one fixed delay for all.
		frame := max(d.frameSpan, d.remoteFrame)
		gap := frame + d.pacer.longestHold(frame)
		needed = max(needed, d.ticksIn(path+gap)) + d.ticksIn(gap)
	}
	needed = min(max(needed-d.window, 0), d.longest)
	switch {
	case needed >= d.ticks:
		d.ticks, d.neededAt = needed, now
	case now.Sub(d.neededAt) >= delayPatience:
		d.ticks, d.neededAt = (d.ticks+needed)/2, now
	}
}

func (d *inputDelay) ticksIn(span time.Duration) int {
	const rounding = 100 * time.Microsecond // stamps are coarse, and a path of whole ticks needs no extra one
	return int((span - rounding + d.tickSpan) / d.tickSpan)
}
