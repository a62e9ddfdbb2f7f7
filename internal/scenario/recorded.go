package scenario

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// Recorded is what a log says of the match that it comes from.
type Recorded struct {
	Game, Variant string
	Settings      map[string]any
	Players       []string
	Model         plan.Model
	TickRate      int
	MaxRewind     time.Duration
}

// Plan holds the match to a scenario's checks, so that no limit is declared twice. An error names the key.
func (m Recorded) Plan(games ...game.Definition) (*plan.Plan, error) {
	s, err := Parse("log", nil, games...)
	if err != nil {
		return nil, err
	}
	s.top.from = &origin{key: playersKey.name}
	r := reader{Scenario: s}
	open := func(l list) { err = cmp.Or(err, r.open(&origin{key: lists[l].name}, true)) }
	set := func(key string, value any) {
		if err == nil && value != nil {
			err = r.add(&origin{key: key}, fmt.Sprint(value))
		}
	}
	set("game.name", m.Game)
	for _, name := range slices.Sorted(maps.Keys(m.Settings)) {
		if name != "name" {
			set("game."+name, m.Settings[name])
		}
	}
	for _, name := range m.Players {
		open(players)
		set("player.name", name)
	}
	open(variants)
	set("variant.model", m.Model)
	set("variant.name", m.Variant)
	set("variant.tick_rate", m.TickRate)
	// A replay keeps no snapshots or guesses, so they must not count against the limit on memory.
	if m.Model.Owns("max_prediction") {
		set("variant.max_prediction", 0)
	} else if !m.Model.Peer() {
		set("variant.snapshot_rate", 1)
		set("variant.delta", false)
		set("variant.max_rewind", strconv.FormatFloat(m.MaxRewind.Seconds(), 'f', -1, 64)+"s")
	}
	if err != nil {
		return nil, err
	}
	return s.Plan()
}
