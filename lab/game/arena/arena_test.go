package arena_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/arena"
)

// world plays arena through the interfaces that the lab uses.
type world struct {
	game.Game
	state *game.State
	tick  time.Duration
}

func start(players, tickRate int, collisions bool) world {
	g := arena.Definition().New(game.Setup{
		Players: players, TickRate: tickRate, Settings: map[string]any{"speed": 220.0, "collisions": collisions},
	})
	w := world{g, game.NewState(g.Schema(), players), time.Second / time.Duration(tickRate)}
	g.Start(w.state, new(game.Rand))
	return w
}

func (w world) place(player int) (x, y float64) {
	row, scale := w.state.Row(w.Focus(player)), float64(w.Schema().Tables[0].Columns[0].Scale)
	return float64(row[0]) / scale, float64(row[1]) / scale
}

func (w world) steer(x, y float64) game.Input {
	in := make(game.Input, len(w.Schema().Input))
	w.Game.(game.Scriptable).Steer(in, x, y)
	return in
}

func (w world) legal(in game.Input) bool { return w.Game.(game.Validator).Legal(in) }

func (w world) run(player int, x, y float64, span time.Duration) {
	move := game.Move{Player: player, Input: w.steer(x, y), Span: w.tick}
	for range span / w.tick {
		w.Apply(w.state, &move)
		w.Step(w.state, new(game.Turn))
	}
}

func TestAnAvatarRunsAtItsSpeedAtAnyTickRate(t *testing.T) {
	for _, tickRate := range []int{1, 15, 60, 128, 1000} {
		for _, direction := range [][2]float64{{1, 0}, {0, -1}, {-math.Sqrt2 / 2, math.Sqrt2 / 2}, {0.5, 0}} {
			w := start(1, tickRate, true)
			w.run(0, direction[0], direction[1], time.Second)
			// Each tick may round away one stored unit, 1/1024, on each axis.
			tolerance := 0.03 + float64(tickRate)/1024
			if x, y := w.place(0); math.Abs(x-220*direction[0]) > tolerance || math.Abs(y-220*direction[1]) > tolerance {
				t.Errorf("%d ticks toward %v ended at %.2f,%.2f", tickRate, direction, x, y)
			}
		}
	}
}

func TestNobodyStartsNearAWallOrAnotherPlayer(t *testing.T) {
	for _, players := range []int{1, 2, 3, 4, 5, 17, 255, 256} {
		w := start(players, 60, true)
		for player := range players {
			if x, y := w.place(player); w.Schema().Width/2-math.Abs(x) < 450 || w.Schema().Height/2-math.Abs(y) < 450 {
				t.Errorf("player %d of %d starts at %v,%v", player, players, x, y)
			}
		}
		before := slices.Clone(w.state.Cells())
		if w.Step(w.state, new(game.Turn)); !slices.Equal(before, w.state.Cells()) {
			t.Errorf("some of %d players start in contact", players)
		}
	}
}

func TestTheWallsOfTheLargestArenaStopAnAvatarWithinItsWireBits(t *testing.T) {
	w := start(256, 10, false)
	table := w.Schema().Tables[0]
	edge := w.Schema().Width/2 - table.Radius
	w.run(0, 0.7, -0.7, time.Minute)
	if x, y := w.place(0); x != edge || y != -edge {
		t.Errorf("stopped at %v,%v, want %v,%v", x, y, edge, -edge)
	}
	for _, column := range table.Columns[:2] {
		if edge*float64(column.Scale) >= math.Ldexp(1, column.Bits-1) {
			t.Errorf("%v units do not fit column %s", edge, column.Name)
		}
	}
}

func TestAvatarsPushEachOtherOnlyWithCollisions(t *testing.T) {
	// They start 140 apart and touch at 40. The other 120 units of the run are shared.
	for collisions, want := range map[bool][2]float64{true: {90, 130}, false: {150, 70}} {
		w := start(2, 60, collisions)
		w.run(0, 1, 0, time.Second)
		for player := range want {
			if x, _ := w.place(player); math.Abs(x-want[player]) > 0.1 {
				t.Errorf("collisions %v: player %d ended at x = %v, want %v", collisions, player, x, want[player])
			}
		}
	}
}

func TestAvatarsOnOneSpotComeApart(t *testing.T) {
	w := start(2, 60, true)
	copy(w.state.Row(w.Focus(1)), w.state.Row(w.Focus(0)))
	w.Step(w.state, new(game.Turn))
	x0, y0 := w.place(0)
	x1, y1 := w.place(1)
	if apart := math.Hypot(x1-x0, y1-y0); math.Abs(apart-40) > 0.01 {
		t.Errorf("%v apart, want 40", apart)
	}
}

func TestOnlyADirectionLongerThanOneIsACheat(t *testing.T) {
	w := start(1, 60, true)
	for degrees := range 360 {
		if y, x := math.Sincos(float64(degrees) * math.Pi / 180); !w.legal(w.steer(x, y)) {
			t.Errorf("full speed at %d° is illegal", degrees)
		}
	}
	for _, cheat := range [][2]float64{{3, 0}, {1, 1}, {0, -1.01}, {256, 0}, {1e6, -1e6}} {
		if w.legal(w.steer(cheat[0], cheat[1])) {
			t.Errorf("%v is legal", cheat)
		}
	}
}
