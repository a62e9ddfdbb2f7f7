package client

import (
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// lockstep runs a tick only when every player's input for it is here. No state
// is sent and nothing is corrected: the same inputs in the same order give
// every peer the same world. The price is delay. Each input is scheduled some
// ticks ahead so that it has time to arrive, and when one is late, all wait.
type lockstep struct {
	*peer
	state, before *game.State
	turn          world.Tick
}

func init() { simulations[plan.Lockstep] = newLockstep }

func newLockstep(p *peer) simulation {
	return &lockstep{peer: p, state: p.World.Start(), before: p.World.Start()}
}

func (*lockstep) window() int { return 0 }

func (*lockstep) onInput(int, world.InputNumber, game.Input) {}

func (*lockstep) settle() {}

func (l *lockstep) run(tick game.Tick) {
	if l.settings.BlendTicks {
		world.Copy(l.before, l.state)
	}
	l.fill(&l.turn, tick)
	l.World.Run(l.state, &l.turn, nil)
	l.checksums.confirm(&l.turn, l.state)
}

func (l *lockstep) current() *game.State { return l.state }

func (l *lockstep) previous() *game.State { return l.before }
