// Package world runs any game's rules, and copies, hashes and blends its states.
package world

import (
	"fmt"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/base/layout"
	"github.com/netlab/netlab/lab/game"
)

// InputNumber counts one player's inputs from 1. Among peers it is the tick at which the input runs.
type InputNumber int32

// Fault is a mistake of a game or its settings. It is raised as a panic, which the match returns as an error.
type Fault struct{ error }

// Faultf returns a Fault to panic with.
func Faultf(format string, args ...any) Fault { return Fault{fmt.Errorf(format, args...)} }

// These keys give each use of a seed its own random numbers.
const (
	startKey = iota + 1
	moveKey
	turnKey
)

// World is one machine's instance of a game.
type World struct {
	Game     game.Game
	Schema   game.Schema
	Players  int
	TickRate int
	// Span is the length of a tick.
	Span time.Duration
	// MoveSpan is what Apply tells the game that an input covers. It is Span, unless a bug is planted.
	MoveSpan time.Duration
	Tables   []Table
	// Entities lists every row, and FocusEntity has each player's number among them.
	Entities    []Entity
	FocusEntity []int

	seed    uint64
	held    []int32      // for each input column, all ones unless it is Once
	once    []int        // the columns that are
	hitter  game.Hitter  // nil if the game has no shots
	shooter game.Shooter // nil if every press is a shot
	focus   []focus
	// plainFoci is whether every focus has integer coordinates that blend.
	plainFoci bool
	objects   []focus
	// Kept here so that handing them to the game allocates nothing.
	move game.Move
	turn game.Turn
	// moveSeeds has each player's part of a move's key, worked out once.
	moveSeeds []uint64
	turnSeed  uint64
}

// Table is a table of the schema, and where it lies among a state's cells.
type Table struct {
	game.Table
	layout.Extent
	// blended lists the columns that blend.
	blended []int
}

// In returns the table's cells in a state.
func (t *Table) In(s *game.State) []int32 { return s.Cells()[t.Start:][:t.Count*t.Stride] }

// New makes an instance of a game.
func New(definition game.Definition, setup game.Setup, seed uint64) (*World, error) {
	w := &World{Players: setup.Players, TickRate: setup.TickRate, Span: time.Second / time.Duration(setup.TickRate), seed: seed}
	w.MoveSpan = w.Span
	w.adopt(definition.New(setup))
	w.held = make([]int32, len(w.Schema.Input))
	for i, column := range w.Schema.Input {
		if column.Once {
			w.once = append(w.once, i)
		} else {
			w.held[i] = -1
		}
	}
	l := layout.Layout{Players: w.Players}
	for _, t := range w.Schema.Tables {
		table := Table{Table: t, Extent: l.Add(t.Rows, len(t.Columns), t.Owned)}
		for i, column := range t.Columns {
			if column.Blend {
				table.blended = append(table.blended, i)
			}
		}
		w.Tables = append(w.Tables, table)
	}
	for player := range w.Players {
		f, err := w.locateFocus(player)
		if err != nil {
			return nil, fmt.Errorf("game %s: %w", definition.Name, err)
		}
		w.focus = append(w.focus, f)
	}
	w.plainFoci = !slices.ContainsFunc(w.focus, func(f focus) bool { return f.float || !f.blends })
	if err := w.locateObjects(); err != nil {
		return nil, fmt.Errorf("game %s: %w", definition.Name, err)
	}
	w.listEntities()
	w.Reseed(seed)
	return w, nil
}

// Another returns the world of another machine, which has its own instance of the game. All that never changes is shared.
func (w *World) Another(g game.Game) *World {
	other := *w
	other.adopt(g)
	return &other
}

func (w *World) adopt(g game.Game) {
	w.Game, w.Schema = g, g.Schema()
	w.hitter, _ = g.(game.Hitter)
	w.shooter, _ = g.(game.Shooter)
}

// Reseed keys the randomness of moves and turns by a seed. A seed other than the match's plants a desync.
func (w *World) Reseed(seed uint64) {
	w.turnSeed, w.moveSeeds = seed, make([]uint64, w.Players)
	for player := range w.moveSeeds {
		key := game.NewRand(seed, moveKey, uint64(player))
		w.moveSeeds[player] = key.Uint64()
	}
}

// NewState returns an empty state.
func (w *World) NewState() *game.State { return game.NewState(w.Schema, w.Players) }

// NewInput returns an input with nothing pressed.
func (w *World) NewInput() game.Input { return make(game.Input, len(w.Schema.Input)) }

// Start returns the state at tick 0, which every machine knows from the seed.
func (w *World) Start() *game.State {
	s, random := w.NewState(), game.NewRand(w.seed, startKey)
	w.Game.Start(s, &random)
	return s
}

// Apply runs one input of one player.
func (w *World) Apply(s *game.State, player int, number InputNumber, in game.Input) {
	w.Game.Apply(s, w.asMove(player, number, in))
}

// Replay runs a player's inputs from first to last.
func (w *World) Replay(s *game.State, player int, inputs *Inputs, first, last InputNumber) {
	for number := first; number <= last; number++ {
		w.Game.Apply(s, w.asMove(player, number, inputs.At(number)))
	}
}

func (w *World) asMove(player int, number InputNumber, in game.Input) *game.Move {
	m := &w.move
	m.Player, m.Span, m.Rand = player, w.MoveSpan, game.NewRand(w.moveSeeds[player]+uint64(number)<<32)
	m.Input = in
	return m
}

// Copy makes dst equal to src.
func Copy(dst, src *game.State) { copy(dst.Cells(), src.Cells()) }

// Equal reports whether two states of one world have the same cells.
func Equal(a, b *game.State) bool {
	const run = 32 // arrays are compared many cells at a time, and slices one by one
	x, y := a.Cells(), b.Cells()
	for ; len(x) >= run; x, y = x[run:], y[run:] {
		if *(*[run]int32)(x) != *(*[run]int32)(y) {
			return false
		}
	}
	return slices.Equal(x, y)
}
