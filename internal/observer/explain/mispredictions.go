package explain

import (
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// mispredictions has when the authority last rejected a player's input, missed one, or pushed their avatar.
// A prediction can foresee none of these. Zero means never.
type mispredictions struct {
	rejectedAt, missedAt, pushedAt link.Time
	missed                         world.InputNumber
	guesses                        guesses
}

// noteMispredictions looks at a tick of the authority, and the state after it.
func (e *Explainer) noteMispredictions(t *world.Tick, s *game.State) {
	if e.Variant.PredictAll {
		e.noteWrongGuesses(t)
	}
	for i := range t.Moves {
		m := &t.Moves[i]
		p := &e.players[m.Player]
		first := i == 0 || t.Moves[i-1].Player != m.Player
		last := i+1 == len(t.Moves) || t.Moves[i+1].Player != m.Player
		wrong := &p.mispredictions
		switch {
		case m.Rejected:
			wrong.rejectedAt = e.now()
		case m.Source != m.Number:
			wrong.missedAt, wrong.missed = e.now(), m.Number
		case first && m.Number > p.resolved+1:
			wrong.missedAt, wrong.missed = e.now(), p.resolved+1
		}
		if last && m.After != e.World.Focus(s, m.Player) { // the game's Step moved them
			wrong.pushedAt = e.now()
		}
		p.resolved = m.Number
	}
}
