// Package node is the interface between a netcode and the simulated machine that runs it.
//
// A netcode is a state machine. Time and bytes go in; bytes, a picture and
// events come out. It has no socket, no goroutine, and no view of the link, of
// another machine's clock or of the true state.
package node

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// Time is an instant on a machine's own clock, in nanoseconds since its first frame.
type Time int64

// Sub returns the span from u to t.
func (t Time) Sub(u Time) time.Duration { return time.Duration(t - u) }

// Node is the program on a machine. On each frame the machine calls Receive for
// every message that has arrived, in order, and then Frame.
type Node interface {
	// Receive takes a message, which is valid during the call only.
	Receive(m *Message)
	// Frame runs the ticks that are due, sends, and draws.
	Frame(now Time)
}

// Player is a node with a screen.
type Player interface {
	Node
	// Picture returns what the last frame drew. It holds until the next Receive or Frame.
	Picture() *Picture
}

// Visitor is a player that can come late and go early. Its machine calls each method at most once, and nothing after Leave.
type Visitor interface {
	Player
	// Join starts to dial, on a player that was built to join late.
	Join()
	// Leave tells the others that the player goes for good.
	Leave()
}

// Message is what one machine sent another. Players are machines 0 and up; the server is the next.
type Message struct {
	From int
	// Arrival is when its last byte came, as a socket's time stamp would have it.
	Arrival Time
	Bytes   []byte
	// Label is for a relay to pass on. No netcode reads it.
	Label *Label
}

// Label tells the observer what a message carries. It costs no bytes on the wire.
type Label struct {
	// Snapshot is a snapshot's number, from 1; it is 0 on inputs.
	Snapshot int32
	// Turn is the number of a turn server's message, from 1. It has inputs of many players, so Player, First and Last are 0.
	Turn int32
	// Player, First and Last say whose inputs these are, and which.
	Player      int32
	First, Last world.InputNumber
	// Posted is when the message left the machine that made it. That machine's host sets it.
	Posted link.Time
	// Held is nil over plain UDP, which holds nothing back.
	Held *Held
	// Fragment marks a packet that is part of a longer message. A program's message may start with any byte, so none can tell.
	Fragment bool
	// Control marks a message that opens or ends a connection.
	Control bool
	Form    Form
}

// Form is how a user's program wrote a message. It is 0 for a built-in netcode's.
type Form uint8

// The forms.
const (
	Text Form = iota + 1
	Data
)

// Held is how long a transport kept a message back on one link.
type Held struct {
	// Congested is before it was first sent, and Blocked from then until a lost packet was sent again.
	Congested, Blocked time.Duration
	// Earlier is the same for the link that took the message to a relay.
	Earlier *Held
}

// Host is a machine as its node sees it.
type Host interface {
	// Send copies a message and sends it to a machine.
	Send(to int, message []byte, label Label)
	// Sample reads what the player is pressing, as the input with a number. It is valid until the next call.
	// If it fires, view is what the screen showed when the player aimed.
	Sample(number world.InputNumber) (in game.Input, view world.Moment)
}

// Events is what a node tells the observer. Nothing comes back.
type Events interface {
	// Ticked says that a due tick ran.
	Ticked()
	// Waiting says that a frame ended with a due tick that could not run for want of some player's input of this number.
	Waiting(input world.InputNumber)
	// Stalled says that a due tick is lost for good: it still lacked that input when its time was up.
	Stalled()
	// Yielded says that a due tick was given up to let other peers catch up.
	Yielded()
	// Unconfirmed gives, each tick, the inputs held for replay and the local tick less the confirmed one.
	Unconfirmed(pending, lag int)
	// Repredicted gives the own avatar before and after a snapshot or rollback.
	Repredicted(before, after world.Point)
	// RolledBack gives the ticks that one rollback simulated again.
	RolledBack(depth int)
	// Interpolating gives, at each snapshot, the interpolation delay in use.
	Interpolating(delay time.Duration)
	// Buffered gives, each tick, how many of a player's inputs wait at the server.
	Buffered(player, depth int)
	// Confirmed gives a tick that is final, the state after it, and that state's hash.
	Confirmed(t *world.Tick, s *game.State, hash uint64)
	// Disagreed says that another peer's checksum of a confirmed tick is not this one's.
	Disagreed(with int, at game.Tick)
	// Connection says that a player's connection to the match is now Dialling, Running or Dropped, as this machine sees it.
	// Several machines may say the same. A peer that has lost all the others names itself, and not them.
	Connection(player int, stage Stage)
}

// Machine is what a node is built from.
type Machine struct {
	ID     int
	Host   Host
	Events Events
	World  *world.World
	// FrameSpan is the time from one frame to the next.
	FrameSpan time.Duration
	// Entropy is a number that no other machine has, as the time of day would be.
	Entropy uint64
	// Decoded, if set, is shared by the clients of a match. It saves them work, and tells them nothing.
	Decoded *Decoded
}

// InputMemory returns how many unacknowledged inputs a client and its server
// keep at least: ten seconds' worth. Older ones are lost.
func InputMemory(tickRate int) int { return 10 * tickRate }
