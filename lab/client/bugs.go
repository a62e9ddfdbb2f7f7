package client

import (
	"cmp"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// The classic mistakes. Each wraps a correct netcode and gets one step wrong,
// as a real client does. Nothing else is changed to bring on its symptom.

func plantClientBug(c *core) node.Player {
	switch c.settings.Bug {
	case plan.NoReplay:
		misreadAck(c, func() world.InputNumber { return c.newestDue() })
	case plan.DoubleApply: // < where ≤ was meant: the acknowledged input is kept too
		misreadAck(c, func() world.InputNumber { return max(0, c.acked-1) })
	case plan.NoTrim:
		misreadAck(c, func() world.InputNumber { return 0 })
	case plan.WaitForServer:
		misreadAck(c, func() world.InputNumber { return c.newestDue() })
		c.avatar = waitsForServer{c.avatar}
	case plan.VariableDT:
		v := &variableDT{core: c, avatar: c.avatar, spans: make([]time.Duration, c.inputs.Capacity())}
		c.avatar = v
		return v
	}
	return c
}

func plantPeerBug(p *peer) node.Player {
	switch p.settings.Bug {
	case plan.UnseededRandom:
		p.World.Reseed(p.Entropy)
	case plan.UnsortedInputs:
		u := &unsorted{Host: p.Host, simulation: p.simulation, peer: p}
		for _, inputs := range p.exchange.inputs {
			u.places = append(u.places, make([]int64, inputs.Capacity()))
		}
		p.Host, p.simulation, p.fill = u, u, u.fillByArrival
	}
	return p
}

// wrongAck is a client whose replay starts after the wrong input. What it sends is still right.
type wrongAck struct {
	avatar
	node.Events
	core *core
	// misread returns the input that it takes for the acknowledged one.
	misread func() world.InputNumber
}

func misreadAck(c *core, misread func() world.InputNumber) {
	w := &wrongAck{c.avatar, c.Events, c, misread}
	c.avatar, c.Events = w, w
}

func (w *wrongAck) onSnapshot(s *game.State) {
	acked := w.core.acked
	w.core.acked = w.misread()
	w.avatar.onSnapshot(s)
	w.core.acked = acked
}

// Unconfirmed counts the inputs that this client would replay.
func (w *wrongAck) Unconfirmed(_, lag int) {
	w.Events.Unconfirmed(int(min(w.core.newestDue()-w.misread(), w.core.inputs.Capacity())), lag)
}

// waitsForServer is a reconciled client that dares not move until the server agrees.
type waitsForServer struct{ avatar }

func (waitsForServer) onInput(world.InputNumber) {}

// It has predicted nothing, so a snapshot is no correction.
func (w waitsForServer) onSnapshot(s *game.State) {
	own, _ := w.avatar.shown()
	world.Copy(own, s)
}

func (w waitsForServer) shown() (*game.State, world.InputNumber) {
	s, _ := w.avatar.shown()
	return s, 0
}

// variableDT is a reconciled client that moves by the time its frames took, in whole
// milliseconds as a game's clock gives them, while the server moves by the tick.
type variableDT struct {
	*core
	avatar
	spans          []time.Duration // a ring by input number
	now, lastInput time.Duration
}

func (v *variableDT) span(number world.InputNumber) *time.Duration {
	return &v.spans[int(number)%len(v.spans)]
}

func (v *variableDT) Frame(now node.Time) {
	v.now = time.Duration(now).Truncate(time.Millisecond)
	v.core.Frame(now)
}

func (v *variableDT) onInput(number world.InputNumber) {
	if number == v.inputBefore+1 { // the time before a player joined is no frame's
		v.lastInput = v.now
	}
	*v.span(number), v.lastInput = v.now-v.lastInput, v.now
	v.move(number)
}

func (v *variableDT) onSnapshot(s *game.State) {
	own, _ := v.shown()
	before := v.position(own)
	world.Copy(own, s)
	for number := v.firstUnacked(); number <= v.newestDue(); number++ {
		v.move(number)
	}
	v.corrected(before, v.position(own))
}

func (v *variableDT) move(number world.InputNumber) {
	v.World.MoveSpan = *v.span(number)
	v.avatar.onInput(number)
}

// unsorted is a peer that runs a tick's inputs in the order in which it got them.
type unsorted struct {
	node.Host
	simulation
	peer   *peer
	count  int64
	places [][]int64 // in the order of arrival; for each player, a ring by input number
}

func (u *unsorted) place(player int, number world.InputNumber) *int64 {
	return &u.places[player][int(number)%len(u.places[player])]
}

func (u *unsorted) arrived(player int, number world.InputNumber) {
	u.count++
	*u.place(player, number) = u.count
}

func (u *unsorted) Sample(number world.InputNumber) (game.Input, world.Moment) {
	u.arrived(u.peer.ID, number)
	return u.Host.Sample(number)
}

func (u *unsorted) onInput(player int, number world.InputNumber, in game.Input) {
	u.arrived(player, number)
	u.simulation.onInput(player, number, in)
}

func (u *unsorted) fillByArrival(t *world.Tick, number game.Tick) {
	u.peer.fillByPlayer(t, number)
	slices.SortStableFunc(t.Moves, func(m, n world.Move) int {
		return cmp.Compare(*u.place(m.Player, m.Number), *u.place(n.Player, n.Number))
	})
}
