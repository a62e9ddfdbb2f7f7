package scene

import (
	"slices"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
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
		orders = slices.ContainsFunc(g.Schema().Input, func(c game.Column) bool { return c.Once && c.Name == "goal_x" })
	}
	predicts := some(func(v plan.Variant) bool { return v.Model.Traits().Predicts })
	rollsBack := some(func(v plan.Variant) bool { return v.Model.Traits().RollsBack })
	selects := some(plan.Variant.Selective)

	layers := Layers{Offered: []Layer{}, On: []Layer{}}
	add := func(layer Layer, offered, on bool) {
		if offered {
			layers.Offered = append(layers.Offered, layer)
		}
		if offered && on {
			layers.On = append(layers.On, layer)
		}
	}
	add(Truth, true, !orders)
	add(Corrections, predicts, true)
	add(Shots, shoots, false)
	add(Rollbacks, rollsBack, true)
	add(Orders, orders, true)
	add(Range, selects, true)
	add(Packets, true, true)
	return layers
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
