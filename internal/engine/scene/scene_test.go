package scene

import (
	"math"
	"slices"
	"testing"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/soccer"
)

// football has a crowd of fans for each player, a score with no position, and a ball in floats.
type football struct {
	game.Game
	fans int
}

func (f football) Schema() game.Schema {
	return game.Schema{Width: 1000, Height: 500, Tables: []game.Table{
		{Name: "fan", Rows: f.fans, Owned: true, X: "x", Y: "y", Radius: 2, Columns: []game.Column{{Name: "y", Scale: 4}, {Name: "x", Scale: 4}}},
		{Name: "score", Rows: 1, Columns: []game.Column{{Name: "goals"}}},
		{Name: "ball", Rows: 1, X: "x", Y: "y", Radius: 5, Columns: []game.Column{{Name: "x", Float: true}, {Name: "y", Float: true}}},
	}}
}

func (f football) Focus(player int) (table, row int) { return 0, player*f.fans + 1 }

func TestAFrameHasEachRowWithAPositionAndThePlayersFirst(t *testing.T) {
	g := football{fans: 2}
	scene, state := New(g, 1, 10), game.NewState(g.Schema(), 1)
	copy(state.Spawn(0, 1), []int32{-10, 400})
	copy(state.Spawn(2, 0), []int32{int32(math.Float32bits(1.5)), int32(math.Float32bits(float32(math.NaN())))})

	// A step is 1/16 unit: the focus is at 100, -2.5, the other fan is not there, and the ball is at 1.5, 0.
	want := []int32{1, 1600, -40, 0, 0, 0, 1, 24, 0}
	if got := scene.Append(nil, state); !slices.Equal(got, want) || scene.Step != 1.0/16 {
		t.Errorf("frame %v in steps of %v, want %v", got, scene.Step, want)
	}
	if ball := scene.Bodies[2]; ball.Owner != nobody || ball.Radius != 5 {
		t.Errorf("the ball is %+v", ball)
	}
}

func TestACrowdIsThinnedEvenlyAndKeepsTheBall(t *testing.T) {
	scene := New(football{fans: 1250}, 4, 101)
	owned := map[int]int{}
	for _, b := range scene.Bodies {
		owned[b.Owner]++
	}
	for owner, want := range map[int]int{nobody: 1, 0: 26, 1: 26, 2: 26, 3: 26} {
		if owned[owner] != want {
			t.Errorf("%d owns %d bodies, want %d", owner, owned[owner], want)
		}
	}
	if scene.Omitted != 5001-105 {
		t.Errorf("%d are omitted", scene.Omitted)
	}
}

func TestSoccerHasGoalsAndAFrameEndsWithItsScore(t *testing.T) {
	g := soccer.Definition().New(game.Setup{Players: 2, TickRate: 60})
	scene, state := New(g, 2, 0), game.NewState(g.Schema(), 2)
	g.Start(state, nil)
	if want := []goal{{-482.5, 0, 35, 240}, {482.5, 0, 35, 240}}; !slices.Equal(scene.Goals, want) {
		t.Errorf("the goals are %v, want %v", scene.Goals, want)
	}
	if !slices.Equal(scene.Objects, []int{2}) || scene.Bodies[2].Radius != 35 || scene.Judged() != 3 {
		t.Fatalf("with no room for a crowd, the objects are %v of %+v", scene.Objects, scene.Bodies)
	}
	ball := scene.Bodies[2]
	state.Row(ball.table, ball.row)[ball.x.index] = int32(480 * ball.x.scale)
	g.Step(state, &game.Turn{Tick: 1, Rand: game.NewRand(1)})
	if got := scene.Append(nil, state)[3*Stride:]; !slices.Equal(got, []int32{0, 1, 0}) {
		t.Errorf("after a ball in the right goal the frame ends with %v, want a point for the left", got)
	}
}
