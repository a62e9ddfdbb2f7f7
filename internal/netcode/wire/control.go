package wire

import "github.com/netlab/netlab/internal/netcode/world"

// Verb says what a Control message does.
type Verb uint8

// The verbs. Each is a kind of message, well above those that carry the game.
const (
	// Dial asks the server to let a client in. The client repeats it until it can draw the game.
	Dial Verb = iota + 64
	// Welcome is the server's answer to each Dial.
	Welcome
	// Goodbye ends a session, from either end.
	Goodbye
)

// Control opens or ends a session between a client and its server.
//
//	8 bits   Verb
//	28 bits  Session
//	28 bits  Input
//	28 bits  Snapshot
type Control struct {
	Verb Verb
	// Session counts a client's connections, so that a late message of one does not upset the next.
	Session int32
	// Input is the last input number that earlier sessions have used, as far as the sender knows.
	Input world.InputNumber
	// Snapshot is, in a Dial, the newest that the client has of this session. In a Welcome it is the session's first.
	Snapshot int32
}

// IsControl reports whether a message is a Control.
func IsControl(message []byte) bool {
	return len(message) > 0 && Verb(message[0]) >= Dial && Verb(message[0]) <= Goodbye
}

// EncodeControl returns the message.
func (c *Codec) EncodeControl(m Control) []byte {
	w := c.begin(byte(m.Verb))
	w.bits(uint32(m.Session), counterBits)
	w.bits(uint32(m.Input), counterBits)
	w.bits(uint32(m.Snapshot), counterBits)
	return w.finish()
}

// DecodeControl reads the message.
func (c *Codec) DecodeControl(message []byte) (Control, error) {
	m := Control{Verb: Dial}
	if IsControl(message) {
		m.Verb = Verb(message[0])
	}
	r := c.open(message, byte(m.Verb))
	m.Session, m.Input = int32(r.bits(counterBits)), world.InputNumber(r.bits(counterBits))
	m.Snapshot = int32(r.bits(counterBits))
	return m, r.err()
}

// SnapshotNumber returns a snapshot's number, which tells a client whether it is of the present session.
func (c *Codec) SnapshotNumber(message []byte) int32 {
	return int32(c.openSnapshot(message).bits(counterBits))
}
