package world_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// targets has one row for each player. A shot hits player 1, who respawns at tick 3.
type targets struct {
	game.Game
	hits []game.Hit
}

func (*targets) Schema() game.Schema {
	return game.Schema{
		Tables: []game.Table{{Name: "target", Rows: 1, Owned: true, X: "x", Y: "y", Columns: []game.Column{
			{Name: "x", Bits: 16, Blend: true}, {Name: "y", Bits: 16, Blend: true}, {Name: "health", Bits: 8}, {Name: "angle", Bits: 32, Float: true, Blend: true},
		}}},
		Input: []game.Column{{Name: "fire", Bits: 1, Once: true}},
	}
}

func (*targets) Focus(player int) (int, int)   { return 0, player }
func (*targets) Apply(*game.State, *game.Move) {}

func (*targets) Hits(_ *game.State, _ *game.Move, hits []game.Hit) []game.Hit {
	return append(hits, game.Hit{Row: 1})
}

func (g *targets) Step(s *game.State, t *game.Turn) {
	if g.hits = t.Hits; t.Tick == 3 {
		s.Spawn(0, 1)
	}
}

func newTargets(t *testing.T) (*world.World, *targets, *game.State) {
	g := new(targets)
	w, err := world.New(game.Definition{New: func(game.Setup) game.Game { return g }}, game.Setup{Players: 2, TickRate: 10}, 1)
	if err != nil {
		t.Fatal(err)
	}
	s := w.NewState()
	s.Spawn(0, 0)
	s.Spawn(0, 1)
	return w, g, s
}

func TestBlendingMovesAnEntityButNotItsReplacement(t *testing.T) {
	w, _, from := newTargets(t)
	to, got := w.NewState(), w.NewState()
	float := func(f float32) int32 { return int32(math.Float32bits(f)) }
	world.Copy(to, from)
	copy(to.Row(0, 0), []int32{100, 40, 9, float(2)})
	copy(to.Spawn(0, 1), []int32{100, 40, 9, float(2)})

	quarter := world.MomentOf(1).Between(0, 4)
	w.Blend(got, from, to, quarter)
	if !slices.Equal(got.Row(0, 0), []int32{25, 10, 0, float(0.5)}) || !slices.Equal(got.Row(0, 1), from.Row(0, 1)) {
		t.Errorf("got %v and %v", got.Row(0, 0), got.Row(0, 1))
	}
	points := []world.Point{w.FocusBetween(from, to, quarter, 0), w.FocusBetween(from, to, quarter, 1)}
	if points[0] != w.Focus(got, 0) || points[1] != w.Focus(got, 1) {
		t.Errorf("the observer sees %v, and the picture has %v", points, got.Cells())
	}
}

func TestAShotAtAnEntityThatHasBeenReplacedMisses(t *testing.T) {
	w, g, s := newTargets(t)
	past := w.NewPast(time.Second)
	for i, c := range []struct {
		view game.Tick
		hits int
	}{{0, 1}, {0, 1}, {1, 1}, {2, 0}, {3, 1}} {
		tick := world.Tick{Number: game.Tick(i + 1), Moves: []world.Move{{Input: game.Input{1}, View: world.MomentOf(c.view)}}}
		if w.Run(s, &tick, past); len(g.hits) != c.hits {
			t.Errorf("at tick %d a shot aimed at tick %d had %d hits, want %d", tick.Number, c.view, len(g.hits), c.hits)
		}
	}
}
