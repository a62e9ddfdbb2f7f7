package engine

import "github.com/netlab/netlab/lab/game"

// screens has the states that a match's pictures are rendered into. Each holds the whole
// world, so one for every player would crowd all else out of the processor's cache.
type screens struct{ spare []*game.State }

// render returns a player's picture, which is the caller's until it is released.
func (s *screens) render(p *builtInPlayer) *game.State {
	if len(s.spare) == 0 {
		s.release(p.machine.world.NewState())
	}
	last := len(s.spare) - 1
	state := s.spare[last]
	s.spare = s.spare[:last]
	p.Picture().Render(p.machine.world, p.machine.id, state)
	return state
}

// release takes back a state, which may be nil. It is unchanged until the next render.
func (s *screens) release(state *game.State) {
	if state != nil {
		s.spare = append(s.spare, state)
	}
}
