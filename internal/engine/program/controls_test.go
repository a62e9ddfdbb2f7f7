package program

import (
	"math"
	"testing"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/duel"
)

func TestADiagonalIsNoFasterThanAStraightMove(t *testing.T) {
	w, err := world.New(duel.Definition(), game.Setup{Players: 2, TickRate: 60}, 1)
	if err != nil {
		t.Fatal(err)
	}
	controls, err := NewControls(w, 0)
	if err != nil {
		t.Fatal(err)
	}
	in := w.NewInput()
	w.Game.(game.Scriptable).Steer(in, -1, 1)
	if move := controls.Hands(in).Move; math.Hypot(move[0]+math.Sqrt2/2, move[1]-math.Sqrt2/2) > 1e-12 {
		t.Errorf("left and down together are %v, want a length of 1", move)
	}
}
