package wire

import (
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/internal/world"
)

// Snapshot is what the server sends a client.
//
//	8 bits   kind
//	28 bits  Number
//	28 bits  Acked
//	         Body, from the next whole byte
type Snapshot struct {
	// Number counts snapshots from 1. Both ends know the rates, so it gives the tick.
	Number int32
	// Acked is the last of the client's inputs that the state includes.
	Acked world.InputNumber
	// Body is the encoded state.
	Body []byte
}

// SnapshotTick returns the first tick at or after a snapshot's time.
func SnapshotTick(number int32, snapshotRate, tickRate int) game.Tick {
	return game.Tick((int64(number)*int64(tickRate) + int64(snapshotRate) - 1) / int64(snapshotRate))
}

// EncodeSnapshot returns the server's message.
func (c *Codec) EncodeSnapshot(m *Snapshot) []byte {
	w := c.begin(kindSnapshot)
	w.bits(uint32(m.Number), counterBits)
	w.bits(uint32(m.Acked), counterBits)
	w.bytes = append(w.finish(), m.Body...)
	return w.bytes
}

// DecodeSnapshot reads the server's message. Its Body is part of message.
func DecodeSnapshot(message []byte) (Snapshot, error) {
	r := open(message, kindSnapshot)
	m := Snapshot{Number: int32(r.bits(counterBits)), Acked: world.InputNumber(r.bits(counterBits))}
	m.Body = r.rest()
	return m, r.err()
}
