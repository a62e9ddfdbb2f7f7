package scene

import (
	"slices"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// Layer is a kind of mark that a reader can turn on and off. key.js in package assets has the same names.
type Layer string

// The layers, in the order of the key.
const (
	Truth       Layer = "truth"
	Corrections Layer = "corrections"
	Shots       Layer = "shots"
	Rollbacks   Layer = "rollbacks"
	Orders      Layer = "orders"
	Range       Layer = "range"
	Packets     Layer = "packets"
)

// Layers says which layers a page has. Pages get it as JSON.
type Layers struct {
	// Offered are those in which there can be something to see, and On those of them that are on at first.
	Offered []Layer `json:"offered"`
	On      []Layer `json:"on"`
}

// LayersOf returns the layers that a scenario can fill, with those that it is about turned on.
func LayersOf(p *plan.Plan) Layers {
	some := func(is func(plan.Variant) bool) bool { return slices.ContainsFunc(p.Variants, is) }
	var shoots, orders bool
	if i := slices.IndexFunc(p.Variants, plan.Variant.RunsGame); i >= 0 {
		g := p.Game.New(p.Setup(p.Variants[i]))
		_, shoots = g.(game.Hitter)
		_, _, orders = tap.GoalColumns(g.Schema())
	}
	predicts := some(func(v plan.Variant) bool { return v.Model.Traits().Predicts })
	rollsBack := some(func(v plan.Variant) bool { return v.Model.Traits().RollsBack })
	selects := some(plan.Variant.Selective)
	aboutShots := shoots && (rewindsDiffer(p) || slices.ContainsFunc(p.Budgets, func(b plan.Budget) bool {
		return strings.HasPrefix(b.Figure, metric.All[metric.HitAgreement].Name)
	}))

	layers := Layers{Offered: []Layer{}, On: []Layer{}}
	add := func(layer Layer, offered, on bool) {
		if offered {
			layers.Offered = append(layers.Offered, layer)
		}
		if offered && on {
			layers.On = append(layers.On, layer)
		}
	}
	// Shots, orders and range each fill the field, and the rings and arrows of movement would hide them.
	add(Truth, true, !aboutShots && !orders)
	add(Corrections, predicts, !aboutShots && !orders && !selects)
	add(Shots, shoots, aboutShots)
	add(Rollbacks, rollsBack, true)
	add(Orders, orders, true)
	add(Range, selects, true)
	// Packets share the strip with rollbacks only where the network is part of the story.
	add(Packets, true, !rollsBack || len(p.Events) > 0 || slices.ContainsFunc(p.Players, hasRoughLink))
	return layers
}

// rewindsDiffer reports whether two of a scenario's servers compensate lag by different amounts.
func rewindsDiffer(p *plan.Plan) bool {
	rewinds := map[time.Duration]bool{}
	for _, v := range p.Variants {
		if v.RunsGame() && !v.Model.Peer() {
			rewinds[v.MaxRewind] = true
		}
	}
	return len(rewinds) > 1
}

// hasRoughLink reports whether a player's packets are lost, bunched or queued often enough to be seen in a few seconds.
func hasRoughLink(p plan.Player) bool {
	rough := func(c link.Config) bool {
		return c.MeanLoss() >= 0.01 || c.Jitter >= 10*time.Millisecond || c.MeanRate() > 0 || c.DelayTrace != nil
	}
	return rough(p.Link.Up.Base) || rough(p.Link.Down.Base)
}

// Showing returns the layers with just some turned on, as for a lesson.
func (l Layers) Showing(on ...Layer) Layers {
	l.On = append([]Layer{}, on...)
	for _, layer := range on {
		if !slices.Contains(l.Offered, layer) {
			l.Offered = append(slices.Clip(l.Offered), layer)
		}
	}
	return l
}
