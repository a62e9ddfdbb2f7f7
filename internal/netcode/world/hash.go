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
	out := h.bytes
	for ; len(cells) >= 2 && len(out) >= 8; cells, out = cells[2:], out[8:] { // in pairs, which is quicker
		binary.LittleEndian.PutUint64(out, uint64(uint32(cells[0]))|uint64(cells[1])<<32)
	}
	if len(cells) > 0 {
		binary.LittleEndian.PutUint32(out, uint32(cells[0]))
	}
	return xxhash.Sum64(h.bytes)
}

// Chain extends the hash of a history by the hash of its next state.
func Chain(history, state uint64) uint64 {
	mixed := game.NewRand(history, state)
	return mixed.Uint64()
}
