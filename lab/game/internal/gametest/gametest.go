// Package gametest plays a game for its tests, with no network, through the interfaces that the lab uses.
package gametest

import (
	"maps"
	"slices"
	"time"

	"github.com/netlab/netlab/lab/game"
)

// World is an instance of a game and its state.
type World struct {
	game.Game
	State *game.State
	Span  time.Duration
	Turn  game.Turn
	// Moves has each player's input. Tick clears its Once columns.
	Moves []game.Move
	// Seed keys the next tick's randomness.
	Seed  uint64
	input []game.Column
	// Asserted once, as the runtime may allocate for an assertion.
	hitter game.Hitter
	stick  game.Scriptable
	actor  game.Actor
}

// Start returns a game at tick 0. Settings that are not given have their defaults.
func Start(def game.Definition, players, tickRate int, settings map[string]any) *World {
	setup := game.Setup{Players: players, TickRate: tickRate, Settings: map[string]any{}}
	for _, s := range def.Settings {
		setup.Settings[s.Name] = s.Default
	}
	maps.Copy(setup.Settings, settings)
	g := def.New(setup)
	w := &World{Game: g, State: game.NewState(g.Schema(), players), Span: time.Second / time.Duration(tickRate), input: g.Schema().Input}
	for player := range players {
		w.Moves = append(w.Moves, game.Move{Player: player, Input: make(game.Input, len(w.input)), Span: w.Span})
	}
	w.hitter, _ = g.(game.Hitter)
	w.stick, w.actor = g.(game.Scriptable), g.(game.Actor)
	g.Start(w.State, new(game.Rand))
	return w
}

// Tick asks for every input's hits, applies the inputs in the order of Moves, and steps.
func (w *World) Tick() {
	w.Turn.Tick++
	w.Turn.Hits, w.Turn.Rand = w.Turn.Hits[:0], game.NewRand(w.Seed, uint64(w.Turn.Tick))
	for i := range w.Moves {
		m := &w.Moves[i]
		m.Rand = game.NewRand(w.Seed, uint64(w.Turn.Tick), uint64(m.Player))
		if w.hitter != nil {
			w.Turn.Hits = w.hitter.Hits(w.State, m, w.Turn.Hits)
		}
	}
	for i := range w.Moves {
		w.Apply(w.State, &w.Moves[i])
		for c := range w.input {
			if w.input[c].Once {
				w.Moves[i].Input[c] = 0
			}
		}
	}
	w.Step(w.State, &w.Turn)
}

// Run ticks for a span.
func (w *World) Run(span time.Duration) {
	for range span / w.Span {
		w.Tick()
	}
}

// Steer holds a direction, as a script's move does.
func (w *World) Steer(player int, x, y float64) {
	w.stick.Steer(w.Moves[player].Input, x, y)
}

// Attack presses for the next tick, as a script's attack does.
func (w *World) Attack(player int) {
	w.actor.Attack(w.Moves[player].Input, player, w.State)
}

// Skill presses for the next tick, as a script's skill does.
func (w *World) Skill(player int) { w.actor.Skill(w.Moves[player].Input, player, w.State) }

// Cell returns a column of a player's focus, to read or change.
func (w *World) Cell(player int, name string) *int32 {
	table, row := w.Focus(player)
	named := func(c game.Column) bool { return c.Name == name }
	return &w.State.Row(table, row)[slices.IndexFunc(w.Schema().Tables[table].Columns, named)]
}

// Place returns where a player's focus is, in units.
func (w *World) Place(player int) (x, y float64) {
	table, _ := w.Focus(player)
	scale := float64(w.Schema().Tables[table].Columns[0].Scale)
	return float64(*w.Cell(player, "x")) / scale, float64(*w.Cell(player, "y")) / scale
}
