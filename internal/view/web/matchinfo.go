package web

import (
	"cmp"
	"strings"

	"github.com/netlab/netlab/internal/engine/scene"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/game"
)

// matchInfo is what a page needs to know when matches start.
type matchInfo struct {
	Title    string       `json:"title"`
	Game     string       `json:"game"`
	Scene    *scene.Scene `json:"scene"`
	Layers   scene.Layers `json:"layers"`
	Variants []heading    `json:"variants"`
	// You is the player whose screens are shown, and YourName is the scenario's name for them.
	You      int    `json:"you"`
	YourName string `json:"yourName"`
	// Steers, Acts and Aims say which keys and clicks the game takes.
	Steers       bool    `json:"steers"`
	Acts         bool    `json:"acts"`
	Aims         bool    `json:"aims"`
	ChartSeconds float64 `json:"chartSeconds"`
}

type heading struct {
	Name    string `json:"name"`
	Differs string `json:"differs"`
	Color   string `json:"color"`
	// Far is the other end of your links.
	Far string `json:"far"`
	// Bug is the variant's, unless its name says it.
	Bug       string `json:"bug"`
	RollsBack bool   `json:"rollsBack"`
}

func (l *lab) matchInfo() *matchInfo {
	first := l.matches[0]
	s := &matchInfo{
		Title: cmp.Or(l.plan.Title, l.plan.Name), Game: l.plan.Game.Name, Scene: first.scene,
		You: l.origin.you, YourName: l.plan.Players[l.origin.you].Name,
		ChartSeconds: (chartSlots * slotSpan).Seconds(), Layers: scene.Layers{Offered: []scene.Layer{}, On: []scene.Layer{}},
	}
	if first.match != nil { // the game may panic when it is made
		s.Layers = scene.LayersOf(l.plan)
	}
	_, s.Steers = first.player.rules.(game.Scriptable)
	_, s.Acts = first.player.rules.(game.Actor)
	_, s.Aims = first.player.rules.(game.Aimer)
	var models []plan.Model
	for _, m := range l.matches {
		models = append(models, m.variant.Model)
	}
	for i, c := range chart.Colors(models) {
		v := l.matches[i].variant
		s.Variants = append(s.Variants, heading{
			Name: v.Name, Differs: words.VariantLine(l.plan, v.Name), Color: chart.CSS(c), Far: l.farEnd(v),
			Bug: when(v.Bug != plan.NoBug && !strings.Contains(v.Name, string(v.Bug)), string(v.Bug)), RollsBack: v.Model.Traits().RollsBack,
		})
	}
	return s
}

func (l *lab) youHost() bool { return l.plan.Server.Host != nil && *l.plan.Server.Host == l.origin.you }

func (l *lab) farEnd(v plan.Variant) string {
	switch {
	case l.youHost():
		return "guests"
	case l.plan.Server.Host != nil:
		return plan.Internet // the lanes show your own link, and the host's comes after it
	}
	return v.FarEnd()
}
