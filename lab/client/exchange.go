package client

import (
	"math"
	"time"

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

// never is later than any input, and leaves room to add a window to it.
const never world.InputNumber = math.MaxInt32 / 2

// slowest returns the newest input that is here from every other player who still has inputs to come.
func (p *peer) slowest() world.InputNumber {
	return lowestBut(wire.Seat(p.ID)|p.drops.agreed, p.exchange.heard)
}

func lowestBut(left wire.Seats, numbers []world.InputNumber) world.InputNumber {
	lowest := never
	for i, n := range numbers {
		if !left.Has(i) {
			lowest = min(lowest, n)
		}
	}
	return lowest
}

func (p *peer) Receive(message *node.Message) {
	switch {
	case p.drops.out:
	case wire.DroppedBy(message.Bytes) != 0:
		p.readNotice(message)
	case p.settings.Merged:
		p.readTurn(message)
	default:
		p.readPeer(message)
	}
}

func (p *peer) readPeer(message *node.Message) {
	e := &p.exchange
	m := &e.incoming
	if err := e.codec.DecodePeer(message.Bytes, m, e.heard, p); err != nil {
		panic(err)
	}
	e.acked[m.Player] = max(e.acked[m.Player], m.Heard)
	p.readReport(m, message.Arrival, 0)
}

// readReport takes all of a peer's message but its inputs. A turn server may have held it for a while.
func (p *peer) readReport(m *wire.Peer, arrival node.Time, held time.Duration) {
	if !p.drops.remains(m.Player) {
		return
	}
	p.drops.silences.heard(m.Player, arrival)
	// The wait at the server differs each way, so it would spoil half a round trip as a measure of one way.
	p.readTiming(m, arrival-node.Time(held))
	p.checksums.heard(m)
}

func (p *peer) TakeInput(player int, number world.InputNumber, in game.Input, _ world.Moment) {
	if p.drops.remains(player) {
		p.take(player, number, in)
	}
}

// take keeps another player's input, if it is their next.
func (p *peer) take(player int, number world.InputNumber, in game.Input) {
	if e := &p.exchange; number == e.heard[player]+1 {
		p.simulation.onInput(player, number, in)
		e.inputs[player].Put(number, in, 0)
		e.heard[player] = number
	}
}

func (p *peer) send(now node.Time) {
	p.sendNotice()
	if p.drops.alone() {
		return
	}
	e := &p.exchange
	m := &e.outgoing
	m.Player = p.ID
	p.stamp(m, now)
	p.checksums.attach(m, now)
	if !p.settings.Direct {
		// One packet goes to all, so it must serve whoever is furthest behind.
		heard := p.slowest()
		acked := lowestBut(wire.Seat(p.ID), e.acked)
		m.Echoes = p.pings.echoInTurn(m.Echoes[:0], now)
		p.sendTo(p.World.Players, heard, acked)
	}
	for player := range e.heard {
		if p.settings.Direct && p.drops.remains(player) {
			m.Echoes = p.pings.echo(m.Echoes[:0], player, now)
			p.sendTo(player, e.heard[player], e.acked[player])
		}
		if p.settings.Transport.ReliableInputs() { // the transport delivers what was sent, so it need not be sent again
			e.acked[player] = max(e.acked[player], e.heard[p.ID])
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
