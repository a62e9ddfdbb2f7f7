package netlog

import (
	"fmt"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// Sim runs ticks as the machine of a header ran them.
type Sim struct {
	World *world.World
	State *game.State
	// Past is nil for a peer.
	Past   *world.Past
	hasher world.Hasher
}

// NewSim returns the header's match at tick 0.
func NewSim(h Header) (_ *Sim, err error) {
	defer catch(&err, 0)
	w, err := world.New(h.Game, game.Setup{Players: len(h.Players), TickRate: h.TickRate, Settings: h.Settings}, h.Seed)
	if err != nil {
		return nil, err
	}
	s := &Sim{World: w, State: w.Start()}
	if !h.Model.Peer() {
		s.Past = w.NewPast(h.MaxRewind)
	}
	return s, nil
}

// Run takes the state through the next tick by its moves alone; [Entry.Mend] adds what else a log knows.
// It holds each shot's view to max_rewind, as a server does.
func (s *Sim) Run(t *world.Tick) (err error) {
	defer catch(&err, t.Number)
	for i := range t.Moves {
		if m := &t.Moves[i]; s.Past != nil && s.World.Shoots(m.Input) {
			m.View = s.Past.Limit(m.View, t.Number)
		}
	}
	s.World.Run(s.State, t, s.Past)
	return nil
}

// Hash returns the hash of the state.
func (s *Sim) Hash() uint64 { return s.hasher.Hash(s.State) }

// catch is there because a log can hand a game an input or a state that no match would.
func catch(err *error, tick game.Tick) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the game cannot play tick %d: %v", tick, cause)
	}
}
