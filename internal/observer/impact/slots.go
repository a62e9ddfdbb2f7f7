// Package impact works out whom a scenario's events hit, how badly and for how long.
// It reads only the judge's samples, so it treats built-in netcodes and programs alike.
package impact

import (
	"cmp"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/plan"
)

const (
	// maxTimes is how many times of a repeating event are followed.
	maxTimes = 16
	// maxSlots bounds the slots of all screens together, at 20 MiB. Past it, neighbours are joined.
	maxSlots = 1 << 20
	// Grain is the length of the finest slots, to which a recovery is rounded up.
	Grain = 10 * time.Millisecond
	// Lead and Tail are how far the finest slots reach before an event's start and after its end.
	Lead = 500 * time.Millisecond
	Tail = 3 * time.Second
)

// period is one time that an event strikes.
type period struct{ from, to time.Duration }

// periodsOf returns the times that start in the measured time.
func periodsOf(e plan.Event, duration time.Duration) (periods []period) {
	for at := range e.Starts(duration) {
		if at < duration {
			periods = append(periods, period{at, at + e.For})
		}
	}
	return periods
}

func followed(e plan.Event, duration time.Duration) []period {
	periods := periodsOf(e, duration)
	return periods[:min(len(periods), maxTimes)]
}

func allPeriods(p *plan.Plan) (periods []period) {
	for _, e := range p.Events {
		periods = append(periods, periodsOf(e, p.Duration)...)
	}
	slices.SortFunc(periods, func(a, b period) int { return cmp.Compare(a.from, b.from) })
	return periods
}

// Slots returns what a match must fill for its events to be assessed: slots that are short near them, or nil without any.
func Slots(p *plan.Plan) *tally.Worst {
	var edges []time.Duration
	cut := func(from, to, step time.Duration) {
		for at := max(0, from); at < min(to, p.Duration); at += step {
			edges = append(edges, at)
		}
	}
	for _, e := range p.Events {
		for _, t := range followed(e, p.Duration) {
			cut(t.from-Lead, t.from, Grain)
			cut(t.from, t.to, max(Grain, e.For/200))
			cut(t.to, t.to+Tail, Grain)
			cut(t.to+Tail, t.to+tally.Patience, 10*Grain)
		}
	}
	if edges == nil {
		return nil
	}
	cut(0, p.Duration, max(Grain, (p.Duration/300).Truncate(Grain)))
	slices.Sort(edges)
	edges = slices.Compact(edges)
	stride := 1 + len(edges)*len(p.Players)/maxSlots
	var kept []time.Duration
	for joined := range slices.Chunk(edges, stride) {
		kept = append(kept, joined[0])
	}
	return tally.NewWorst(len(p.Players), append(kept, p.Duration))
}
