package client

import (
	"time"

	"github.com/netlab/netlab/internal/plan"
	"github.com/netlab/netlab/lab/internal/node"
)

// inputDelay is how many ticks ahead a peer schedules its inputs. An automatic
// one is the least with which they reach every other peer in time.
type inputDelay struct {
	ticks, longest int

	auto                bool
	tickSpan, frameSpan time.Duration
	frameWaits          time.Duration
	neededAt            node.Time // when the delay was last found to be no more than is needed
}

const (
	firstAutoDelay   = 2 // ticks, until a round trip is measured
	longestAutoDelay = 2 * time.Second
	// A steady delay feels better than a changing one, so it rises at once and falls slowly.
	delayPatience = time.Second
)

func newInputDelay(setting int, tickSpan, frameSpan time.Duration) inputDelay {
	if setting != plan.Auto {
		return inputDelay{ticks: setting, longest: setting}
	}
	return inputDelay{
		ticks: firstAutoDelay, longest: firstAutoDelay + int(longestAutoDelay/tickSpan),
		auto: true, tickSpan: tickSpan, frameSpan: frameSpan, frameWaits: frameWaits(tickSpan, frameSpan),
	}
}

// frameWaits returns the most that frames add to an input's path. Its tick waits
// for a frame to be sent in, unless every tick falls on one. At the other end
// it must be read by the last frame before the next tick falls due.
func frameWaits(tickSpan, frameSpan time.Duration) time.Duration {
	tickRate, frameRate := time.Second/tickSpan, time.Second/frameSpan
	var toSend time.Duration
	for tick := range tickRate {
		frame := (tick*frameRate + tickRate - 1) / tickRate
		toSend = max(toSend, frame*time.Second/frameRate-tick*time.Second/tickRate)
	}
	return toSend + min(frameSpan, tickSpan)
}

// follow takes the slowest one-way path to another peer, and whether any of them misses this peer's packets.
func (d *inputDelay) follow(now node.Time, path time.Duration, lossy bool) {
	if !d.auto {
		return
	}
	needed := d.ticksIn(path + d.frameWaits)
	if lossy { // the next packet makes up for a lost one, a tick or a frame later
		needed += d.ticksIn(d.frameSpan)
	}
	needed = min(needed, d.longest)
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
