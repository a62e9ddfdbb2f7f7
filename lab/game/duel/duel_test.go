package duel_test

import (
	"math"
	"testing"
	"time"

	"github.com/netlab/netlab/lab/game/duel"
	"github.com/netlab/netlab/lab/game/internal/gametest"
)

// clinch has the first fighter walk up to the second, who stands at 150.
func clinch(t *testing.T, tickRate int) *gametest.World {
	w := gametest.Start(duel.Definition(), 2, tickRate, nil)
	w.Steer(0, 1, 0)
	w.Run(2 * time.Second)
	w.Steer(0, 0, 0)
	if x, _ := w.Place(0); x != 90 {
		t.Fatalf("walked to %v, want 90, where the bodies touch", x)
	}
	return w
}

func TestAnAttackLandsOnTheFrameAfterItsStartUp(t *testing.T) {
	for startUp, press := range map[int]func(*gametest.World, int){4: (*gametest.World).Attack, 12: (*gametest.World).Skill} {
		w := clinch(t, 60)
		press(w, 0)
		for frame := 1; frame <= startUp+1; frame++ {
			if w.Tick(); (*w.Cell(1, "health") < 100) != (frame > startUp) {
				t.Errorf("start-up of %d: health is %d on frame %d", startUp, *w.Cell(1, "health"), frame)
			}
		}
	}
}

func TestAJabHurtsOnceUnlessBlockedAndKnocksBackAtAnyTickRate(t *testing.T) {
	for _, tickRate := range []int{1, 15, 60, 1000} {
		// 300 units a second, for 14 frames of hit-stun or 8 of block-stun.
		for _, c := range []struct {
			down, x     float64
			least, most int32
		}{{0, 220, 90, 94}, {1, 190, 100, 100}} {
			w := clinch(t, tickRate)
			w.Steer(1, 0, c.down)
			w.Attack(0)
			w.Run(2 * time.Second)
			x, _ := w.Place(1)
			if health := *w.Cell(1, "health"); health < c.least || health > c.most || math.Abs(x-c.x) > 0.1 {
				t.Errorf("%d ticks, %+v: health %d at %v", tickRate, c, health, x)
			}
		}
	}
}

func TestAJabInterruptsAKick(t *testing.T) {
	w := clinch(t, 60)
	w.Skill(0)
	w.Attack(1)
	if w.Run(time.Second); *w.Cell(0, "health") == 100 || *w.Cell(1, "health") < 100 {
		t.Errorf("got %v", w.State.Cells())
	}
}

func TestAKnockOutStartsARoundWithNewFighters(t *testing.T) {
	w := clinch(t, 60)
	generation := w.State.Cells()[0]
	*w.Cell(1, "health") = 1
	w.Attack(0)
	w.Run(time.Second)
	if x, _ := w.Place(0); x != -150 || w.State.Cells()[0] == generation || *w.Cell(0, "wins") != 1 || *w.Cell(1, "wins") != 0 || *w.Cell(1, "health") != 100 {
		t.Errorf("got %v", w.State.Cells())
	}
}
