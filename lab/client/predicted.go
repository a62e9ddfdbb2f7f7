package client

import (
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// predicted answers a press at once, by running it on a copy of the world. But
// each snapshot is a round trip old and lacks the latest inputs, so it yanks
// the avatar back to where it was.
type predicted struct {
	*core
	state *game.State
}

func init() { avatars[plan.Predicted] = newPredicted }

func newPredicted(c *core) avatar { return &predicted{c, c.World.Start()} }

func (p *predicted) onInput(number world.InputNumber) { p.apply(p.state, number) }

func (p *predicted) onSnapshot(s *game.State) {
	before := p.position(p.state)
	p.adopt(p.state, s)
	p.corrected(before, p.position(p.state))
}

func (p *predicted) shown() (*game.State, world.InputNumber) { return p.state, p.sampled }
