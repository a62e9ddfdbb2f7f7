package server

import (
	"slices"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// turnServer merges the peers' messages. On each tick of its own clock it sends each peer one packet, with all
// of the others' inputs that the peer has not acknowledged. It runs no game and waits for nobody, so one
// player's outage holds back no other's inputs. The price is that an input waits here for up to a tick.
type turnServer struct {
	relay    // for the peers' notices, which do not wait for a turn
	codec    *wire.Codec
	reliable bool // the transport delivers what was sent, so it need not be sent again

	inputs []*world.Inputs
	// heard has each player's newest input here, with no gap before it.
	heard []world.InputNumber
	// acked has, for each receiver, the newest of each player's inputs that need not be sent to it.
	acked [][]world.InputNumber

	number   int32
	turn     wire.Turn
	turnAt   node.Time // when the next is due
	incoming wire.Peer
}

func newTurnServer(c Config) *turnServer {
	w := c.Machine.World
	s := &turnServer{relay: relay{Machine: c.Machine}, codec: wire.NewCodec(w), reliable: c.Variant.Transport.ReliableInputs()}
	s.turn.Parts = make([]wire.Part, w.Players)
	for player := range w.Players {
		s.inputs = append(s.inputs, w.NewInputs(c.Variant.PeerMemory(w.Players)))
		s.heard = append(s.heard, world.InputNumber(c.Variant.FirstDelayOf(player)))
	}
	for range w.Players {
		s.acked = append(s.acked, slices.Clone(s.heard))
	}
	return s
}

func (s *turnServer) Receive(message *node.Message) {
	if wire.DroppedBy(message.Bytes) != 0 {
		s.relay.Receive(message)
		return
	}
	m := &s.incoming
	if err := s.codec.DecodePeer(message.Bytes, m, s.heard, s); err != nil {
		panic(err)
	}
	for player, acked := range s.acked[m.Player] {
		s.acked[m.Player][player] = max(acked, m.Heard)
	}
	// Peers time each other and compare checksums as they do through a relay, so pass on what they need for that.
	report := s.turn.Parts[m.Player].AddReport()
	report.Peer, *m = *m, report.Peer // swapped, so that no two share their echoes
	report.Held = s.turnAt.Sub(message.Arrival)
}

func (s *turnServer) TakeInput(player int, number world.InputNumber, in game.Input, _ world.Moment) {
	if number == s.heard[player]+1 {
		s.inputs[player].Put(number, in, 0)
		s.heard[player] = number
	}
}

func (s *turnServer) Frame(node.Time) {
	s.number++
	for to, acked := range s.acked {
		if s.dropped.Has(to) {
			continue
		}
		s.turn.Heard = s.heard[to]
		for player, heard := range s.heard {
			s.turn.Parts[player].Run = wire.Run{First: acked[player] + 1, Last: heard}
		}
		s.Host.Send(to, s.codec.EncodeTurn(&s.turn, to, s.inputs), node.Label{Turn: s.number})
		if s.reliable {
			copy(acked, s.heard)
		}
	}
	for player := range s.turn.Parts {
		part := &s.turn.Parts[player]
		part.Reports = part.Reports[:0]
	}
	s.turnAt = node.TimeOf(int64(s.number), s.World.TickRate)
}
