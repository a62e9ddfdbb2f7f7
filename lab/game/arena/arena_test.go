package arena_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/arena"
	"github.com/netlab/netlab/lab/game/internal/gametest"
)

func start(players, tickRate int, collisions bool) *gametest.World {
	return gametest.Start(arena.Definition(), players, tickRate, map[string]any{"collisions": collisions})
}

func run(w *gametest.World, x, y float64, span time.Duration) {
	w.Steer(0, x, y)
	w.Run(span)
}

func legal(w *gametest.World, x, y float64) bool {
	w.Steer(0, x, y)
	return w.Game.(game.Validator).Legal(w.Moves[0].Input)
}

func TestAnAvatarRunsAtItsSpeedAtAnyTickRate(t *testing.T) {
	for _, tickRate := range []int{1, 15, 60, 128, 1000} {
		for _, direction := range [][2]float64{{1, 0}, {0, -1}, {-math.Sqrt2 / 2, math.Sqrt2 / 2}, {0.5, 0}} {
			w := start(1, tickRate, true)
			run(w, direction[0], direction[1], time.Second)
			// Each tick may round away one stored unit, 1/1024, on each axis.
			tolerance := 0.03 + float64(tickRate)/1024
			if x, y := w.Place(0); math.Abs(x-220*direction[0]) > tolerance || math.Abs(y-220*direction[1]) > tolerance {
				t.Errorf("%d ticks toward %v ended at %.2f,%.2f", tickRate, direction, x, y)
			}
		}
	}
}

func TestNobodyStartsNearAWallOrAnotherPlayer(t *testing.T) {
	for _, players := range []int{1, 2, 3, 4, 5, 17, 255, 256} {
		w := start(players, 60, true)
		for player := range players {
			if x, y := w.Place(player); w.Schema().Width/2-math.Abs(x) < 450 || w.Schema().Height/2-math.Abs(y) < 450 {
				t.Errorf("player %d of %d starts at %v,%v", player, players, x, y)
			}
		}
		before := slices.Clone(w.State.Cells())
		if w.Step(w.State, new(game.Turn)); !slices.Equal(before, w.State.Cells()) {
			t.Errorf("some of %d players start in contact", players)
		}
	}
}

func TestTheWallsOfTheLargestArenaStopAnAvatarWithinItsWireBits(t *testing.T) {
	w := start(256, 10, false)
	table := w.Schema().Tables[0]
	edge := w.Schema().Width/2 - table.Radius
	run(w, 0.7, -0.7, time.Minute)
	if x, y := w.Place(0); x != edge || y != -edge {
		t.Errorf("stopped at %v,%v, want %v,%v", x, y, edge, -edge)
	}
	for _, column := range table.Columns[:2] {
		if edge*float64(column.Scale) >= math.Ldexp(1, column.Bits-1) {
			t.Errorf("%v units do not fit column %s", edge, column.Name)
		}
	}
}

func TestAvatarsPushEachOtherOnlyWithCollisions(t *testing.T) {
	// They start 140 apart and touch at 40, in the 28th step of 11/3 units. The 8/3 units of overlap
	// are shared, and so are the other 32 steps, at half speed.
	for collisions, want := range map[bool][2]float64{true: {30 + 4.0/3 + 32*11.0/12, 70 + 4.0/3 + 32*11.0/12}, false: {150, 70}} {
		w := start(2, 60, collisions)
		run(w, 1, 0, time.Second)
		for player := range want {
			if x, _ := w.Place(player); math.Abs(x-want[player]) > 0.1 {
				t.Errorf("collisions %v: player %d ended at x = %v, want %v", collisions, player, x, want[player])
			}
		}
	}
}

func TestAvatarsOnOneSpotComeApart(t *testing.T) {
	w := start(2, 60, true)
	copy(w.State.Row(w.Focus(1)), w.State.Row(w.Focus(0)))
	w.Step(w.State, new(game.Turn))
	x0, y0 := w.Place(0)
	x1, y1 := w.Place(1)
	if apart := math.Hypot(x1-x0, y1-y0); math.Abs(apart-40) > 0.01 {
		t.Errorf("%v apart, want 40", apart)
	}
}

func TestOnlyADirectionLongerThanOneIsACheat(t *testing.T) {
	w := start(1, 60, true)
	for degrees := range 360 {
		if y, x := math.Sincos(float64(degrees) * math.Pi / 180); !legal(w, x, y) {
			t.Errorf("full speed at %d° is illegal", degrees)
		}
	}
	for _, cheat := range [][2]float64{{3, 0}, {1, 1}, {0, -1.01}, {256, 0}, {1e6, -1e6}} {
		if legal(w, cheat[0], cheat[1]) {
			t.Errorf("%v is legal", cheat)
		}
	}
}

func TestADashCoversTheSameGroundAtAnyTickRateAndThenCoolsDown(t *testing.T) {
	for _, tickRate := range []int{1, 7, 60, 128, 700, 1000} {
		w := start(1, tickRate, true)
		// Twice 220 units a second for 200 ms. The second press comes within the 1.5 s of cooldown.
		for second, want := range []float64{88, 88, 176} {
			w.Skill(0)
			w.Run(time.Second)
			if x, y := w.Place(0); math.Abs(x-want) > 0.5 || y != 0 {
				t.Errorf("%d ticks: after press %d at %v,%v, want %v,0", tickRate, second+1, x, y, want)
			}
		}
	}
}

func put(w *gametest.World, player int, x, y int32) {
	*w.Cell(player, "x"), *w.Cell(player, "y") = x*1024, y*1024
}

func TestAShotHitsTheFirstAvatarOnItsRay(t *testing.T) {
	for _, c := range []struct {
		x, y int32
		want int
	}{{100, 0, 2}, {100, 19, 2}, {100, -19, 2}, {100, 21, 1}, {-100, 0, 1}, {400, 0, 1}} {
		w := start(3, 60, false)
		put(w, 0, 0, 0)
		put(w, 1, 300, 0)
		put(w, 2, 0, 500)
		w.Attack(0)
		put(w, 2, c.x, c.y)
		if w.Tick(); len(w.Turn.Hits) != 1 || w.Turn.Hits[0].Row != c.want {
			t.Errorf("with a third at %d,%d the hits are %v, want row %d", c.x, c.y, w.Turn.Hits, c.want)
		}
	}
}

func TestAnAttackHitsAcrossTheLargestArena(t *testing.T) {
	const edge = 1530
	for y := int32(-edge); y <= edge; y += 7 {
		w := start(2, 60, false)
		put(w, 0, -edge, -edge)
		put(w, 1, edge, y)
		w.Attack(0)
		if w.Tick(); len(w.Turn.Hits) != 1 {
			t.Errorf("missed at y = %d", y)
		}
	}
}

func TestAHeldTriggerFiresAtTheReloadsPaceAndMovesNobody(t *testing.T) {
	for _, tickRate := range []int{10, 60, 1000} {
		w, hits := start(2, tickRate, true), 0
		for range 4 * tickRate {
			w.Attack(0)
			w.Tick()
			hits += len(w.Turn.Hits)
		}
		// A kill takes three to five hits.
		if x, y := w.Place(1); hits != 20 || x != 70 || y != -70 || *w.Cell(0, "kills") < 4 || *w.Cell(1, "deaths") != *w.Cell(0, "kills") {
			t.Errorf("%d ticks: %d hits left %v", tickRate, hits, w.State.Cells())
		}
	}
}

func TestTheScoreStopsAtTheMostThatItsColumnHolds(t *testing.T) {
	w := start(2, 60, true)
	*w.Cell(0, "kills"), *w.Cell(1, "health") = 65535, 1
	w.Attack(0)
	if w.Tick(); *w.Cell(0, "kills") != 65535 || *w.Cell(1, "deaths") != 1 {
		t.Errorf("got %v", w.State.Cells())
	}
}
