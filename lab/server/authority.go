package server

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// authority runs the one true simulation, a tick on each of its frames.
type authority struct {
	node.Machine
	settings  plan.Variant
	codec     *wire.Codec
	validator game.Validator // nil accepts every input
	hasher    world.Hasher
	timeLost  func() time.Duration

	state     *game.State
	past      *world.Past
	tick      world.Tick
	seats     []seat
	snapshots snapshots
	packer    *packer // nil if every snapshot holds every entity
}

// seat is what the server knows of one client.
type seat struct {
	session session
	queue   queue
	buffer  *buffer // nil if inputs run as they arrive
	// snapshot is the newest that the client has acknowledged.
	snapshot int32
	interest *interest // nil without a packer
}

func newAuthority(c Config) *authority {
	w := c.Machine.World
	a := &authority{Machine: c.Machine, settings: c.Variant, codec: wire.NewCodec(w), state: w.Start(), seats: make([]seat, w.Players)}
	a.codec.EntitySize, a.timeLost = c.Variant.EntitySize, c.TimeLost
	a.past, a.snapshots = w.NewPast(c.Variant.MaxRewind), newSnapshots(c.Variant)
	if c.Variant.ValidateInputs {
		a.validator, _ = w.Game.(game.Validator)
	}
	if c.Variant.Selective() {
		a.packer = newPacker(w, a.codec, &a.settings, &a.snapshots)
	}
	for i := range a.seats {
		a.clearSeat(i)
		if a.packer != nil {
			a.seats[i].interest = a.packer.newInterest(i)
		}
	}
	for _, player := range c.JoinLate {
		a.drop(player)
	}
	return a
}

// clearSeat forgets all that the server knew of a client.
func (a *authority) clearSeat(player int) {
	s := &a.seats[player]
	*s = seat{queue: newQueue(a.World)}
	s.session.Timeout = a.settings.Timeout
	if a.settings.Buffered {
		s.buffer = newBuffer(a.World, &a.settings, &s.queue)
	}
}

// acknowledge takes the client's word that it has a snapshot.
func (s *seat) acknowledge(snapshot int32) {
	s.snapshot = max(s.snapshot, snapshot)
	if s.interest != nil {
		s.interest.acknowledge(snapshot)
	}
}

func (a *authority) Receive(m *node.Message) {
	if wire.IsControl(m.Bytes) {
		a.control(m)
		return
	}
	s := &a.seats[m.From]
	if !s.session.Open() { // the client has yet to learn that
		a.tell(m.From, wire.Goodbye)
		return
	}
	header, err := a.codec.DecodeInputs(m.Bytes, m.From, max(s.queue.source, s.session.lastInputBefore), &s.queue)
	if err != nil {
		panic(err)
	}
	if header.Last <= s.session.lastInputBefore { // a straggler from an earlier session
		return
	}
	s.session.Heard(m.Arrival)
	s.acknowledge(header.Snapshot)
	if s.buffer != nil {
		s.buffer.arrived(header, m.Arrival, a.tick.Number)
	}
}

func (a *authority) Frame(now node.Time) {
	if now == 0 { // tick 0 is the starting state
		return
	}
	a.dropSilent(now)
	a.tick.Number++
	a.tick.Moves = a.tick.Moves[:0]
	for player := range a.seats {
		a.takeInputs(player)
	}
	a.World.Run(a.state, &a.tick, a.past)
	a.Events.Confirmed(&a.tick, a.state, a.hasher.Hash(a.state))
	a.sendSnapshots()
}

// takeInputs puts into the tick those of a player's inputs that it is to run.
func (a *authority) takeInputs(player int) {
	s, first := &a.seats[player], len(a.tick.Moves)
	switch {
	case s.buffer == nil:
		a.tick.Moves = s.queue.takeAll(a.tick.Moves)
	case s.queue.newest > 0:
		a.tick.Moves = s.buffer.takeOne(a.tick.Moves)
		a.Events.Buffered(player, s.queue.waiting())
	}
	for i := first; i < len(a.tick.Moves); i++ {
		m := &a.tick.Moves[i]
		m.Player = player
		m.Rejected = a.validator != nil && !a.validator.Legal(m.Input)
		if m.Source == m.Number {
			m.View = a.past.Limit(m.View, a.tick.Number)
		}
	}
}
