package server

import (
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// snapshots keeps the states that were sent lately, as bases for deltas.
type snapshots struct {
	sent int32
	// bases is a ring by number. It is empty when deltas are off.
	bases []*game.State
	// bodies has the newest snapshot as encoded against the base of each age; age 0
	// is the whole state. Clients that acknowledged the same one share a body.
	bodies []body
	// held has what each player last held, if clients predict each other. others is scratch.
	held, others []game.Input
}

type body struct {
	number int32
	bytes  []byte
}

func newSnapshots(v plan.Variant) snapshots {
	if !v.Delta {
		return snapshots{bodies: make([]body, 1)}
	}
	window := v.DeltaWindow()
	return snapshots{bases: make([]*game.State, window), bodies: make([]body, window)}
}

func (s *snapshots) base(number int32) **game.State { return &s.bases[int(number)%len(s.bases)] }

// baseAge returns how far back a client's base is. One that has acknowledged nothing, or nothing lately, gets 0: the whole state.
func (s *snapshots) baseAge(acked int32) int32 {
	if age := s.sent - acked; acked > 0 && int(age) < len(s.bases) {
		return age
	}
	return 0
}

// noteHeld takes a tick's moves. A rejected one did nothing, so it holds nothing.
func (s *snapshots) noteHeld(w *world.World, moves []world.Move) {
	for len(s.held) < w.Players {
		s.held = append(s.held, w.NewInput())
	}
	for _, m := range moves {
		w.Guess(s.held[m.Player], m.Input)
		if m.Rejected {
			clear(s.held[m.Player])
		}
	}
}

// sendSnapshots sends every client the state, if a snapshot is due.
func (a *authority) sendSnapshots() {
	s := &a.snapshots
	if a.settings.PredictAll {
		s.noteHeld(a.World, a.tick.Moves)
	}
	if a.tick.Number < wire.SnapshotTick(s.sent+1, a.settings.SnapshotRate, a.settings.TickRate) {
		return
	}
	s.sent++
	a.codec.CheckState(a.state)
	if a.packer != nil {
		a.packer.take(a.state)
	}
	for player := range a.seats {
		seat := &a.seats[player]
		if !seat.session.Open() {
			continue
		}
		m := wire.Snapshot{Number: s.sent, Acked: max(0, seat.queue.done)}
		if a.timeLost != nil {
			m.TimeLost = a.timeLost()
		}
		if seat.buffer != nil {
			m.Surplus = seat.buffer.surplus
		}
		if s.held != nil {
			s.others = append(append(s.others[:0], s.held[:player]...), s.held[player+1:]...)
			m.Held = s.others
		}
		if a.packer != nil {
			m.Body = a.packer.pack(player, seat.interest, len(a.codec.EncodeSnapshot(&m)))
		} else {
			m.BaseAge = s.baseAge(seat.snapshot)
			m.Body = a.body(m.BaseAge)
		}
		a.Host.Send(player, a.codec.EncodeSnapshot(&m), node.Label{Snapshot: s.sent})
	}
	if len(s.bases) > 0 {
		kept := s.base(s.sent)
		if *kept == nil {
			*kept = a.World.NewState()
		}
		world.Copy(*kept, a.state)
	}
}

func (a *authority) body(baseAge int32) []byte {
	s := &a.snapshots
	b := &s.bodies[baseAge]
	switch {
	case b.number == s.sent:
	case baseAge == 0:
		b.bytes = a.codec.AppendState(b.bytes[:0], a.state)
	default:
		b.bytes = a.codec.AppendDelta(b.bytes[:0], *s.base(s.sent - baseAge), a.state)
	}
	b.number = s.sent
	return b.bytes
}
