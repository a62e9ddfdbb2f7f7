package rts

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/netlab/netlab/lab/game/internal/gametest"
)

func start(players, tickRate, total int) *gametest.World {
	return gametest.Start(Definition(), players, tickRate, map[string]any{"units": total})
}

func count(w *gametest.World) (alive, marching int) {
	for row := range w.State.Rows(units) {
		if w.State.Alive(units, row) {
			alive++
			marching += int(min(1, w.State.Row(units, row)[queued]))
		}
	}
	return alive, marching
}

func TestTheArmiesAddUpToTheUnits(t *testing.T) {
	for players := 1; players <= 8; players++ {
		for _, total := range []int{8, 9, 200, 5000} {
			w := start(players, 60, total)
			w.Run(time.Second)
			if alive, _ := count(w); alive != total {
				t.Errorf("%d players have %d units, want %d", players, alive, total)
			}
		}
	}
}

func TestOrdersRunInTurnAtAnyTickRate(t *testing.T) {
	for _, tickRate := range []int{1, 60, 500} {
		w := start(1, tickRate, 8)
		// From -700,0 at 120 units a second. The second order cancels the first, and the fifth replaces the fourth.
		for _, o := range [][3]int32{{goNext, 0, 500}, {goNow, -460, 0}, {goNext, -460, 240}, {goNext, 0, 0}, {goNext, -580, 240}} {
			m := &w.Moves[0]
			m.Input[order], m.Input[goalX], m.Input[goalY] = o[0], o[1], o[2]
			w.Apply(w.State, m)
			clear(m.Input)
		}
		for second, want := range [][2]float64{{-700, 0}, {-580, 0}, {-460, 0}, {-460, 120}, {-460, 240}, {-580, 240}, {-580, 240}} {
			if x, y := w.Place(0); math.Hypot(x-want[0], y-want[1]) > 1 {
				t.Errorf("%d ticks: at %v,%v after %d s, want %v", tickRate, x, y, second, want)
			}
			w.Run(time.Second)
		}
	}
}

func TestUnitsFightAndComeBackAndMostAreOnTheMove(t *testing.T) {
	w := start(8, 30, 200)
	w.Run(2 * time.Minute)
	var dead int32
	for player := range 8 {
		dead += w.State.Row(armies, player)[kills]
		if *w.Cell(player, "health") != fullHealth {
			t.Errorf("leader %d was harmed", player)
		}
	}
	if alive, marching := count(w); dead < 200 || alive < 180 || marching < 150 {
		t.Errorf("%d kills, %d alive, %d marching", dead, alive, marching)
	}
}

func BenchmarkStep(b *testing.B) {
	for _, total := range []int{500, 5000} {
		b.Run(fmt.Sprint(total), func(b *testing.B) {
			w := start(8, 60, total)
			w.Run(time.Second)
			for b.Loop() {
				w.Tick()
			}
		})
	}
}
