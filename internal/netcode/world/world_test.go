package world

import (
	"testing"

	"github.com/netlab/netlab/lab/game"
)

func TestStatesThatDifferInAnyOneCellAreUnequal(t *testing.T) {
	w := &World{Schema: game.Schema{Tables: []game.Table{{Rows: 70}}}}
	a, b := w.NewState(), w.NewState()
	for cell := range 70 {
		a.Cells()[cell] = 1
		differing := Equal(a, b)
		if b.Cells()[cell] = 1; differing || !Equal(a, b) {
			t.Errorf("wrong about cell %d", cell)
		}
	}
}
