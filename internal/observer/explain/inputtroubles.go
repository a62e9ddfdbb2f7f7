package explain

import (
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// inputTroubles has when the authority last rejected a player's input, missed one, or pushed their avatar.
// A prediction can foresee none of these. Zero means never.
type inputTroubles struct {
	rejectedAt, missedAt, pushedAt link.Time
	missed                         world.InputNumber
	guesses                        guesses
}

// noteInputTroubles looks at a tick of the authority, and the state after it.
func (e *Explainer) noteInputTroubles(t *world.Tick, s *game.State) {
	if e.Variant.PredictAll {
		e.noteWrongGuesses(t)
	}
	for i := range t.Moves {
		m := &t.Moves[i]
		p := &e.players[m.Player]
		first := i == 0 || t.Moves[i-1].Player != m.Player
		last := i+1 == len(t.Moves) || t.Moves[i+1].Player != m.Player
		troubles := &p.inputTroubles
		switch {
		case m.Rejected:
			troubles.rejectedAt = e.now()
		case m.Source != m.Number:
			troubles.missedAt, troubles.missed = e.now(), m.Number
		case first && m.Number > p.resolved+1:
			troubles.missedAt, troubles.missed = e.now(), p.resolved+1
		}
		if last && m.After != e.World.Focus(s, m.Player) { // the game's Step moved them
			troubles.pushedAt = e.now()
		}
		p.resolved = m.Number
	}
}
