package world

import (
	"encoding/binary"

	"github.com/cespare/xxhash/v2"

	"github.com/netlab/netlab/lab/game"
)

// Hasher hashes states, alike on every processor. The zero value is ready.
type Hasher struct{ bytes []byte }

// Hash returns the hash of a state.
func (h *Hasher) Hash(s *game.State) uint64 {
	cells := s.Cells()
	if len(h.bytes) != 4*len(cells) {
		h.bytes = make([]byte, 4*len(cells))
	}
	for i, cell := range cells {
		binary.LittleEndian.PutUint32(h.bytes[4*i:], uint32(cell))
	}
	return xxhash.Sum64(h.bytes)
}

// Chain extends the hash of a history by the hash of its next state.
func Chain(history, state uint64) uint64 {
	mixed := game.NewRand(history, state)
	return mixed.Uint64()
}
