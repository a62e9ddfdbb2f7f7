package node

import (
	"bytes"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// Decoded keeps the bodies of snapshots that one match's clients decoded lately, with the states that came of them.
// Clients that acknowledged the same base get the same bytes, which need decoding only once. The zero value is ready.
type Decoded [4][8]decodedBody

// decodedBody is one snapshot as encoded against one base.
type decodedBody struct {
	number, baseAge int32
	bytes           []byte
	state           *game.State
}

func (d *Decoded) place(number, baseAge int32) *decodedBody {
	return &d[uint(number)%uint(len(d))][uint(baseAge)%uint(len(d[0]))]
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
