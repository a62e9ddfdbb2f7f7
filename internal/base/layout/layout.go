// Package layout places tables one after another in a flat slice of cells.
package layout

// Extent is where one table lies.
type Extent struct {
	// Start is its first cell, Stride the cells of a row, and Count its rows over all players.
	Start, Stride, Count int
}

// Layout counts the Cells of the tables added so far.
type Layout struct{ Players, Cells int }

// Add places the next table. An owned one has so many rows for each player.
// A row is a cell for its generation, and then its columns.
func (l *Layout) Add(rows, columns int, owned bool) Extent {
	t := Extent{Start: l.Cells, Stride: 1 + columns, Count: rows}
	if owned {
		t.Count *= l.Players
	}
	l.Cells += t.Count * t.Stride
	return t
}
