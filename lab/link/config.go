// Package link decides what a network does to a packet.
//
// A [Direction] has no scheduler and reads no clock. Given the time and size of
// a packet it returns the packet's [Fate], and the caller delivers it. The same
// seed gives the same fates on every processor.
package link

import (
	"errors"
	"fmt"
	"math"
	"time"
)

// Time is an instant, in nanoseconds since the link was made.
type Time int64

// Add returns the instant d after t.
func (t Time) Add(d time.Duration) Time { return t + Time(d) }

// Sub returns the span from u to t.
func (t Time) Sub(u Time) time.Duration { return time.Duration(t - u) }

// HeaderBytes is the size of the IPv4 and UDP headers that precede each payload.
const HeaderBytes = 28

// DefaultQueue is the bytes that a bottleneck holds unless its Config says otherwise.
const DefaultQueue = 64_000

// MaxCrossTraffic is the most bits a second of CrossTraffic.
const MaxCrossTraffic = 1_000_000_000

const (
	maxQueue    = 1_000_000_000
	maxOverhead = 100_000
	maxSpan     = time.Hour
)

// Shape is the distribution of a link's jitter.
type Shape string

// The shapes of jitter. Each has a mean of zero.
const (
	Uniform Shape = "uniform" // evenly within ± Jitter
	Normal  Shape = "normal"  // Jitter is the standard deviation
	Pareto  Shape = "pareto"  // Jitter is the standard deviation; a few packets are very late
)

// The distributions of Linux's netem. Jitter is their nominal standard
// deviation, and no packet strays by more than four times that.
const (
	NetemNormal       Shape = "netem-normal"
	NetemPareto       Shape = "netem-pareto"
	NetemParetoNormal Shape = "netem-paretonormal"
)

// Config describes one direction of a link. The zero value is a perfect link.
type Config struct {
	// Delay is the mean one-way delay.
	Delay time.Duration
	// Jitter varies each packet's delay. A delay below zero is cut to zero.
	Jitter time.Duration
	// JitterShape is Uniform when empty.
	JitterShape Shape
	// Ordered holds a packet back until those sent before it have arrived.
	Ordered bool
	// Loss is the share of packets lost, from 0 to 1.
	Loss float64
	// Burst is the mean length of the bad periods in which all the loss falls.
	// Their lengths are exponential. Zero loses packets independently.
	Burst time.Duration
	// Duplicate is the share of packets sent twice, from 0 to 1.
	Duplicate float64
	// Rate is the bottleneck's speed in bits a second. Zero means no bottleneck.
	Rate int64
	// Overhead is the bytes that Rate counts for each packet besides its size, such as
	// Ethernet's header. It may be negative, and takes no room in the Queue.
	Overhead int
	// Queue is the bottleneck's buffer in bytes, DefaultQueue when zero. A packet
	// that does not fit is dropped.
	Queue int
	// CrossTraffic is the bits a second of other packets that enter the bottleneck, at a steady rate.
	// They have CrossPacketBytes each, and take their turns and their room as any packet does.
	// With no bottleneck it does nothing.
	CrossTraffic int64
	// Hold lets no packet leave until a later Change ends it, as one must. They then leave in order.
	// Behind a bottleneck they wait in its queue, which can overflow, and leave at its rate.
	Hold bool

	// Chain loses packets in runs that are counted in packets, besides Loss.
	Chain GilbertElliott
	// Reorder is the share of packets that skip the delay, from 0 to 1. After
	// one has, the next ReorderGap − 1 do not.
	Reorder    float64
	ReorderGap int
	// Limit, above zero, makes the link queue as netem does. It holds this many
	// packets, those waiting out their delay included, and Queue is unused. Rate
	// applies after the delay, so it keeps packets in order. A duplicate stands in
	// for an original that is lost, unless Loss is 1. Any other duplicate meets the
	// loss itself, and if lost is reported as NoCopy.
	Limit int

	// DelayTrace adds its delays to Delay. LossTrace loses packets besides Loss.
	DelayTrace, LossTrace *Trace
	// RateTrace is a bottleneck whose speed varies. Rate must then be zero.
	RateTrace *RateTrace
	// TraceStart is how far into its traces the link is at time zero.
	TraceStart time.Duration
}

// TraceLength returns the time after which the longest of the traces repeats, or zero if there is none.
func (c Config) TraceLength() (length time.Duration) {
	for _, t := range []*Trace{c.DelayTrace, c.LossTrace} {
		if t != nil {
			length = max(length, time.Duration(t.period))
		}
	}
	if c.RateTrace != nil {
		length = max(length, c.RateTrace.period())
	}
	return length
}

// MeanLoss returns the share of packets that Loss, Chain and LossTrace lose in the long run.
func (c Config) MeanLoss() float64 {
	either := func(a, b float64) float64 { return a + float64(b*(1-a)) }
	loss := either(c.Loss, c.Chain.meanLoss())
	if c.LossTrace != nil {
		loss = either(loss, c.LossTrace.loss)
	}
	return loss
}

// MeanRate returns the bottleneck's bits a second in the long run, or zero if there is none.
// For a RateTrace it is what packets of 1,500 bytes get.
func (c Config) MeanRate() int64 {
	if t := c.RateTrace; t != nil {
		return int64(math.Ceil(float64(len(t.turns)) * (turnBytes - tunnelBytes) * 8 / t.period().Seconds()))
	}
	return c.Rate
}

// A Change replaces a direction's Config from an instant on.
type Change struct {
	// At is when the change takes effect.
	At Time
	// Config replaces all of the earlier settings.
	Config Config
}

func (c Config) check() error {
	switch {
	case c.Delay < 0 || c.Delay > maxSpan:
		return fmt.Errorf("link: Delay is %v, want 0 to %v", c.Delay, maxSpan)
	case c.Jitter < 0 || c.Jitter > maxSpan:
		return fmt.Errorf("link: Jitter is %v, want 0 to %v", c.Jitter, maxSpan)
	case c.Burst != 0 && (c.Burst < time.Millisecond || c.Burst > maxSpan):
		return fmt.Errorf("link: Burst is %v, want 0, or 1ms to %v", c.Burst, maxSpan)
	case !isShare(c.Loss):
		return fmt.Errorf("link: Loss is %v, want a share from 0 to 1", c.Loss)
	case !isShare(c.Duplicate):
		return fmt.Errorf("link: Duplicate is %v, want a share from 0 to 1", c.Duplicate)
	case c.Rate < 0:
		return errors.New("link: Rate is negative")
	case c.CrossTraffic < 0 || c.CrossTraffic > MaxCrossTraffic:
		return fmt.Errorf("link: CrossTraffic is %d, want 0 to %d bits a second", c.CrossTraffic, MaxCrossTraffic)
	case c.Overhead < -maxOverhead || c.Overhead > maxOverhead:
		return fmt.Errorf("link: Overhead is %d, want %d to %d bytes", c.Overhead, -maxOverhead, maxOverhead)
	case c.Queue < 0 || c.Queue > maxQueue:
		return fmt.Errorf("link: Queue is %d, want 0 to %d bytes", c.Queue, maxQueue)
	case !isShare(c.Chain.Enter) || !isShare(c.Chain.Leave) || !isShare(c.Chain.BadLoss) || !isShare(c.Chain.GoodLoss):
		return fmt.Errorf("link: Chain is %+v, want shares from 0 to 1", c.Chain)
	case !isShare(c.Reorder):
		return fmt.Errorf("link: Reorder is %v, want a share from 0 to 1", c.Reorder)
	case c.ReorderGap < 0:
		return errors.New("link: ReorderGap is negative")
	case c.Limit < 0 || c.Limit > maxQueue:
		return fmt.Errorf("link: Limit is %d, want 0 to %d packets", c.Limit, maxQueue)
	case c.TraceStart < 0:
		return errors.New("link: TraceStart is negative")
	case c.RateTrace != nil && c.Rate != 0:
		return errors.New("link: both Rate and RateTrace are set, want one")
	case c.DelayTrace != nil && c.DelayTrace.period == 0, c.LossTrace != nil && c.LossTrace.period == 0,
		c.RateTrace != nil && c.RateTrace.turns == nil:
		return errors.New("link: a trace is empty, want one from NewTrace or NewRateTrace")
	}
	switch c.JitterShape {
	case "", Uniform, Normal, Pareto, NetemNormal, NetemPareto, NetemParetoNormal:
		return nil
	}
	return fmt.Errorf("link: JitterShape is %q, want a Shape such as uniform, normal or pareto", c.JitterShape)
}

func isShare(x float64) bool { return x >= 0 && x <= 1 }
