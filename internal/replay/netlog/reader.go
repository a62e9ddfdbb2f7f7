package netlog

import (
	"io"
	"math"

	"github.com/netlab/netlab/lab/game"
)

// Reader reads a log a tick at a time, and holds one block.
type Reader struct {
	Header Header
	// Cut is set when Next returns io.EOF for a log that stops before its end, as after a crash.
	// One that stops before any tick gives an error.
	Cut bool

	blocks  blockReader
	codec   *codec
	hashes  []byte
	entries cursor
	entry   Entry
	err     error
}

// NewReader reads and checks a log's header. The games add to the built-in ones.
func NewReader(from io.Reader, games ...game.Definition) (*Reader, error) {
	r := &Reader{blocks: blockReader{from: from}}
	if err := r.blocks.open(); err != nil {
		return nil, err
	}
	kind, text, err := r.blocks.read(maxHeaderBytes)
	if err != nil {
		return nil, err
	}
	if kind != kindHeader {
		return nil, r.blocks.damaged("is not a header")
	}
	var sim *Sim
	r.Header, sim, err = parseHeader(text, games)
	if err != nil {
		return nil, err
	}
	r.codec, r.Header.Connections = newCodec(sim), r.blocks.format == formatWithConnections
	return r, nil
}

// Next returns the next tick, from 1, or io.EOF after the last. The entry, with
// its moves, inputs and patch, is valid until the next call.
func (r *Reader) Next() (*Entry, error) {
	if r.err == nil && len(r.hashes) == 0 {
		r.err = r.nextBlock()
	}
	if r.err != nil {
		return nil, r.err
	}
	e := &r.entry
	e.Number++
	e.Hash, r.hashes = order.Uint64(r.hashes), r.hashes[hashBytes:]
	r.codec.decode(&r.entries, e)
	if r.Header.Connections {
		r.codec.decodeConnections(&r.entries, e)
	}
	if r.entries.bad || len(r.hashes) == 0 && len(r.entries.bytes) > 0 || e.Number == math.MaxInt32 {
		r.err = r.blocks.damaged("has a malformed tick")
		return nil, r.err
	}
	return e, nil
}

func (r *Reader) nextBlock() error {
	kind, data, err := r.blocks.read(maxBlockBytes)
	switch {
	case err == errCut && r.entry.Number > 0:
		r.Cut = true
		return io.EOF
	case err != nil:
		return err
	case kind == kindEnd:
		if r.blocks.fill(1) == nil {
			return r.blocks.damaged("ends the log, yet more follows")
		}
		return io.EOF
	}
	r.entries = cursor{bytes: data}
	size := r.entries.below(blockTicks+1) * hashBytes
	if kind != kindTicks || size == 0 || size > len(r.entries.bytes) {
		return r.blocks.damaged("holds no ticks")
	}
	r.hashes, r.entries.bytes = r.entries.bytes[:size], r.entries.bytes[size:]
	return nil
}
