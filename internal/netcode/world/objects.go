package world

import (
	"github.com/netlab/netlab/internal/scenario/schemacheck"
	"github.com/netlab/netlab/lab/game"
)

func (w *World) locateObjects() error {
	objects, err := schemacheck.Objects(w.Game, w.Schema)
	for _, o := range objects {
		w.objects = append(w.objects, w.locate(o.Table, o.Row))
	}
	return err
}

// Objects returns how many objects the game tracks. They are numbered from 0.
func (w *World) Objects() int { return len(w.objects) }

// Object returns where an object is in a state.
func (w *World) Object(s *game.State, object int) Point { return w.objects[object].in(s.Cells()) }

// ObjectBetween returns where an object is, a share of the way between two states.
func (w *World) ObjectBetween(from, to *game.State, share Share, object int) Point {
	return w.objects[object].toward(w.Object(from, object), w.Object(to, object), share)
}

// ObjectUnits returns one of an object's points in game units.
func (w *World) ObjectUnits(object int, p Point) (x, y float64) {
	unit := w.objects[object].unit
	return float64(float64(p.X) * unit), float64(float64(p.Y) * unit)
}

// ObjectDistance returns the distance between two of an object's points, in thousandths of a unit.
func (w *World) ObjectDistance(object int, p, q Point) int64 { return w.objects[object].distance(p, q) }

// Precedes reports whether a point is from before another's entity was spawned.
func (p Point) Precedes(q Point) bool {
	const generations = 1 << 10 // where a row's count wraps
	ahead := (q.Generation - p.Generation) & (generations - 1)
	return ahead > 0 && ahead < generations/2
}
