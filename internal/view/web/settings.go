package web

import (
	"cmp"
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

// sameNetcode reports whether two settings differ only in their links, so that the matches need no restart.
func (s settings) sameNetcode(other settings) bool {
	return !slices.ContainsFunc(controls, func(c control) bool { return !ofLink(c.Key) && s[c.Key] != other[c.Key] })
}

// settingsIn returns the legal settings of an address, and what is wrong with the rest.
func settingsIn(query url.Values) (settings, error) {
	s := settings{}
	var first error
	for _, key := range slices.Sorted(maps.Keys(query)) {
		if err := check(key, query.Get(key)); err != nil {
			first = cmp.Or(first, err)
		} else {
			s[key] = query.Get(key)
		}
	}
	return s, first
}
