package web

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
)

// settings are a page's changes to the scenario, by key. They are replaced, never changed.
type settings map[string]string

func (s settings) with(key, value string) settings {
	changed := settings{}
	for other, kept := range s {
		if key != presetKey || !ofLink(other) { // a preset is a whole link
			changed[other] = kept
		}
	}
	changed[key] = value
	return changed
}

func (s settings) without(key string) settings {
	changed := maps.Clone(s)
	delete(changed, key)
	return changed
}

// sameNetcode reports whether two settings differ only in their links, so that the matches need no restart.
func (s settings) sameNetcode(other settings) bool {
	return !slices.ContainsFunc(controls, func(c control) bool { return !ofLink(c.Key) && s[c.Key] != other[c.Key] })
}

// settingsIn returns the settings of an address that a scenario can take together, and why each other one is left out.
func (o *origin) settingsIn(query url.Values) (settings, error) {
	legal, refusals := settings{}, map[string]error{}
	for key := range query {
		refusals[key] = check(key, query.Get(key))
		if refusals[key] == nil {
			legal[key] = query.Get(key)
		}
	}
	if _, err := o.with(legal); err != nil {
		legal = o.thoseThatFit(legal, refusals)
	}
	var leftOut []error
	for _, key := range slices.Sorted(maps.Keys(refusals)) {
		if err := refusals[key]; err != nil {
			leftOut = append(leftOut, fmt.Errorf("%.40q is left out of the address: %w", key, err))
		}
	}
	return legal, errors.Join(leftOut...)
}

// thoseThatFit takes settings one by one, and notes the refusal of each that it cannot take.
// One may fit only after another, as a low tick rate does after a low snapshot rate, so it goes round until none is added.
func (o *origin) thoseThatFit(wanted settings, refusals map[string]error) settings {
	fitting := settings{}
	for before := -1; len(fitting) > before; {
		before = len(fitting)
		for _, c := range controls {
			if wanted[c.Key] == "" || fitting[c.Key] != "" {
				continue
			}
			more := fitting.with(c.Key, wanted[c.Key])
			_, refusals[c.Key] = o.with(more)
			if refusals[c.Key] == nil {
				fitting = more
			}
		}
	}
	return fitting
}

// unchanged returns the values that a control would have under some settings if it were not among them.
func (o *origin) unchanged(s settings, c *control) []string {
	scenario, err := o.with(s.without(c.Key))
	if err != nil {
		return nil
	}
	p, err := scenario.Plan()
	if err != nil {
		return nil
	}
	return c.values(p, o.you)
}

// moved returns some settings after a control was moved. One that is back where the scenario has it is no change.
// It then leaves the variants their own defaults, and a link the differences between its directions and paths.
func (o *origin) moved(s settings, key, value string) (settings, error) {
	c, err := controlOf(key)
	if err != nil {
		return nil, err
	}
	if value == asInScenario {
		return s.without(key), nil
	}
	if err := check(key, value); err != nil {
		return nil, err
	}
	own := o.unchanged(s, c)
	if len(own) > 0 && !c.mixed(own) && key != bugKey && c.same(own[0], value) {
		return s.without(key), nil
	}
	return s.with(key, value), nil
}
