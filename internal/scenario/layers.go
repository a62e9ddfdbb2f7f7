package scenario

import (
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

// sides is a set of a link's directions.
type sides uint8

const (
	up sides = 1 << iota
	down
)

var sideTables = [...]string{0: "link.", up: "link.up.", down: "link.down."}

// splitDirection turns "link.up.loss" into up and "link.loss".
func splitDirection(path string) (sides, string) {
	if name, ok := strings.CutPrefix(path, "link.up."); ok {
		return up, "link." + name
	}
	if name, ok := strings.CutPrefix(path, "link.down."); ok {
		return down, "link." + name
	}
	return 0, path
}

// A layer is the link settings that one table, or a stack of tables, gives one direction.
type layer struct {
	// preset is the preset or netem line, if any, by which the layer discards those below it.
	preset *setting
	// resetBy is that preset, if it has removed a setting that nothing replaces. It then counts as used.
	resetBy *setting
	// settings has a place for each of linkKeys.
	settings [len(linkKeys)]*setting
	// hold is set by an event. No preset undoes it.
	hold bool
}

func linkKeyIndex(name string) int {
	for i := range linkKeys {
		if linkKeys[i].name == name {
			return i
		}
	}
	return -1
}

// newLayer applies a table's preset, its starters and its keys, then those of the given sides.
func newLayer(t table, of sides) (l layer) {
	if chosen := t.find("link.preset"); chosen != nil {
		l = newLayer(expand(chosen), of)
		l.preset = chosen
	}
	for _, pass := range []sides{0, down, up} {
		for _, k := range starterKeys {
			if s := t.find(sideTables[pass] + k.name); s != nil && pass&of == pass {
				l.start(s, of)
			}
		}
		for _, s := range t.settings {
			s = asOneWay(s)
			side, path := splitDirection(s.path)
			if side != pass || side&of != side || !isLinkPath(path) {
				continue
			}
			if i := linkKeyIndex(strings.TrimPrefix(path, "link.")); i >= 0 {
				l.settings[i] = s
			}
		}
	}
	return l
}

func (l *layer) cover(above *layer) {
	l.hold = l.hold || above.hold
	if above.preset != nil {
		below := l.settings
		l.preset, l.resetBy, l.settings = above.preset, above.resetBy, above.settings
		for i, s := range below {
			if s != nil && above.settings[i] == nil {
				l.resetBy = above.preset
			}
		}
		return
	}
	for i, s := range above.settings {
		if s != nil {
			l.settings[i] = s
		}
	}
}

func (l *layer) value(i int) any {
	if s := l.settings[i]; s != nil {
		return s.value
	}
	return linkKeys[i].fallback
}

func (l *layer) config() (c link.Config) {
	c.Hold = l.hold
	for i := range linkKeys {
		if d, ok := l.value(i).(*derived); ok {
			d.apply(&c)
		} else {
			linkKeys[i].apply(&c, l.value(i))
		}
	}
	return c
}

func (l *layer) literal(i int) string {
	if d, ok := l.value(i).(*derived); ok {
		return quote(d.text)
	}
	return linkKeys[i].kind.literal(l.value(i))
}

// A baseLink is both directions of a link before any event.
type baseLink struct{ up, down layer }

// linkOf stacks tables, the later above the earlier.
func linkOf(tables ...table) *baseLink {
	var b baseLink
	for _, t := range tables {
		b.cover(t)
	}
	return &b
}

func (b *baseLink) cover(t table) {
	b.up.cover(new(newLayer(t, up)))
	b.down.cover(new(newLayer(t, down)))
}

func (b *baseLink) alike(other *baseLink) bool {
	return b.up.config() == other.up.config() && b.down.config() == other.down.config()
}

// resolved lists every key, or with givenOnly those that are set.
func (b *baseLink) resolved(givenOnly bool) plan.Table {
	var both plan.Table
	for side, l := range []*layer{&b.up, &b.down} {
		var o plan.Table
		for i := range linkKeys {
			given := l.settings[i] != nil
			if givenOnly && given || (!givenOnly || l.preset != nil) && linkKeys[i].shows(l.value(i)) {
				o.Add(linkKeys[i].name, plan.Literal(l.literal(i)))
			}
		}
		both.Add([]string{"up", "down"}[side], o)
	}
	return both
}

// A stretch is a time over which no event starts or ends.
type stretch[T any] struct {
	from     link.Time
	settings T
}

// stretches lays events over a direction. struck has, for each event, the directions of its link that apply.
func stretches(base layer, events []event, struck []sides) []stretch[layer] {
	return overlay(base, events, func(i int) bool { return struck[i] != 0 }, func(l *layer, i int) {
		l.cover(&events[i].layers[struck[i]])
	})
}

// overlay cuts time wherever an event that applies starts or ends, and lays each over the stretches that it spans.
func overlay[T any](base T, events []event, applies func(i int) bool, cover func(settings *T, i int)) []stretch[T] {
	var edges []link.Time
	for i := range events {
		if !applies(i) {
			continue
		}
		for _, period := range events[i].periods {
			edges = append(edges, period.From, period.To)
		}
	}
	slices.Sort(edges)
	edges = slices.Compact(edges)
	all := make([]stretch[T], len(edges))
	for i, edge := range edges {
		all[i] = stretch[T]{edge, base}
	}
	for i := range events {
		if !applies(i) {
			continue
		}
		for _, period := range events[i].periods {
			at, _ := slices.BinarySearch(edges, period.From)
			for ; edges[at] < period.To; at++ {
				cover(&all[at].settings, i)
			}
		}
	}
	return all
}
