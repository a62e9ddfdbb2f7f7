package world

import "github.com/netlab/netlab/lab/game"

// Tick is all that goes into one step of a simulation.
type Tick struct {
	Number game.Tick
	// Moves are in order of player.
	Moves []Move
	hits  []game.Hit
}

// Move is one input as a tick runs it.
type Move struct {
	Player int
	Number InputNumber
	// Source is Number, unless the input missed its tick and this is a guess made from an earlier one.
	Source InputNumber
	Input  game.Input
	// View is the moment that a server judges a shot by.
	View Moment
	// Rejected is an input that failed validation. It is acknowledged but not applied.
	Rejected bool
	// Run sets After to where the player is straight after this input, and Hits to what it hit.
	After Point
	Hits  []game.Hit
}

// Run takes a state through a tick: every move, and then the game's Step.
// A server judges shots in its past. Peers have none, and judge them in the state before the tick.
func (w *World) Run(s *game.State, t *Tick, past *Past) {
	w.turn.Tick, t.hits = t.Number, t.hits[:0]
	if past != nil && w.hitter != nil {
		past.Keep(t.Number-1, s)
	}
	for i := range t.Moves {
		if m := &t.Moves[i]; past == nil && w.Shoots(m.Input) {
			w.judge(t, m, s, s)
		}
	}
	for i := range t.Moves {
		m := &t.Moves[i]
		if !m.Rejected {
			if past != nil && w.Shoots(m.Input) {
				w.judge(t, m, past.Rewind(s, m), s)
			}
			w.Apply(s, m.Player, m.Number, m.Input)
		}
		m.After = w.Focus(s, m.Player)
	}
	w.turn.Hits, w.turn.Rand = t.hits, game.NewRand(w.turnSeed, turnKey, uint64(t.Number))
	w.Game.Step(s, &w.turn)
}

// Running returns the tick that Run last began.
func (w *World) Running() game.Tick { return w.turn.Tick }
