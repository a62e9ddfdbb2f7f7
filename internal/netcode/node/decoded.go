package node

import (
	"bytes"
	"slices"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// Decoded keeps what one match's clients decoded lately, since many of them get the same. The zero value is ready.
type Decoded struct {
	// Clients that acknowledged the same base get the same body, which needs decoding only once.
	bodies [4][8]decodedBody
	// rows has each entity's latest.
	rows [][4][]int32
}

// decodedBody is one snapshot as encoded against one base.
type decodedBody struct {
	number, baseAge int32
	bytes           []byte
	state           *game.State
}

func (d *Decoded) place(number, baseAge int32) *decodedBody {
	return &d.bodies[uint(number)%uint(len(d.bodies))][uint(baseAge)%uint(len(d.bodies[0]))]
}

// Find returns the state that a body was decoded to, or nil. The caller must not change or keep it.
func (d *Decoded) Find(number, baseAge int32, body []byte) *game.State {
	if known := d.place(number, baseAge); known.number == number && known.baseAge == baseAge && bytes.Equal(known.bytes, body) {
		return known.state
	}
	return nil
}

// Keep takes a copy of a body and of its state.
func (d *Decoded) Keep(w *world.World, number, baseAge int32, body []byte, s *game.State) {
	known := d.place(number, baseAge)
	if known.state == nil {
		known.state = w.NewState()
	}
	known.number, known.baseAge, known.bytes = number, baseAge, append(known.bytes[:0], body...)
	world.Copy(known.state, s)
}

// Share returns a copy of an entity's row in a snapshot, which nobody may change.
// Clients that decoded the same row get the same copy, so that a crowd's rows stay in the processor's cache.
func (d *Decoded) Share(entity, number int32, row []int32) []int32 {
	for int(entity) >= len(d.rows) {
		d.rows = append(d.rows, [4][]int32{})
	}
	latest := &d.rows[entity]
	known := &latest[uint(number)%uint(len(latest))]
	if !slices.Equal(*known, row) {
		*known = slices.Clone(row)
	}
	return *known
}
