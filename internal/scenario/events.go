package scenario

import (
	"cmp"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/scenario/plan"
)

type event struct {
	periods []plan.Period
	// players is nil for everyone.
	players []int
	hitch   bool
	// onServer is for an event that strikes the server, and so no player.
	onServer bool
	// server has the keys of [server] that it changes.
	server table
	// hasLink is for an event that changes links, by their keys or by holding packets.
	hasLink bool
	// layers has the event's link for each set of sides.
	layers [(up | down) + 1]layer
}

func (e *event) strikes(player int) bool {
	return e.players == nil && !e.onServer || slices.Contains(e.players, player)
}

func (r *resolver) readEvents() error {
	names, err := r.uniqueNames(events, r.tables[events])
	if err != nil {
		return err
	}
	shown := make(plan.Tables, len(names))
	for i, t := range r.tables[events] {
		shown[i], err = r.addEvent(names[i], t)
		if err != nil {
			return err
		}
	}
	r.plan.Resolved.Add("events", shown)
	for i := range r.plan.Players {
		r.plan.Players[i].Hitches = r.hitches(func(e *event) bool { return e.strikes(i) })
	}
	return nil
}

// addEvent reads one event, and returns it as the results show it.
func (r *resolver) addEvent(name string, t table) (plan.Table, error) {
	get := func(path string) any { return r.value(t, lists[events].schema, path) }
	mark, err := r.timesOf(name, t)
	if err != nil {
		return nil, err
	}
	hold := get("hold").(bool)
	e := event{hitch: get("hitch").(bool), hasLink: t.hasLink() || hold, server: t.only(isServerPath)}
	if len(t.only(isEffect).settings) == 0 {
		return nil, t.from.errorf(`the event changes nothing; add a link key such as link.loss = "100%%", or hitch = true`)
	}
	if err := r.aim(&e, t); err != nil {
		return nil, err
	}
	if mark.At >= r.plan.Duration {
		r.warnf("The event %q starts at %s, and measuring ends at %s, so the results do not show it.", name, units.FormatTime(mark.At), units.FormatTime(r.plan.Duration))
	}
	e.periods, err = r.periodsOf(mark, e.players, t)
	if err == nil && get("rebind").(bool) {
		err = r.addRebinds(&e, t.place("rebind"))
	}
	if err != nil {
		return nil, err
	}
	for _, of := range []sides{up, down, up | down} {
		e.layers[of] = newLayer(t, of)
		e.layers[of].hold = hold
	}
	if e.hasLink {
		for _, i := range e.players {
			r.plan.Players[i].LinkEvents = append(r.plan.Players[i].LinkEvents, e.periods...)
		}
	}
	r.events, r.plan.Events = append(r.events, e), append(r.plan.Events, mark)

	var shown plan.Table
	shown.Add("name", quoted(name))
	for _, k := range eventKeys {
		if value := get(k.name); value != nil && k.name != "name" && k.shows(value) {
			shown.Add(k.name, k.kind.resolved(value))
		}
	}
	if t.hasLink() {
		shown.Add("link", linkOf(t).resolved(true))
	}
	if server := resolvedServer(e.server); len(server) > 0 {
		shown.Add("server", server)
	}
	return shown, nil
}

// isEffect reports whether a key of an event says what it does, and not when or to whom.
func isEffect(path string) bool {
	return isLinkPath(path) || isServerPath(path) || path == "hitch" || path == "hold" || path == "rebind"
}

// timesOf reads when an event strikes.
func (r *resolver) timesOf(name string, t table) (plan.Event, error) {
	get := func(path string) any { return r.value(t, lists[events].schema, path) }
	e := plan.Event{Name: name, At: get("at").(time.Duration), Random: get("random").(bool)}
	e.For, _ = get("for").(time.Duration)
	e.Every, _ = get("every").(time.Duration)
	if e.Random {
		e.Seed = r.plan.Seed
	}
	switch instant := t.find("rebind") != nil && len(t.only(isEffect).settings) == 1; {
	case e.For == 0 && !instant:
		return e, t.from.errorf(`an event needs a length; add one such as for = "500ms"`)
	case e.Random && e.Every == 0:
		return e, t.place("random").errorf(`a random event needs the mean time between its starts; add one such as every = "10s"`)
	}
	return e, nil
}

// aim finds the machines that an event strikes.
func (r *resolver) aim(e *event, t table) (err error) {
	who := t.find("player")
	switch {
	case who == nil:
	case who.value == plan.Server && e.hasLink:
		return who.from.errorf("the server has no link of its own; leave player out to change every player's link, or set server.upload")
	case who.value == plan.Server:
		e.onServer = true
	case len(e.server.settings) > 0:
		first := e.server.settings[0]
		return blame(first.from, who.from).errorf("%s changes the server, and this event strikes %q; give it an event of its own", first.path, who.value)
	default:
		e.players, err = r.membersOf(who.value.(string), who.from)
	}
	return err
}

// hitches returns the times in which a machine is frozen, with those that touch merged.
func (r *resolver) hitches(struck func(*event) bool) (merged []plan.Period) {
	var all []plan.Period
	for i := range r.events {
		if e := &r.events[i]; e.hitch && struck(e) {
			all = append(all, e.periods...)
		}
	}
	slices.SortFunc(all, func(a, b plan.Period) int { return cmp.Compare(a.From, b.From) })
	for _, period := range all {
		if last := len(merged) - 1; last >= 0 && period.From <= merged[last].To {
			merged[last].To = max(merged[last].To, period.To)
		} else {
			merged = append(merged, period)
		}
	}
	return merged
}
