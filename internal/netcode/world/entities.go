package world

import (
	"slices"

	"github.com/netlab/netlab/lab/game"
)

// Entity is one row of one table. Entities are numbered from 0 through all tables.
type Entity struct {
	// Table is its table's index. Its cells, from the generation on, run from Start up to End.
	Table, Start, End int32
	// Owner is the player who owns it, and Player the one whose focus it is. Either may be Nobody.
	Owner, Player int32
	// Object is its number among those that the game tracks, or -1.
	Object int32
}

// Nobody is in the place of a player.
const Nobody = -1

// In returns the entity's cells in a state.
func (e *Entity) In(s *game.State) []int32 { return s.Cells()[e.Start:e.End] }

// Alive reports whether a row's cells hold an entity.
func Alive(row []int32) bool { return row[0]&1 == 1 }

func (w *World) listEntities() {
	w.FocusEntity = make([]int, w.Players)
	for i := range w.Tables {
		t := &w.Tables[i]
		for row := range t.Count {
			start := t.Start + row*t.Stride
			e := Entity{Table: int32(i), Start: int32(start), End: int32(start + t.Stride), Owner: Nobody, Player: Nobody}
			e.Object = int32(slices.IndexFunc(w.objects, func(f focus) bool { return f.generation == start }))
			if t.Owned {
				e.Owner = int32(row / t.Rows)
			}
			if t.Owned && w.focus[e.Owner].generation == start {
				e.Player, w.FocusEntity[e.Owner] = e.Owner, len(w.Entities)
			}
			w.Entities = append(w.Entities, e)
		}
	}
}

// BlendRow sets the cells of an entity that blend, a share of the way between two rows, as Blend does for a state.
func (t *Table) BlendRow(dst, from, to []int32, share Share) {
	if from[0] != to[0] {
		return
	}
	from, to = from[:len(dst)], to[:len(dst)]
	for _, c := range t.blended {
		dst[1+c] = share.ofCell(&t.Columns[c], from[1+c], to[1+c])
	}
}

// CountOthers returns how many entities of a state a player does not own.
func (w *World) CountOthers(s *game.State, player int) (count int64) {
	for i := range w.Tables {
		t := &w.Tables[i]
		cells := t.In(s)
		count += countAlive(cells, t.Stride)
		if size := t.Rows * t.Stride; t.Owned {
			count -= countAlive(cells[player*size:][:size], t.Stride)
		}
	}
	return count
}

func countAlive(cells []int32, stride int) (count int64) {
	for i := uint(0); i < uint(len(cells)); i += uint(stride) {
		count += int64(cells[i] & 1)
	}
	return count
}

// RowOf returns the table and row of an entity, by its number.
func (w *World) RowOf(entity int) (table, row int) {
	e := &w.Entities[entity]
	return int(e.Table), (int(e.Start) - w.Tables[e.Table].Start) / w.Tables[e.Table].Stride
}
