package scenario

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/netlab/netlab/internal/scenario/plan"
)

// Links is the players' links of a scenario, for changing while they are in use. With returns a changed copy.
type Links struct {
	bases  []*baseLink
	events []event
	// Of has each player's link, with the scenario's events laid over it.
	Of []plan.Link
	// Warnings are whole sentences about the links that the last change touched.
	Warnings []string
}

// Links returns the links that Plan gives the players.
func (s *Scenario) Links() (*Links, error) {
	r, err := s.resolve()
	if err != nil {
		return nil, err
	}
	l := &Links{bases: r.links, events: r.events}
	for _, p := range r.plan.Players {
		l.Of = append(l.Of, p.Link)
	}
	return l, nil
}

// With lays link keys over some players' links, as one more table above all but the events.
// It refuses the keys that name a file, so they may come from anyone.
func (l *Links) With(players []int, keys map[string]string) (*Links, error) {
	above, err := linkTable(keys)
	if err != nil {
		return nil, err
	}
	changed := &Links{bases: slices.Clone(l.bases), events: l.events, Of: slices.Clone(l.Of)}
	r := &resolver{plan: new(plan.Plan), events: l.events, used: map[*origin]bool{}, schedules: map[scheduleKey]plan.Schedule{}}
	for _, i := range players {
		base := *l.bases[i]
		base.cover(above)
		changed.bases[i], changed.Of[i] = &base, r.playerLink(i, &base, true)
	}
	r.warnOfLinks()
	changed.Warnings = r.plan.Warnings
	return changed, nil
}

// linkTable checks link keys and their values.
func linkTable(keys map[string]string) (t table, err error) {
	for _, path := range slices.Sorted(maps.Keys(keys)) {
		from := &origin{key: path}
		k := topSchema.byPath[path]
		switch {
		case !isLinkPath(path):
			return t, from.errorf("only link keys can change, such as link.rtt or link.up.loss")
		case k == nil:
			return t, from.wrap(topSchema.unknown(path))
		}
		value, err := k.kind.parse(keys[path])
		if _, ok := value.(traceFile); ok || path == tableOf(path)+traceHostKey.name {
			err = errors.New("a file is read only at the start; give it in the scenario or with --set")
		}
		if i := slices.IndexFunc(t.settings, func(s *setting) bool { return sameSetting(s.path, path) }); i >= 0 {
			err = fmt.Errorf("this and %s are one setting; give one of them", t.settings[i].path)
		}
		if err != nil {
			return t, from.wrap(err)
		}
		t = t.with(&setting{path, value, from})
	}
	return t, nil
}
