package wire

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// Snapshot is what the server sends a client.
//
//	8 bits   kind
//	28 bits  Number
//	28 bits  Acked
//	38 bits  TimeLost in microseconds, in a kind of its own that is sent only once there is any
//	count    BaseAge
//	offset   Surplus, in quarters of a millisecond, rounded down so that a small shortfall shows
//	         for each of Held: the changes from nothing pressed
//	         Body, from the next whole byte
type Snapshot struct {
	// Number counts snapshots from 1. Both ends know the rates, so it gives the tick.
	Number int32
	// Acked is the last of the client's inputs that the state includes.
	Acked world.InputNumber
	// TimeLost is how far the server's ticks have fallen behind its real clock.
	TimeLost time.Duration
	// BaseAge is how many snapshots back the base of the delta is, or 0 for a whole state.
	BaseAge int32
	// Surplus is how much earlier the client's inputs arrive than a buffering server wants.
	Surplus time.Duration
	// Held has what each other player last held, for a client that predicts them. Both ends know how many there are.
	Held []game.Input
	// Body is the encoded state or delta.
	Body []byte
}

const (
	surplusStep = 250 * time.Microsecond
	// microsecondBits holds what is left of a time after its whole milliseconds.
	microsecondBits = 10
)

// SnapshotTick returns the first tick at or after a snapshot's time.
func SnapshotTick(number int32, snapshotRate, tickRate int) game.Tick {
	return game.Tick((int64(number)*int64(tickRate) + int64(snapshotRate) - 1) / int64(snapshotRate))
}

// EncodeSnapshot returns the server's message.
func (c *Codec) EncodeSnapshot(m *Snapshot) []byte {
	kind := byte(kindSnapshot)
	if m.TimeLost > 0 {
		kind = kindLateSnapshot
	}
	w := c.begin(kind)
	w.bits(uint32(m.Number), counterBits)
	w.bits(uint32(m.Acked), counterBits)
	if kind == kindLateSnapshot {
		w.bits(uint32(m.TimeLost.Milliseconds()), counterBits)
		w.bits(uint32(m.TimeLost.Microseconds()%1000), microsecondBits)
	}
	w.count(uint32(m.BaseAge))
	steps := m.Surplus / surplusStep
	if m.Surplus%surplusStep < 0 {
		steps--
	}
	w.offset(int32(steps))
	clear(c.input)
	for _, in := range m.Held {
		w.changes(c.inputFields, c.input, in)
	}
	w.bytes = append(w.finish(), m.Body...)
	return w.bytes
}

// DecodeSnapshot reads the server's message into m, whose Body is then part of it. The caller gives Held its room.
func (c *Codec) DecodeSnapshot(message []byte, m *Snapshot) error {
	r := c.openSnapshot(message)
	m.Number, m.Acked = int32(r.bits(counterBits)), world.InputNumber(r.bits(counterBits))
	m.TimeLost = 0
	if isLateSnapshot(message) {
		m.TimeLost = time.Duration(r.bits(counterBits)) * time.Millisecond
		m.TimeLost += time.Duration(r.bits(microsecondBits)) * time.Microsecond
	}
	m.BaseAge, m.Surplus = int32(r.count()), time.Duration(r.offset())*surplusStep
	for _, in := range m.Held {
		clear(in)
		r.changes(c.inputFields, in)
	}
	m.Body = message[min(r.size, (r.at+7)/8):]
	return r.err()
}

func isLateSnapshot(message []byte) bool { return len(message) > 0 && message[0] == kindLateSnapshot }

func (c *Codec) openSnapshot(message []byte) *reader {
	if isLateSnapshot(message) {
		return c.open(message, kindLateSnapshot)
	}
	return c.open(message, kindSnapshot)
}
