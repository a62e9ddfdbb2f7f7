package world

import (
	"math"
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

// Entities lists every row, and FocusEntity has each player's number among them.
func (w *World) Entities() (all []Entity, focusEntity []int) {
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
				e.Player = e.Owner
			}
			all = append(all, e)
		}
	}
	focusEntity = make([]int, w.Players)
	for i, e := range all {
		if e.Player != Nobody {
			focusEntity[e.Player] = i
		}
	}
	return all, focusEntity
}

// Map has where every entity of one state is, to find those that matter to a player.
type Map struct {
	Entities    []Entity
	FocusEntity []int
	world       *World
	places      []place
}

// place is in game units.
type place struct {
	x, y          float64
	owner         int32
	alive, placed bool
}

// NewMap returns a map with nothing on it.
func (w *World) NewMap() *Map {
	m := &Map{world: w}
	m.Entities, m.FocusEntity = w.Entities()
	m.places = make([]place, len(m.Entities))
	return m
}

// Survey puts a state on the map.
func (m *Map) Survey(s *game.State) {
	entity := 0
	for i := range m.world.Tables {
		t := &m.world.Tables[i]
		x, y := t.Column(t.X), t.Column(t.Y)
		for range t.Count {
			e := &m.Entities[entity]
			row := e.In(s)
			p := place{owner: e.Owner, alive: Alive(row), placed: t.X != ""}
			if p.placed {
				p.x, p.y = Value(&t.Columns[x], row[1+x]), Value(&t.Columns[y], row[1+y])
			}
			m.places[entity] = p
			entity++
		}
	}
}

// Relevant appends, in order, the living entities within a radius of a player's focus. Those that the player owns
// and those with no position are relevant anywhere. A radius of 0 takes all, and so does a player whose focus is gone.
func (m *Map) Relevant(dst []int32, player int, radius float64) []int32 {
	centre, reach := m.places[m.FocusEntity[player]], radius*radius
	if radius == 0 || !centre.alive {
		reach = math.Inf(1)
	}
	for entity := range m.places {
		p := &m.places[entity]
		if (centre.squaredTo(p) <= reach || !p.placed || p.owner == int32(player)) && p.alive {
			dst = append(dst, int32(entity))
		}
	}
	return dst
}

// Distance returns how far an entity is from a player's focus. One with no position is at no distance.
func (m *Map) Distance(player, entity int) float64 {
	if !m.places[entity].placed {
		return 0
	}
	return math.Sqrt(m.places[m.FocusEntity[player]].squaredTo(&m.places[entity]))
}

func (p *place) squaredTo(q *place) float64 {
	x, y := p.x-q.x, p.y-q.y
	return float64(x*x) + float64(y*y) // the conversions keep each product from being fused with the sum
}

// BlendRow sets dst to one entity's cells a share of the way between two others, as Blend does for a state.
func (w *World) BlendRow(table int32, dst, from, to []int32, share Share) {
	if share >= 1<<shareBits {
		copy(dst, to)
	} else {
		copy(dst, from)
	}
	if share == 0 || from[0] != to[0] {
		return
	}
	t := &w.Tables[table]
	for _, c := range t.blended {
		dst[1+c] = share.ofCell(&t.Columns[c], from[1+c], to[1+c])
	}
}

// CountOthers returns how many entities of a state a player does not own.
func (w *World) CountOthers(s *game.State, player int) (count int64) {
	for i := range w.Tables {
		t := &w.Tables[i]
		for row := range t.Count {
			if own := t.Owned && row >= player*t.Rows && row < (player+1)*t.Rows; !own {
				count += int64(s.Cells()[t.Start+row*t.Stride] & 1)
			}
		}
	}
	return count
}
