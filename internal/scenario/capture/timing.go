package capture

import (
	"errors"
	"math"
	"time"
)

// unstamped is the Sent of a probe whose time the file does not give.
const unstamped = time.Duration(math.MinInt64)

var errTooLong = errors.New("its probes span more than a year: give the time between them with --interval")

// schedule gives every probe its time since the first. Readers leave in Sent a
// stamp on any clock, or unstamped, and in Interval what a summary implies.
// One that has set Timing has scheduled its probes itself.
func (c *Capture) schedule(given time.Duration) error {
	switch {
	case given > 0:
		c.Interval, c.Timing = given, Given
	case c.Timing != "":
		return nil
	case c.followStamps():
		c.Timing = Stamped
		return nil
	case c.Interval > 0:
		c.Timing = Summarised
	default:
		c.Interval, c.Timing = assumedInterval, Assumed
	}
	if c.Interval > maxSpan/time.Duration(len(c.Probes)) {
		return errTooLong
	}
	for i := range c.Probes {
		c.Probes[i].Sent = time.Duration(i) * c.Interval
	}
	return nil
}

// followStamps spreads the probes evenly between those whose stamps advance, so
// that it also serves a clock coarser than the interval, or one set back.
func (c *Capture) followStamps() bool {
	probes := c.Probes
	first, last := -1, -1
	for i, p := range probes {
		switch {
		case p.Sent == unstamped:
		case first < 0:
			first, last = i, i
		case p.Sent > probes[last].Sent:
			step := (p.Sent - probes[last].Sent) / time.Duration(i-last)
			for j := last + 1; j < i; j++ {
				probes[j].Sent = probes[j-1].Sent + step
			}
			last = i
		}
	}
	if first == last {
		return false
	}
	interval := (probes[last].Sent - probes[first].Sent) / time.Duration(last-first)
	if interval <= 0 || interval > maxSpan/time.Duration(len(probes)) {
		c.note("The time stamps make no sense, and are ignored.")
		return false
	}
	origin := probes[first].Sent - time.Duration(first)*interval
	for i := range probes {
		if i <= first {
			probes[i].Sent = time.Duration(i) * interval
		} else if i <= last {
			probes[i].Sent -= origin
		} else {
			probes[i].Sent = probes[i-1].Sent + interval
		}
	}
	c.Interval = interval
	return true
}

// stampOf converts a count of units since any origin.
func stampOf(count float64, unit time.Duration) time.Duration {
	if ns := count * float64(unit); ns >= 0 && ns < 1<<62 {
		return time.Duration(ns)
	}
	return unstamped
}

// dayClock turns times of day into stamps that go on through midnight.
type dayClock struct{ latest time.Duration }

func (d *dayClock) stamp(text string) time.Duration {
	const day = 24 * time.Hour
	t, err := time.Parse(time.TimeOnly, text)
	if err != nil {
		return unstamped
	}
	at := d.latest.Truncate(day) + t.Sub(t.Truncate(day))
	if at < d.latest-day*3/4 {
		at += day
	}
	d.latest = at
	return at
}
