package link

import (
	"errors"
	"fmt"
	"slices"
	"sort"
	"time"
)

// A Sample is what packets meet from one instant of a [Trace] until the next sample.
type Sample struct {
	// At counts from the start of the trace.
	At Time
	// Delay is added to the link's, and may be negative.
	Delay time.Duration
	// Lost drops the packets.
	Lost bool
}

// A Trace is one direction's delay and loss over time. It repeats, and any
// number of directions may share it.
type Trace struct {
	samples []Sample
	period  Time
	loss    float64 // the share of the period
}

// NewTrace returns a trace that repeats every period, also before its first
// sample. The samples must be in order of time, and span at most one period.
func NewTrace(samples []Sample, period time.Duration) (*Trace, error) {
	if len(samples) == 0 || period <= 0 {
		return nil, errors.New("link: a trace needs a sample and a period above zero")
	}
	var lost Time
	end := samples[0].At.Add(period)
	for i, s := range slices.Backward(samples) {
		if s.At > end {
			return nil, fmt.Errorf("link: sample %d is out of order, or past the period", i)
		}
		if s.Delay < -maxSpan || s.Delay > maxSpan {
			return nil, fmt.Errorf("link: sample %d has a Delay of %v, want at most %v", i, s.Delay, maxSpan)
		}
		if s.Lost {
			lost += end - s.At
		}
		end = s.At
	}
	return &Trace{slices.Clone(samples), Time(period), float64(lost) / float64(period)}, nil
}

// at returns the sample in force on a link that began start into the trace.
func (t *Trace) at(now Time, start time.Duration) *Sample {
	now += Time(start) % t.period
	first := t.samples[0].At
	now = first + ((now-first)%t.period+t.period)%t.period
	return &t.samples[sort.Search(len(t.samples), func(i int) bool { return t.samples[i].At > now })-1]
}

const (
	// turnBytes is how much may leave in one turn: one instant of a RateTrace. It is from Mahimahi's link_queue.hh.
	turnBytes = 1504
	// tunnelBytes is the header of Mahimahi's TUN device, which it counts with each packet.
	tunnelBytes = 4
)

// A RateTrace is a bottleneck's capacity over time, as Mahimahi records it. Any
// number of directions may share one, and each has all of its capacity.
type RateTrace struct{ turns []time.Duration }

// NewRateTrace takes the instants, in order, at each of which 1,504 bytes may
// leave. Packets count 4 bytes more than their size and share or span the
// instants, and bytes that none uses are lost. The trace repeats after the last.
func NewRateTrace(instants []time.Duration) (*RateTrace, error) {
	if len(instants) == 0 || instants[0] < 0 || !slices.IsSorted(instants) || instants[len(instants)-1] < time.Millisecond {
		return nil, errors.New("link: a rate trace needs instants in order, from zero or later to 1ms or later")
	}
	return &RateTrace{slices.Clone(instants)}, nil
}

func (t *RateTrace) period() time.Duration { return t.turns[len(t.turns)-1] }

// traceCursor is a bottleneck's place in a RateTrace.
type traceCursor struct {
	trace   *RateTrace
	skipped Time // of the trace, at time zero
	lap     Time // when this repeat began
	index   int
	spare   int64 // work that may still leave in this turn
}

func (t *traceCursor) at() Time { return t.lap.Add(t.trace.turns[t.index]) }

// take spends the turns from start on work. It returns when the work is done,
// or else until and the work left by then.
func (t *traceCursor) take(c *Config, start, until Time, work int64) (Time, int64) {
	trace := c.RateTrace
	period := Time(trace.period())
	skipped := Time(c.TraceStart) % period
	if t.trace != trace || t.skipped != skipped || t.at() < start {
		lap := max(0, skipped+start-1)/period*period - skipped // a lap's last turn is at the next one's start
		index, _ := slices.BinarySearch(trace.turns, start.Sub(lap))
		*t = traceCursor{trace, skipped, lap, index, workOf(turnBytes)}
	}
	for t.at() < until {
		if work <= t.spare {
			t.spare -= work
			return t.at(), 0
		}
		work, t.spare = work-t.spare, workOf(turnBytes)
		t.index++
		if t.index == len(trace.turns) {
			t.lap, t.index = t.lap+period, 0
		}
	}
	return until, work
}
