package node

import (
	"bytes"
	"slices"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// Decoded keeps what one match's clients decoded lately. Those that get the same share one
// copy, which saves memory and stays in the processor's cache. The zero value is ready.
type Decoded struct {
	// Clients that acknowledged the same base get the same body, which needs decoding only once.
	bodies [4][8]decodedBody
	// states has the latest of the whole world, and rows each entity's latest, by the snapshot's number.
	states [4]*SharedState
	rows   [][4]*[]int32
	spare  []*SharedState
}

// SharedState is a state that nobody may change. It is used again once all its holders have released it.
type SharedState struct {
	game.State
	holders int
}

// NewSharedState takes over a state, which the caller then holds.
func NewSharedState(s *game.State) *SharedState { return &SharedState{*s, 1} }

// decodedBody is one snapshot as encoded against one base.
type decodedBody struct {
	number, baseAge int32
	bytes           []byte
	state           *SharedState
}

// State returns the state in a snapshot, which the caller then holds. It calls decode only for a body that is new.
func (d *Decoded) State(w *world.World, number, baseAge int32, body []byte, decode func(dst *game.State)) *SharedState {
	known := &d.bodies[uint(number)%uint(len(d.bodies))][uint(baseAge)%uint(len(d.bodies[0]))]
	if known.state == nil || known.number != number || known.baseAge != baseAge || !bytes.Equal(known.bytes, body) {
		fresh, latest := d.take(w), &d.states[uint(number)%uint(len(d.states))]
		decode(&fresh.State)
		if *latest == nil || !world.Equal(&(*latest).State, &fresh.State) {
			d.hold(latest, fresh)
		}
		d.Release(fresh)
		known.number, known.baseAge, known.bytes = number, baseAge, append(known.bytes[:0], body...)
		d.hold(&known.state, *latest)
	}
	known.state.holders++
	return known.state
}

func (d *Decoded) take(w *world.World) *SharedState {
	if len(d.spare) == 0 {
		return NewSharedState(w.NewState())
	}
	s := d.spare[len(d.spare)-1]
	d.spare, s.holders = d.spare[:len(d.spare)-1], 1
	return s
}

// hold puts a state in the place of another.
func (d *Decoded) hold(place **SharedState, s *SharedState) {
	s.holders++
	d.Release(*place)
	*place = s
}

// Release says that a holder is done with a state, which may be nil.
func (d *Decoded) Release(s *SharedState) {
	if s == nil {
		return
	}
	if s.holders--; s.holders == 0 {
		d.spare = append(d.spare, s)
	}
}

// Row returns a copy of an entity's row in a snapshot, which nobody may change.
func (d *Decoded) Row(entity, number int32, row []int32) *[]int32 {
	for int(entity) >= len(d.rows) {
		d.rows = append(d.rows, [4]*[]int32{})
	}
	latest := &d.rows[entity]
	known := &latest[uint(number)%uint(len(latest))]
	if *known == nil || !slices.Equal(**known, row) {
		*known = new(slices.Clone(row))
	}
	return *known
}
