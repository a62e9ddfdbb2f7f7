package scenario

import (
	"slices"
	"time"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

const (
	// maxRepeats bounds the memory of the links' schedules and the hitches, which list every time that an event strikes.
	maxRepeats = 250_000
	// repeatsOutlast is how long events go on repeating after the measured time, while its last presses are on their way.
	repeatsOutlast = 10 * time.Second
)

// periodsOf returns each time that an event strikes some players; nil is everyone.
func (r *resolver) periodsOf(e plan.Event, players []int, t table) ([]plan.Period, error) {
	if e.Every > 0 {
		if err := r.checkRepeats(e, players, t); err != nil {
			return nil, err
		}
	}
	var periods []plan.Period
	for at := range e.Starts(r.plan.Duration + repeatsOutlast) {
		from := link.Time(r.plan.Warmup + at)
		periods = append(periods, plan.Period{From: from, To: from.Add(e.For)})
	}
	return periods, nil
}

// redraw is a plan's Redraw. Many goroutines may call it, so it changes nothing that the resolver has.
func (r *resolver) redraw(p *plan.Plan, seed uint64) {
	drawn := &plan.Plan{Duration: p.Duration, Warmup: p.Warmup, Seed: seed, Variants: p.Variants, Players: slices.Clone(p.Players)}
	for i := range drawn.Players {
		drawn.Players[i].LinkEvents, drawn.Players[i].Rebinds = nil, nil
	}
	again := &resolver{
		Scenario: r.Scenario, plan: drawn, variantsKept: r.variantsKept, members: r.members, links: r.links,
		used: map[*origin]bool{}, schedules: map[scheduleKey]plan.Schedule{},
	}
	if err := again.eventsAndLinks(); err != nil {
		panic(err) // the checks go by the mean, and so pass for every seed or for none
	}
	drawn.Server.Host = p.Server.Host
	again.scheduleServer(r.top.only(isServerPath))
	p.Players, p.Paths, p.Server, p.Events = drawn.Players, drawn.Paths, drawn.Server, drawn.Events
}

func (r *resolver) checkRepeats(e plan.Event, players []int, t table) error {
	every, until := units.FormatTime(e.Every), r.plan.Duration+repeatsOutlast
	if e.For > e.Every {
		return blame(t.place("every"), t.place("for")).
			errorf("%q lasts %s and comes every %s, so it would start again before it ends; shorten for, or lengthen every", e.Name, units.FormatTime(e.For), every)
	}
	links := int64(len(players))
	if players == nil {
		links = int64(len(r.plan.Players))
	}
	if slices.ContainsFunc(r.plan.Variants, func(v plan.Variant) bool { return v.Direct }) {
		links *= int64(len(r.plan.Players) - 1)
	}
	r.repeats += links * int64(max(0, until-e.At+e.Every-1)/e.Every)
	if r.repeats > maxRepeats {
		return t.place("every").errorf("with %q every %s for %s, events strike a player's link or machine %d times, past the limit of %d; lengthen every, or give a shorter --duration",
			e.Name, every, units.FormatTime(r.plan.Duration), r.repeats, maxRepeats)
	}
	return nil
}
