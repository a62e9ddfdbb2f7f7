package client

import (
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// naive shows only what the server has said. It is never wrong, and it is
// always a round trip late: a press has to go there and come back.
type naive struct{ *core }

func init() { avatars[plan.Naive] = newNaive }

func newNaive(c *core) avatar { return naive{c} }

func (naive) onInput(world.InputNumber) {}

func (naive) onSnapshot(*game.State) {}

func (n naive) shown() (*game.State, world.InputNumber) { return &n.snapshots.newest.content.State, 0 }
