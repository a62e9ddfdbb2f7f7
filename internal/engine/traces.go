package engine

import (
	"cmp"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

// traceStart returns where a seed starts in a trace. Seed 1 starts at the beginning, and each later one
// 0.618 of the trace further on. That is the golden ratio, which spreads any run of seeds about evenly.
func traceStart(seed uint64, length time.Duration) time.Duration {
	const goldenStep = 0x9E3779B97F4A7C15 // of 2⁶⁴
	start, _ := bits.Mul64((seed-1)*goldenStep, uint64(length))
	return time.Duration(start)
}

// longestTrace returns the length of a link's longest trace, in either direction. All the link's traces
// start at the same offset, chosen within that length, so that those captured together stay in step.
func longestTrace(p *plan.Plan, v plan.Variant, a, b int) (longest time.Duration) {
	for _, s := range []plan.Schedule{p.Direction(v, a, b), p.Direction(v, b, a)} {
		longest = max(longest, s.Base.TraceLength())
		for i := range s.Changes {
			longest = max(longest, s.Changes[i].Config.TraceLength())
		}
	}
	return longest
}

// ScheduleOf returns one direction of a plan's link, with its traces started where a seed has them.
func ScheduleOf(p *plan.Plan, v plan.Variant, seed uint64, from, to int) plan.Schedule {
	s := p.Direction(v, from, to)
	start := traceStart(seed, longestTrace(p, v, from, to))
	if start == 0 {
		return s
	}
	s.Base.TraceStart = start
	s.Changes = slices.Clone(s.Changes)
	for i := range s.Changes {
		s.Changes[i].Config.TraceStart = start
	}
	return s
}

// tracedPeriod is a part of the measured time in which a link follows a trace.
type tracedPeriod struct {
	plan.Period
	longestOnLink time.Duration
}

// tracedPeriods returns them by the length of the trace.
func tracedPeriods(p *plan.Plan, v plan.Variant, links []tally.Link) map[time.Duration][]tracedPeriod {
	periods := map[time.Duration][]tracedPeriod{}
	for i := range links {
		from, to := links[i].From, links[i].To
		s, longest := p.Direction(v, from, to), longestTrace(p, v, from, to)
		until := link.Time(p.Warmup + p.Duration)
		for _, change := range slices.Backward(append([]link.Change{{Config: s.Base}}, s.Changes...)) {
			length := change.Config.TraceLength()
			period := tracedPeriod{plan.Period{From: max(change.At, link.Time(p.Warmup)), To: until}, longest}
			if length > 0 && period.From < period.To && !slices.Contains(periods[length], period) {
				periods[length] = append(periods[length], period)
			}
			until = min(until, change.At)
		}
	}
	return periods
}

// timePlayed returns how much of a trace fell into the measured time of at least one match.
func timePlayed(length time.Duration, periods []tracedPeriod, seeds []uint64) (played time.Duration) {
	end := link.Time(length)
	var parts []plan.Period
	for _, period := range periods {
		for _, seed := range seeds {
			from := period.From.Add(traceStart(seed, period.longestOnLink)) % end
			to := from + period.To - period.From
			// What runs past the end goes on from the beginning.
			parts = append(parts, plan.Period{From: from, To: min(to, end)}, plan.Period{To: min(to-end, end)})
		}
	}
	slices.SortFunc(parts, func(a, b plan.Period) int { return cmp.Compare(a.From, b.From) })
	var reached link.Time
	for _, part := range parts {
		played += max(0, part.To.Sub(max(reached, part.From)))
		reached = max(reached, part.To)
	}
	return played
}

// TraceNote gives the share of the trace of which least was played, unless all were played whole.
func TraceNote(p *plan.Plan, v plan.Variant, links []tally.Link, seeds []uint64) (note string) {
	periods, least := tracedPeriods(p, v, links), 1.0
	for _, length := range slices.Sorted(maps.Keys(periods)) {
		share := float64(timePlayed(length, periods[length], seeds)) / float64(length)
		if share < least {
			least = share
			note = fmt.Sprintf("The figures cover %.3g%% of a trace that lasts %s. Each seed starts at another place, so more seeds or a longer duration cover more.",
				100*share, length.Round(time.Millisecond))
		}
	}
	return note
}
