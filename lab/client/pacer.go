package client

import (
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
)

// pacer holds packets back so that input_rate of them leave a second, as evenly as ticks and frames allow.
// It counts ticks and not time, so an input's wait has the same bound however the clock is steered.
type pacer struct {
	// Each tick earns rate of credit, and a packet costs tickRate. A rate of 0 holds nothing back.
	rate, tickRate, credit int
	// ticksPerPacket is the most ticks from one packet to the next.
	ticksPerPacket int
	holding        bool
}

func newPacer(v *plan.Variant) pacer {
	return pacer{rate: v.InputRate, tickRate: v.TickRate, credit: v.TickRate, ticksPerPacket: v.TicksPerPacket()}
}

// sends is called on each frame, with the ticks that fell due and whether there is anything new to send.
// It reports whether a packet leaves.
func (p *pacer) sends(ticks int, news bool) bool {
	if p.rate == 0 {
		return news
	}
	p.credit += ticks * p.rate
	p.holding = p.holding || news
	if !p.holding || p.credit < p.tickRate {
		return false
	}
	// Keeping what is left over makes the rate exact. More than a packet's and a tick's worth would allow a burst.
	p.credit, p.holding = min(p.credit-p.tickRate, p.tickRate+p.rate-1), false
	return true
}

// addedGap returns how much the pacer lengthens the mean time between packets.
func (p *pacer) addedGap(frame time.Duration) time.Duration {
	if p.rate == 0 {
		return 0
	}
	return max(0, time.Second/time.Duration(p.rate)-max(frame, time.Second/time.Duration(p.tickRate)))
}

// longestHold returns how much the pacer can add to an input's longest wait for a frame.
func (p *pacer) longestHold(frame time.Duration) time.Duration {
	if p.ticksPerPacket <= 1 {
		return 0
	}
	frameRate := int((time.Second + frame/2) / frame)
	if p.rate >= frameRate {
		return 0
	}
	framesPerPacket := (p.ticksPerPacket*frameRate + p.tickRate - 1) / p.tickRate
	tick := time.Second / time.Duration(p.tickRate)
	return min(time.Duration(p.ticksPerPacket-1)*tick, time.Duration(framesPerPacket-1)*frame)
}
