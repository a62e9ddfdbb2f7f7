package scene

import (
	"math"
	"testing"

	"github.com/netlab/netlab/lab/game"
)

func TestLooksPackAndBadOnesStayInRange(t *testing.T) {
	nan := math.NaN()
	for _, c := range []struct {
		look game.Look
		want int32
	}{
		{game.Look{}, 1},
		{game.Look{Shape: game.Box, Flash: true, Guard: true}, 0b11011},
		{game.Look{FaceY: -3, Bar: 1, BarMax: 4, Line: 20}, 1 | 49<<5 | 26<<12 | 16<<19},
		{game.Look{Shape: -7, FaceX: nan, Bar: nan, BarMax: nan, Line: nan}, 1},
		{game.Look{Bar: 9, BarMax: 1, Line: math.Inf(1)}, 1 | 101<<12 | 1016<<19},
	} {
		if got := packLook(c.look, 10); got != c.want {
			t.Errorf("%+v packs to %b, want %b", c.look, got, c.want)
		}
	}
}
