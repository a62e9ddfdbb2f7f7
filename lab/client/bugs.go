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

// The classic mistakes. Each is made where a real client makes it, in a step
// that the correct netcode calls, and nothing else is changed to bring on its symptom.

// firstReplayed returns the oldest input that reconciliation runs again: rightly, the first that is pending.
func (c *core) firstReplayed() world.InputNumber {
	oldestKept := max(0, c.sampled-c.inputs.Capacity()) + 1
	switch c.settings.Bug {
	case plan.NoReplay, plan.WaitForServer:
		return c.sampled + 1
	case plan.DoubleApply: // < where ≤ was meant: the acknowledged input is kept too
		return max(c.acked, oldestKept)
	case plan.NoTrim:
		return oldestKept
	}
	return c.firstPending()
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

// frameTimes is for a client that moves by the time its frames took, in whole
// milliseconds as a game's clock gives them, while the server moves by the tick.
type frameTimes struct {
	spans []time.Duration // a ring by input number
	last  time.Duration
}

func (f *frameTimes) note(number world.InputNumber, now node.Time) {
	reading := time.Duration(now).Truncate(time.Millisecond)
	f.spans[int(number)%len(f.spans)], f.last = reading-f.last, reading
}

func (f *frameTimes) of(number world.InputNumber) time.Duration {
	return f.spans[int(number)%len(f.spans)]
}

func (c *core) plantBug() {
	switch c.settings.Bug {
	case plan.WaitForServer:
		c.avatar = waitsForServer{c.avatar}
	case plan.VariableDT:
		c.frameTimes = &frameTimes{spans: make([]time.Duration, c.inputs.Capacity())}
	}
}

// arrivals is for a peer that runs a tick's inputs in the order in which it got them.
type arrivals struct {
	count  int64
	places [][]int64 // for each player, a ring by input number
}

func (a *arrivals) place(player int, number world.InputNumber) *int64 {
	return &a.places[player][int(number)%len(a.places[player])]
}

func (a *arrivals) note(player int, number world.InputNumber) {
	if a != nil {
		a.count++
		*a.place(player, number) = a.count
	}
}

func (a *arrivals) unsort(moves []world.Move) {
	if a != nil {
		slices.SortStableFunc(moves, func(m, n world.Move) int {
			return cmp.Compare(*a.place(m.Player, m.Number), *a.place(n.Player, n.Number))
		})
	}
}

func (p *peer) plantBug() {
	switch p.settings.Bug {
	case plan.UnseededRandom:
		p.World.Reseed(p.Entropy)
	case plan.UnsortedInputs:
		p.arrivals = new(arrivals)
		for _, inputs := range p.exchange.inputs {
			p.arrivals.places = append(p.arrivals.places, make([]int64, inputs.Capacity()))
		}
	}
}
