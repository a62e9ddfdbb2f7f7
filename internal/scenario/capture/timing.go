package capture

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"time"
)

// unstamped is the Sent of a probe whose time the file does not give.
const unstamped = time.Duration(math.MinInt64)

var errTooLong = errors.New("its probes span more than a year: give the time between them with --interval")

// schedule gives every probe its time since the first. Readers leave in Sent a
// stamp on any clock, or unstamped. One that has set Timing leaves the steps instead.
func (c *Capture) schedule(given time.Duration) error {
	if given > 0 {
		c.Timing, c.steps, c.pauses = Given, slices.Repeat([]time.Duration{given}, len(c.Probes)), 0
	} else if c.Timing == "" {
		c.Timing, c.steps = Stamped, c.stepsByStamps(c.Probes)
	}
	c.Interval = meanStep(c.steps)
	if c.Interval == 0 {
		c.Timing, c.Interval = Assumed, assumedInterval
	}
	if c.Interval > maxSpan/time.Duration(len(c.Probes)) {
		return errTooLong
	}
	var now time.Duration
	for i, step := range c.steps {
		c.Probes[i].Sent = now
		now += cmp.Or(step, c.Interval)
	}
	if c.pauses > 0 {
		c.note("Pauses in the probing measured nothing, and are left out: %d, of %v in all.", c.pauses, c.paused.Round(time.Millisecond))
	}
	return nil
}

// meanStep is the mean of the steps that are known, or zero.
func meanStep(steps []time.Duration) time.Duration {
	var sum, known float64
	for _, step := range steps {
		if step > 0 {
			sum, known = sum+float64(step), known+1
		}
	}
	return time.Duration(sum / max(1, known))
}

// A stride is the probes from one stamp to the next later one. It has several
// where probes lack a stamp, or where the clock is coarser than their interval.
type stride struct {
	from, to int
	span     time.Duration
}

func (s stride) step() time.Duration { return s.span / time.Duration(s.to-s.from) }

func stridesOf(probes []Probe) (strides []stride) {
	const setBack = 2 * time.Second // a smaller step back is only noise in the stamps
	from := -1
	for i, p := range probes {
		switch {
		case p.Sent == unstamped:
		case from < 0 || p.Sent < probes[from].Sent-setBack:
			from = i
		case p.Sent > probes[from].Sent:
			strides, from = append(strides, stride{from, i, p.Sent - probes[from].Sent}), i
		}
	}
	return strides
}

// stepsByStamps returns the time from each probe to the next, or zero where the stamps do not tell.
// That includes a pause: a stride far longer than its probes need at the usual pace. Were it
// kept, the one probe before it would stand for all that time.
func (c *Capture) stepsByStamps(probes []Probe) []time.Duration {
	const shortestPause, longestTimeout = 100 * time.Millisecond, 10 * time.Second
	steps, strides := make([]time.Duration, len(probes)), stridesOf(probes)
	if len(strides) == 0 {
		return steps
	}
	middle := (len(strides) - 1) / 2
	slices.SortFunc(strides, func(a, b stride) int { return cmp.Compare(a.span, b.span) })
	usualSpan := strides[middle].span.Seconds()
	slices.SortFunc(strides, func(a, b stride) int { return cmp.Compare(a.step(), b.step()) })
	usualStep := strides[middle].step().Seconds()
	for _, s := range strides {
		needed := float64(usualStep * float64(s.to-s.from))
		overlong := s.span > shortestPause && s.span.Seconds() > float64(1.5*needed)+float64(2*usualSpan)
		// A program that waits for each reply slows down in an outage.
		outage := probes[s.from].Lost() && probes[s.to].Lost() && s.span <= longestTimeout
		if overlong && !outage {
			c.pauses, c.paused = c.pauses+1, c.paused+s.span
			continue
		}
		for i := s.from; i < s.to; i++ {
			steps[i] = s.step()
		}
	}
	return steps
}

// stampOf converts a count of units since any origin.
func stampOf(count float64, unit time.Duration) time.Duration {
	if ns := count * float64(unit); ns >= 0 && ns < 1<<62 {
		return time.Duration(ns)
	}
	return unstamped
}
