package client

import (
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// reconciled predicts too, and mends what predicted gets wrong. A snapshot says
// which input it includes last; the later ones are still on their way, so they
// are run again on top of it. The avatar then stays where it was, unless the
// server saw something that the client could not: a push, or a lost input.
type reconciled struct {
	*core
	state *game.State
}

func init() { avatars[plan.Reconciled] = newReconciled }

func newReconciled(c *core) avatar { return &reconciled{c, c.World.Start()} }

func (r *reconciled) onInput(number world.InputNumber) { r.apply(r.state, number) }

func (r *reconciled) onSnapshot(s *game.State) {
	before := r.position(r.state)
	r.adopt(r.state, s)
	// Replay from the first input that the snapshot does not include.
	r.World.Replay(r.state, r.ID, r.inputs, r.firstUnacked(), r.newestDue())
	r.corrected(before, r.position(r.state))
}

func (r *reconciled) shown() (*game.State, world.InputNumber) { return r.state, r.newestDue() }
