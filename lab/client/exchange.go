package client

import (
	"math"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// exchange gets every input to every peer. Each packet carries all of the
// sender's inputs that are not acknowledged, so the next one makes up for a loss.
type exchange struct {
	codec  *wire.Codec
	inputs []*world.Inputs
	// heard has each player's newest input here, with no gap before it.
	heard []world.InputNumber
	// acked has the newest of this peer's inputs that each player is known to have.
	acked              []world.InputNumber
	incoming, outgoing wire.Peer
	turn               wire.Turn
}

// newExchange counts the inputs within each player's first delay as heard and acknowledged: every peer knows that they are empty.
func newExchange(w *world.World, v *plan.Variant, self, memory int) exchange {
	e := exchange{codec: wire.NewCodec(w), turn: wire.Turn{Parts: make([]wire.Part, w.Players)}}
	for player := range w.Players {
		e.inputs = append(e.inputs, w.NewInputs(memory))
		e.heard = append(e.heard, world.InputNumber(v.FirstDelayOf(player)))
		e.acked = append(e.acked, world.InputNumber(v.FirstDelayOf(self)))
	}
	return e
}

// slowest returns the newest input that is here from every player but self.
func (e *exchange) slowest(self int) world.InputNumber { return lowestBut(self, e.heard) }

func lowestBut(self int, numbers []world.InputNumber) world.InputNumber {
	lowest := world.InputNumber(math.MaxInt32)
	for i, n := range numbers {
		if i != self {
			lowest = min(lowest, n)
		}
	}
	return lowest
}

func (p *peer) Receive(message *node.Message) {
	if p.settings.Merged {
		p.readTurn(message)
		return
	}
	e := &p.exchange
	m := &e.incoming
	if err := e.codec.DecodePeer(message.Bytes, m, e.heard, p); err != nil {
		panic(err)
	}
	e.acked[m.Player] = max(e.acked[m.Player], m.Heard)
	p.readTiming(m, message.Arrival)
	p.checksums.heard(m)
}

func (p *peer) TakeInput(player int, number world.InputNumber, in game.Input, _ world.Moment) {
	if e := &p.exchange; number == e.heard[player]+1 {
		p.simulation.onInput(player, number, in)
		e.inputs[player].Put(number, in, 0)
		e.heard[player] = number
	}
}

func (p *peer) send(now node.Time) {
	e := &p.exchange
	m := &e.outgoing
	m.Player = p.ID
	p.stamp(m, now)
	p.checksums.attach(m, now)
	if !p.settings.Direct {
		// One packet goes to all, so it must serve whoever is furthest behind.
		heard := e.slowest(p.ID)
		acked := lowestBut(p.ID, e.acked)
		m.Echoes = p.pings.echoInTurn(m.Echoes[:0], now)
		p.sendTo(p.World.Players, heard, acked)
	}
	for player := range e.heard {
		if p.settings.Direct && player != p.ID {
			m.Echoes = p.pings.echo(m.Echoes[:0], player, now)
			p.sendTo(player, e.heard[player], e.acked[player])
		}
		if p.settings.Transport.ReliableInputs() { // the transport delivers what was sent, so it need not be sent again
			e.acked[player] = e.heard[p.ID]
		}
	}
}

func (p *peer) sendTo(machine int, heard, acked world.InputNumber) {
	e := &p.exchange
	m := &e.outgoing
	p.reportLosses(m.Echoes)
	m.Heard, m.Run = heard, wire.Run{First: acked + 1, Last: e.heard[p.ID]}
	p.Host.Send(machine, e.codec.EncodePeer(m, e.inputs[p.ID]), node.Label{Player: int32(p.ID), First: m.First, Last: m.Last})
}
