package world

import (
	"math"
	"math/bits"

	"github.com/netlab/netlab/lab/game"
)

// Map has where every entity of one state is, to find those that matter to a player.
type Map struct {
	world  *World
	radius float64
	places []place

	// The field is cut into columns and rows a little wider than the radius, so that
	// a search need look only at the entities in three of each. Their numbers wrap.
	columns, rows [bands]entitySet
	// unplaced has the entities with no position, and owned each player's own.
	unplaced entitySet
	owned    []entitySet
}

const bands = 32

// entitySet has a bit for each entity.
type entitySet []uint64

func (s entitySet) add(entity int) { s[entity/64] |= 1 << (entity % 64) }

// place is in game units.
type place struct {
	x, y          float64
	alive, placed bool
}

// NewMap returns a map with nothing on it, for finding what is within a radius. A radius of 0 takes in everything.
func (w *World) NewMap(radius float64) *Map {
	m := &Map{world: w, radius: radius}
	m.places = make([]place, len(w.Entities))
	words := (len(w.Entities) + 63) / 64
	spare := make(entitySet, (2*bands+1+w.Players)*words)
	newSet := func() (set entitySet) {
		set, spare = spare[:words], spare[words:]
		return set
	}
	for band := range bands {
		m.columns[band], m.rows[band] = newSet(), newSet()
	}
	m.unplaced, m.owned = newSet(), make([]entitySet, w.Players)
	for player := range m.owned {
		m.owned[player] = newSet()
	}
	for entity, e := range w.Entities {
		if w.Tables[e.Table].X == "" {
			m.unplaced.add(entity)
		}
		if e.Owner != Nobody {
			m.owned[e.Owner].add(entity)
		}
	}
	return m
}

// Place puts the entities of a state on the map.
func (m *Map) Place(s *game.State) {
	for band := range bands {
		clear(m.columns[band])
		clear(m.rows[band])
	}
	entity := 0
	for i := range m.world.Tables {
		t := &m.world.Tables[i]
		x, y := t.Column(t.X), t.Column(t.Y)
		for range t.Count {
			row := m.world.Entities[entity].In(s)
			p := place{alive: Alive(row), placed: t.X != ""}
			if p.placed {
				p.x, p.y = Value(&t.Columns[x], row[1+x]), Value(&t.Columns[y], row[1+y])
				m.columns[m.band(p.x)].add(entity)
				m.rows[m.band(p.y)].add(entity)
			}
			m.places[entity] = p
			entity++
		}
	}
}

func (m *Map) band(coordinate float64) uint {
	const margin = 1.01 // against rounding
	return uint(int64(math.Floor(coordinate/(m.radius*margin)))) % bands
}

// Relevant appends, in order, the living entities within the radius of a player's focus. Those that the player owns
// and those with no position are relevant anywhere. All are to a player whose focus is gone.
func (m *Map) Relevant(dst []int32, player int) []int32 {
	centre := &m.places[m.world.FocusEntity[player]]
	if m.radius == 0 || !centre.alive {
		for entity := range m.places {
			if m.places[entity].alive {
				dst = append(dst, int32(entity))
			}
		}
		return dst
	}
	column, row, reach := m.band(centre.x), m.band(centre.y), m.radius*m.radius
	around := func(sets *[bands]entitySet, band uint, word int) uint64 {
		return sets[(band-1)%bands][word] | sets[band][word] | sets[(band+1)%bands][word]
	}
	for word, own := range m.owned[player] {
		anywhere := own | m.unplaced[word]
		for left := anywhere | around(&m.columns, column, word)&around(&m.rows, row, word); left != 0; left &= left - 1 {
			bit := bits.TrailingZeros64(left)
			if p := &m.places[64*word+bit]; p.alive && (anywhere>>bit&1 == 1 || centre.squaredTo(p) <= reach) {
				dst = append(dst, int32(64*word+bit))
			}
		}
	}
	return dst
}

// Distance returns how far an entity is from a player's focus. One with no position is at no distance.
func (m *Map) Distance(player, entity int) float64 {
	if !m.places[entity].placed {
		return 0
	}
	return math.Sqrt(m.places[m.world.FocusEntity[player]].squaredTo(&m.places[entity]))
}

func (p *place) squaredTo(q *place) float64 {
	x, y := p.x-q.x, p.y-q.y
	return float64(x*x) + float64(y*y) // the conversions keep each product from being fused with the sum
}
