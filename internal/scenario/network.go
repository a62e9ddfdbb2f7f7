package scenario

import (
	"slices"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

// network gives each player, and for a direct route each pair, its link over time.
func (r *resolver) network() error {
	// Whether packets cross the players' own links, or copies of them.
	crossed := slices.ContainsFunc(r.plan.Variants, func(v plan.Variant) bool { return !v.Direct })
	if i := slices.IndexFunc(r.plan.Variants, func(v plan.Variant) bool { return v.Direct }); i >= 0 {
		route := r.top.place("netcode.route")
		if own := r.variantsKept[i].find("route"); own != nil {
			route = own.from
		}
		copied, err := r.paths(route)
		if err != nil {
			return err
		}
		crossed = crossed || copied
	}
	for i, base := range r.links {
		r.plan.Players[i].Link = r.playerLink(i, base, crossed)
	}
	r.warnOfLinks()
	return nil
}

func (r *resolver) playerLink(player int, base *baseLink, crossed bool) plan.Link {
	direction := func(l *layer, side sides) plan.Schedule {
		return r.schedule(l, crossed, func(e *event) sides { return sideIf(e.strikes(player), side) })
	}
	return plan.Link{Up: direction(&base.up, up), Down: direction(&base.down, down)}
}

func sideIf(condition bool, side sides) sides {
	if condition {
		return side
	}
	return 0
}

// paths fills in the link of each pair, and reports whether any is a copy of the players' own.
func (r *resolver) paths(route *origin) (copied bool, err error) {
	given, err := r.givenPaths()
	if err != nil {
		return false, err
	}
	alike := !slices.ContainsFunc(r.links, func(b *baseLink) bool { return !b.alike(r.links[0]) })
	r.plan.Paths = map[[2]int]plan.Link{}
	for a, first := range r.plan.Players {
		for b := a + 1; b < len(r.plan.Players); b++ {
			base := given[[2]int{a, b}]
			if base == nil && !alike {
				return false, route.errorf("the players' links differ, so a direct route needs a link for each pair; add a [[path]] with between = %s and its link",
					twoNames.literal([2]string{first.Name, r.plan.Players[b].Name}))
			}
			if base == nil {
				base, copied = r.links[0], true
			}
			r.plan.Paths[[2]int{a, b}] = plan.Link{Up: r.pathSchedule(&base.up, up, a, b), Down: r.pathSchedule(&base.down, down, b, a)}
		}
	}
	return copied, nil
}

func (r *resolver) pathSchedule(base *layer, side sides, from, to int) plan.Schedule {
	return r.schedule(base, true, func(e *event) sides {
		if e.players == nil {
			return side
		}
		return sideIf(e.strikes(from), up) | sideIf(e.strikes(to), down)
	})
}

// givenPaths returns the links that [[path]] tables give to pairs. The later table wins.
func (r *resolver) givenPaths() (map[[2]int]*baseLink, error) {
	names, err := r.uniqueNames(paths, r.tables[paths])
	if err != nil {
		return nil, err
	}
	given := map[[2]int]*baseLink{}
	shown := make(plan.Tables, len(names))
	for i, t := range r.tables[paths] {
		between := r.use(t.find("between"))
		if between == nil {
			return nil, t.from.errorf(`a path needs its two ends; add them as in between = ["eu", "us"]`)
		}
		var ends [2][]int
		for end, name := range between.value.([2]string) {
			ends[end], err = r.membersOf(name, between.from)
			if err != nil {
				return nil, err
			}
		}
		if both := between.value.([2]string); both[0] == both[1] && r.plan.Players[ends[0][0]].Name == both[0] {
			return nil, between.from.errorf("both ends are the same player; name two")
		}
		base := linkOf(r.top, t)
		for _, a := range ends[0] {
			for _, b := range ends[1] {
				given[[2]int{min(a, b), max(a, b)}] = base
			}
		}
		var o plan.Table
		o.Add("name", quoted(names[i]))
		o.Add("between", twoNames.resolved(between.value))
		o.Add("link", base.resolved(false))
		shown[i] = o
	}
	r.plan.Resolved.Add("paths", shown)
	return given, nil
}

// A scheduleKey lets a group's players, whom the same events strike, share one schedule.
type scheduleKey struct {
	base   *layer
	struck string
}

// schedule returns a direction over time. sidesOf says which sides of an event's
// link apply to it, and crossed whether any variant sends packets over it.
func (r *resolver) schedule(base *layer, crossed bool, sidesOf func(*event) sides) plan.Schedule {
	struck := make([]sides, len(r.events))
	for i := range r.events {
		struck[i] = sideIf(r.events[i].hasLink, sidesOf(&r.events[i]))
	}
	id := scheduleKey{base, string(struck)}
	if known, ok := r.schedules[id]; ok {
		return known
	}
	configOf := func(l *layer) link.Config {
		config := l.config()
		if crossed {
			r.audit(l, config)
		}
		return config
	}
	s := plan.Schedule{Base: configOf(base)}
	current := s.Base
	for _, stretch := range stretches(*base, r.events, struck) {
		if config := configOf(&stretch.settings); config != current {
			s.Changes, current = append(s.Changes, link.Change{At: stretch.from, Config: config}), config
		}
	}
	r.schedules[id] = s
	return s
}
