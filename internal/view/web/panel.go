package web

import (
	"fmt"
	"slices"

	"github.com/netlab/netlab/internal/scenario/plan"
)

// A panel is the state of a page's controls.
type panel struct {
	Settings settings  `json:"settings"`
	Controls []reading `json:"controls"`
	CanUndo  bool      `json:"canUndo"`
	CanRedo  bool      `json:"canRedo"`
	Notes    []string  `json:"notes"`
	// Serial is that of the newest change which the panel answers, or 0.
	Serial int `json:"serial"`
}

type reading struct {
	control
	// Live is set if a change leaves the matches running.
	Live bool `json:"live"`
	// Values has each different value among the variants, and Position the first as a number, if it is one.
	Values   []string `json:"values"`
	Position *float64 `json:"position"`
	// Mixed is set if the scenario gives the variants different values. The control then has a place for that.
	Mixed bool `json:"mixed"`
	// Idle says why the control would change nothing, if so.
	Idle  string `json:"idle"`
	About string `json:"about"`
	// Reach says who has another value than the chosen one, if anyone does.
	Reach string `json:"reach"`
	// Choices describe the Options, where each has a switch of its own.
	Choices map[string]choice `json:"choices,omitempty"`
}

type choice struct {
	About string `json:"about"`
	Idle  string `json:"idle"`
}

func (c *control) reading(values []string) reading {
	r := reading{control: *c, Live: ofLink(c.Key), Values: values, About: aboutControls[c.Key]}
	if len(values) > 0 {
		r.Position = c.position(values[0])
	}
	return r
}

// conditions has the keys that do nothing without another's value.
var conditions = map[string]plan.Condition{"interp_delay": plan.Interpolating, "input_buffer_ticks": plan.Buffering}

func (l *lab) panel() *panel {
	p := &panel{Serial: l.serial, Settings: l.played, CanUndo: l.history.undos > 0, CanRedo: l.history.redos > 0, Notes: slices.Concat(l.origin.notes, l.plan.Warnings)}
	if omitted := l.matches[0].scene.Omitted; omitted > 0 {
		p.Notes = append(p.Notes, fmt.Sprintf("%d of the game's entities are played but not drawn.", omitted))
	}
	if l.youHost() {
		p.Notes = append(p.Notes, "You host, so your own game crosses no link. Your link carries the guests' packets.")
	}
	variants := playable(l.plan)
	for _, c := range controls {
		r := c.reading(c.values(l.plan, l.origin.you))
		if len(r.Values) == 0 && c.Key != presetKey && c.Key != bugKey {
			r.Idle = "It applies to none of these netcodes."
		}
		if need, ok := conditions[c.Key]; ok && r.Idle == "" && !slices.ContainsFunc(variants, need.Holds) {
			r.Idle = "It needs " + need.Setting + "."
		}
		r.Mixed = c.mixed(r.Values)
		if chosen, ok := l.played[c.Key]; ok {
			r.Mixed = !r.Live && c.mixed(l.origin.unchanged(l.played, &c))
			r.Reach = c.reach(l.plan, l.origin.you, chosen)
			if !r.Live && r.Reach != "" {
				r.Values, r.Position = []string{chosen}, c.position(chosen)
			}
		}
		if c.Key == bugKey {
			r.Choices = bugChoices(variants)
		}
		p.Controls = append(p.Controls, r)
	}
	return p
}

func bugChoices(variants []plan.Variant) map[string]choice {
	choices := map[string]choice{}
	for _, bug := range plan.Bugs {
		choices[string(bug)] = choice{aboutBugs[bug], when(!canMake(variants, bug), needs(bug))}
	}
	return choices
}
