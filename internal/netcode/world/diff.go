package world

import (
	"fmt"
	"math"

	"github.com/netlab/netlab/lab/game"
)

// Difference is a field in which two states differ.
type Difference struct {
	// Entity is a table and row, as in avatar[2].
	Entity string
	// Field is a column, or "generation" if the row holds different entities.
	Field string
	// Values are in the column's units.
	Values [2]float64
}

// Diff returns the first field in which two states differ, or false if there is none.
func (w *World) Diff(a, b *game.State) (Difference, bool) {
	for i := range w.Tables {
		t := &w.Tables[i]
		for cell := range t.Count * t.Stride {
			first, second := a.Cells()[t.Start+cell], b.Cells()[t.Start+cell]
			if first == second {
				continue
			}
			column := &game.Column{Name: "generation"}
			if c := cell % t.Stride; c > 0 {
				column = &t.Columns[c-1]
			}
			return Difference{fmt.Sprintf("%s[%d]", t.Name, cell/t.Stride), column.Name, [2]float64{Value(column, first), Value(column, second)}}, true
		}
	}
	return Difference{}, false
}

// Value returns a stored value in its column's units.
func Value(column *game.Column, cell int32) float64 {
	if column.Float {
		return float64(math.Float32frombits(uint32(cell)))
	}
	return float64(cell) / float64(max(1, column.Scale))
}
