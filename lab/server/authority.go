package server

import (
	"github.com/netlab/netlab/internal/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/internal/node"
	"github.com/netlab/netlab/lab/internal/wire"
	"github.com/netlab/netlab/lab/internal/world"
)

// authority runs the one true simulation, a tick on each of its frames.
type authority struct {
	node.Machine
	settings  plan.Variant
	codec     *wire.Codec
	validator game.Validator // nil accepts every input
	hasher    world.Hasher

	state     *game.State
	past      *world.Past
	tick      world.Tick
	seats     []seat
	snapshots snapshots
}

// seat is what the server knows of one client.
type seat struct {
	inputs *world.Inputs
	// newest is the highest input that has arrived, and done the highest that a tick has dealt with.
	newest, done world.InputNumber
	// source is the highest that has been run or guessed from. Those up to it are of no more use.
	source world.InputNumber
	// snapshot is the newest that the client has acknowledged.
	snapshot int32
	buffer   buffer
}

func newAuthority(c Config) *authority {
	w := c.Machine.World
	a := &authority{Machine: c.Machine, settings: c.Variant, codec: wire.NewCodec(w), state: w.Start(), seats: make([]seat, w.Players)}
	a.past, a.snapshots = w.NewPast(c.Variant.MaxRewind), newSnapshots(c.Variant)
	if c.Variant.ValidateInputs {
		a.validator, _ = w.Game.(game.Validator)
	}
	for i := range a.seats {
		a.seats[i].inputs = w.NewInputs(node.InputMemory(w.TickRate))
	}
	return a
}

func (a *authority) Receive(m *node.Message) {
	s := &a.seats[m.From]
	header, err := a.codec.DecodeInputs(m.Bytes, m.From, s.source, a)
	if err != nil {
		panic(err)
	}
	s.snapshot = max(s.snapshot, header.Snapshot)
	if a.settings.Buffered {
		a.timeArrival(s, header.Last, m.Arrival)
	}
}

func (a *authority) TakeInput(player int, number world.InputNumber, in game.Input, view world.Moment) {
	s := &a.seats[player]
	if s.inputs.Has(number) || number <= s.newest-s.inputs.Capacity() {
		return
	}
	s.inputs.Put(number, in, view)
	s.newest = max(s.newest, number)
}

func (a *authority) Frame(now node.Time) {
	if now == 0 { // tick 0 is the starting state
		return
	}
	a.tick.Number++
	a.tick.Moves = a.tick.Moves[:0]
	for player := range a.seats {
		if a.settings.Buffered {
			a.takeBuffered(player)
		} else {
			a.takeArrived(player)
		}
	}
	a.World.Run(a.state, &a.tick, a.past)
	a.Events.Confirmed(&a.tick, a.state, a.hasher.Hash(a.state))
	a.sendSnapshots()
}

// takeArrived puts all of a player's waiting inputs into the tick. It does not wait for
// one that is missing, which is then too late: it would run out of order.
func (a *authority) takeArrived(player int) {
	s := &a.seats[player]
	for n := max(s.done, s.newest-s.inputs.Capacity()) + 1; n <= s.newest; n++ {
		if s.inputs.Has(n) {
			a.addInput(player, n)
		}
	}
	s.done, s.source = s.newest, s.newest
}

func (a *authority) addInput(player int, n world.InputNumber) {
	inputs := a.seats[player].inputs
	a.addMove(world.Move{Player: player, Number: n, Source: n, Input: inputs.At(n), View: a.past.Limit(inputs.View(n), a.tick.Number)})
}

func (a *authority) addMove(m world.Move) {
	m.Rejected = a.validator != nil && !a.validator.Legal(m.Input)
	a.tick.Moves = append(a.tick.Moves, m)
}
