package wire

import (
	"encoding/binary"

	"github.com/netlab/netlab/internal/netcode/world"
)

// Notice tells the other peers whom the sender has dropped. One that names its own sender is a goodbye.
//
//	8 bits   kind
//	32 bits  Dropped
//	5 bits   Player
//	1 bit    Agreed
//	1 bit    Leaving
//	         for each of Dropped:
//	28 bits  First
//	         the run of their inputs
type Notice struct {
	Player  int
	Dropped Seats
	// Agreed says that the sender needs no answer. Leaving is a goodbye by choice, and not for want of a connection.
	Agreed, Leaving bool
	// Runs has a place for every player. For each of Dropped, it ends with the sender's last input of theirs,
	// and starts with the first that some other peer lacks.
	Runs []Run
}

// Seats is a set of peers.
type Seats uint32

// Seat returns the set of one player.
func Seat(player int) Seats { return 1 << player }

// Has reports whether a player is in the set.
func (s Seats) Has(player int) bool { return s&Seat(player) != 0 }

// DroppedBy returns whom a message drops, which is nobody unless it is a notice. A relay needs no more of it.
func DroppedBy(message []byte) Seats {
	if len(message) < 5 || message[0] != kindNotice {
		return 0
	}
	return Seats(binary.LittleEndian.Uint32(message[1:]))
}

// EncodeNotice returns a notice. inputs has every player's.
func (c *Codec) EncodeNotice(m *Notice, inputs []*world.Inputs) []byte {
	w := c.begin(kindNotice)
	w.bits(uint32(m.Dropped), 32)
	w.bits(uint32(m.Player), peerBits)
	w.flag(m.Agreed)
	w.flag(m.Leaving)
	for player, run := range m.Runs {
		if m.Dropped.Has(player) {
			w.bits(uint32(run.First), counterBits)
			c.writeRun(run, inputs[player], false)
		}
	}
	return w.finish()
}

// DecodeNotice reads a notice into m, which has a run for every player. It hands the sink each one's inputs after known[player].
func (c *Codec) DecodeNotice(message []byte, m *Notice, known []world.InputNumber, sink InputSink) error {
	r := c.open(message, kindNotice)
	m.Dropped, m.Player = Seats(r.bits(32)), int(r.bits(peerBits))
	m.Agreed, m.Leaving = r.flag(), r.flag()
	if m.Player >= len(m.Runs) || m.Dropped>>len(m.Runs) != 0 {
		return errMalformed
	}
	for player := range m.Runs {
		if m.Dropped.Has(player) {
			m.Runs[player] = c.readRun(r, world.InputNumber(r.bits(counterBits)), known[player], player, sink, false)
		}
	}
	return r.err()
}
