package netlog

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

const (
	// A block is written at either of these, which bound both memory and what a crash loses.
	blockTicks = 256
	blockBytes = 1 << 20
	// keyframeTicks is how often a whole state is stored, for a build that cannot simulate it again.
	keyframeTicks = 600
	hashBytes     = 8
)

// Writer writes a log as its match goes.
//
// It simulates each tick again beside the machine, and stores any cells in which the two part. So
// a log gives the machine's very state even where the inputs do not, and a sound one pays nothing for it.
type Writer struct {
	blocks *blockWriter
	codec  *codec
	beside *Sim
	tick   world.Tick
	patch  []Cell
	// absent has who is not connected, and is nil in a log without connections. changes wait for the next tick.
	absent  []bool
	changes []Connection

	hashes, entries, block []byte
}

// NewWriter starts a log. The caller closes to, after [Writer.Close].
func NewWriter(to io.Writer, h Header) (*Writer, error) {
	sim, err := NewSim(h)
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(storedHeader{h.Game.Name, h, describe(sim.World)})
	if err != nil {
		return nil, err
	}
	w, format := &Writer{codec: newCodec(sim), beside: sim}, uint16(plainFormat)
	if h.Connections {
		w.absent, format = make([]bool, len(h.Players)), formatWithConnections
	}
	w.blocks = newBlockWriter(to, format)
	return w, w.blocks.write(kindHeader, text)
}

// Connected says whether a player is connected from the next tick on. The header must have Connections.
func (w *Writer) Connected(player int, connected bool) {
	if w.absent[player] == connected {
		w.absent[player], w.changes = !connected, append(w.changes, Connection{player, connected})
	}
}

// Write adds the next tick, from 1, with the state after it. It neither changes nor keeps them.
func (w *Writer) Write(t *world.Tick, after *game.State) error {
	if t.Number != w.tick.Number+1 {
		panic(fmt.Sprintf("netlog: tick %d follows tick %d", t.Number, w.tick.Number))
	}
	w.tick.Number, w.tick.Moves = t.Number, append(w.tick.Moves[:0], t.Moves...)
	if err := w.beside.Run(&w.tick); err != nil {
		return err
	}
	w.patch = w.patch[:0]
	simulated, keyframe := w.beside.State.Cells(), t.Number%keyframeTicks == 0
	for i, value := range after.Cells() {
		if keyframe || value != simulated[i] {
			w.patch, simulated[i] = append(w.patch, Cell{int32(i), value}), value
		}
	}
	w.hashes = order.AppendUint64(w.hashes, w.beside.Hash())
	w.entries = w.codec.encode(w.entries, t, w.patch)
	if w.absent != nil {
		w.entries, w.changes = encodeConnections(w.entries, w.changes), w.changes[:0]
	}
	if len(w.hashes) == blockTicks*hashBytes || len(w.entries) >= blockBytes {
		return w.flush()
	}
	return nil
}

// flush keeps the hashes apart from the entries, which compress well without them.
func (w *Writer) flush() error {
	if len(w.hashes) == 0 {
		return nil
	}
	w.block = binary.AppendUvarint(w.block[:0], uint64(len(w.hashes)/hashBytes))
	w.block = append(append(w.block, w.hashes...), w.entries...)
	w.hashes, w.entries = w.hashes[:0], w.entries[:0]
	return w.blocks.write(kindTicks, w.block)
}

// Close ends the log. Without it the log reads as cut short.
func (w *Writer) Close() error {
	if err := w.flush(); err != nil {
		return err
	}
	return w.blocks.write(kindEnd, nil)
}
