package world

import (
	"math"
	"slices"

	"github.com/netlab/netlab/internal/scenario/schemacheck"
	"github.com/netlab/netlab/lab/game"
)

// Point is where a player's focus entity or a tracked object is, in its table's stored values.
type Point struct {
	X, Y int32
	// Generation tells one entity of a row from the next. It is odd while there is one.
	Generation int32
}

// Comparable reports whether both points are of one and the same entity.
func (p Point) Comparable(q Point) bool { return p.Generation == q.Generation && p.Generation&1 == 1 }

// floatScale is the fixed-point scale in which a Point holds a float32 position.
const floatScale = 1024

// focus holds the cells of a player's focus entity, or of a tracked object.
type focus struct {
	generation, x, y int
	float, blends    bool
	unit             float64 // of one stored value
}

func (w *World) locateFocus(player int) (focus, error) {
	index, row, err := schemacheck.Focus(w.Game, w.Schema, player)
	if err != nil {
		return focus{}, err
	}
	return w.locate(index, row), nil
}

func (w *World) locate(table, row int) focus {
	t := &w.Tables[table]
	x, y := t.Column(t.X), t.Column(t.Y)
	cell, column := t.Start+row*t.Stride, t.Columns[x]
	f := focus{generation: cell, x: cell + 1 + x, y: cell + 1 + y, float: column.Float, blends: column.Blend}
	f.unit = 1 / float64(max(1, column.Scale))
	if f.float {
		f.unit = 1.0 / floatScale
	}
	return f
}

// Column returns the index of the column with a name, or -1.
func (t *Table) Column(name string) int {
	return slices.IndexFunc(t.Columns, func(c game.Column) bool { return c.Name == name })
}

// Focus returns where a player is in a state.
func (w *World) Focus(s *game.State, player int) Point {
	return w.focus[player].in(s.Cells())
}

func (f *focus) in(cells []int32) Point {
	if f.float {
		return Point{fixed(cells[f.x]), fixed(cells[f.y]), cells[f.generation]}
	}
	return Point{cells[f.x], cells[f.y], cells[f.generation]}
}

// FocusBetween returns where a player is, a share of the way between two states.
func (w *World) FocusBetween(from, to *game.State, share Share, player int) Point {
	f := &w.focus[player]
	return f.toward(f.in(from.Cells()), f.in(to.Cells()), share)
}

// EveryFocusBetween sets dst to FocusBetween of each player. It is quick in the usual case, that all simply blend.
func (w *World) EveryFocusBetween(dst []Point, from, to *game.State, share Share) {
	before, all := from.Cells(), w.focus
	after, dst := to.Cells()[:len(before)], dst[:len(all)]
	plain := true
	for player := range all {
		f := &all[player]
		x, y, generation := f.x, f.y, before[f.generation]
		plain = plain && generation == after[f.generation]
		dst[player] = Point{share.of(before[x], after[x]), share.of(before[y], after[y]), generation}
	}
	for player := 0; !(plain && w.plainFoci) && player < len(all); player++ {
		dst[player] = w.FocusBetween(from, to, share, player)
	}
}

func fixed(cell int32) int32 { return int32(math.Float32frombits(uint32(cell)) * floatScale) }

// Distance returns the distance between two of a player's points, in thousandths of a unit.
func (w *World) Distance(player int, p, q Point) int64 { return w.focus[player].distance(p, q) }

func (f *focus) distance(p, q Point) int64 {
	x, y := float64(p.X)-float64(q.X), float64(p.Y)-float64(q.Y)
	// The conversions keep each product from being fused with its sum.
	return int64(float64(math.Sqrt(float64(x*x)+float64(y*y))*f.unit*1000) + 0.5)
}

// Units returns one of a player's points in game units.
func (w *World) Units(player int, p Point) (x, y float64) {
	unit := w.focus[player].unit
	return float64(float64(p.X) * unit), float64(float64(p.Y) * unit)
}

// Shift moves a player's focus entity by an offset between two of their points.
func (w *World) Shift(s *game.State, player int, dx, dy int32) {
	f, cells := &w.focus[player], s.Cells()
	cells[f.x], cells[f.y] = Shifted(cells[f.x], f.float, dx), Shifted(cells[f.y], f.float, dy)
}

// Coordinate returns a cell's value in the scale of a Point.
func Coordinate(cell int32, float bool) int32 {
	if float {
		return fixed(cell)
	}
	return cell
}

// Shifted returns a cell, moved by a difference between two of its Coordinates.
func Shifted(cell int32, float bool, by int32) int32 {
	if float {
		return int32(math.Float32bits(math.Float32frombits(uint32(cell)) + float32(float32(by)/floatScale)))
	}
	return cell + by
}
