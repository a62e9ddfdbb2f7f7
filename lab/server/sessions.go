package server

import (
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/internal/netcode/world"
)

// session is a seat's latest connection. The zero value is that of a client who is there from the start.
type session struct {
	node.Connection
	number int32
	// Its inputs are those after lastInputBefore, and its snapshots those from firstSnapshot on.
	lastInputBefore world.InputNumber
	firstSnapshot   int32
}

// control takes a client's Dial or Goodbye.
func (a *authority) control(m *node.Message) {
	said, err := a.codec.DecodeControl(m.Bytes)
	if err != nil {
		panic(err)
	}
	s := &a.seats[m.From]
	switch {
	case said.Session < s.session.number: // it was overtaken
	case said.Verb == wire.Goodbye:
		s.session.number = said.Session
		a.drop(m.From)
	case said.Session > s.session.number:
		a.admit(m.From, said, m.Arrival)
		a.tell(m.From, wire.Welcome)
	case s.session.Open(): // the client has no Welcome yet, or is still loading
		s.session.Heard(m.Arrival)
		s.acknowledge(said.Snapshot)
		a.tell(m.From, wire.Welcome)
	default:
		a.tell(m.From, wire.Goodbye)
	}
}

// admit gives a client its seat afresh. It has then acknowledged no snapshot, so it gets the whole state.
func (a *authority) admit(player int, dial wire.Control, at node.Time) {
	s := &a.seats[player]
	// A buffer may have guessed past the client's last input, and no number may run twice.
	used := max(dial.Input, s.queue.done, s.session.lastInputBefore)
	a.clearSeat(player)
	if a.packer != nil {
		s.interest = newInterest(len(a.World.Entities), a.settings.DeltaWindow(), nil)
	}
	s.session.number, s.session.lastInputBefore, s.session.firstSnapshot = dial.Session, used, a.snapshots.sent+1
	s.session.Accept(at)
	a.Events.Connection(player, node.Running)
}

// drop ends a client's session. Its avatar stays in the world, and gets no more inputs.
func (a *authority) drop(player int) {
	a.seats[player].session.Drop()
	a.Events.Connection(player, node.Dropped)
}

func (a *authority) tell(player int, verb wire.Verb) {
	s := &a.seats[player].session
	m := wire.Control{Verb: verb, Session: s.number, Input: s.lastInputBefore, Snapshot: s.firstSnapshot}
	a.Host.Send(player, a.codec.EncodeControl(m), node.Label{Control: true})
}

// dropSilent gives up on each client that has been silent for the timeout.
func (a *authority) dropSilent(now node.Time) {
	for player := range a.seats {
		if a.seats[player].session.Expired(now) {
			a.drop(player)
			a.tell(player, wire.Goodbye)
		}
	}
}
