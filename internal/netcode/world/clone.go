package world

import (
	"slices"

	"github.com/netlab/netlab/lab/game"
)

// Clone returns a copy of a state, or nil for nil.
func (w *World) Clone(s *game.State) *game.State {
	if s == nil {
		return nil
	}
	clone := w.NewState()
	Copy(clone, s)
	return clone
}

// Clone returns a past with its own copy of every state, or nil for nil.
func (p *Past) Clone() *Past {
	if p == nil {
		return nil
	}
	clone := *p
	clone.states = slices.Clone(p.states)
	for i, s := range p.states {
		clone.states[i] = p.world.Clone(s)
	}
	return &clone
}
