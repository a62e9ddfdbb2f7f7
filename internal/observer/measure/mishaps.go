package measure

import (
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/link"
)

// mishaps has when things last went wrong for one player. Zero is never.
type mishaps struct {
	rejectedAt, missedAt, pushedAt link.Time
	missed                         world.InputNumber
}

// noteMishaps looks at a move before the truth takes it in.
func (o *Observer) noteMishaps(m *world.Move, playersFirst bool) {
	p := &o.players[m.Player].mishaps
	switch next := o.truth.players[m.Player].resolved + 1; {
	case m.Rejected:
		p.rejectedAt = o.Now
	case m.Source != m.Number:
		p.missedAt, p.missed = o.Now, m.Number
	case playersFirst && m.Number > next:
		p.missedAt, p.missed = o.Now, next
	}
}

// notePushes finds the players whom the game's Step moved.
func (o *Observer) notePushes(t *world.Tick) {
	for i := range t.Moves {
		m := &t.Moves[i]
		if last := i+1 == len(t.Moves) || t.Moves[i+1].Player != m.Player; last && m.After != o.truth.players[m.Player].now {
			o.players[m.Player].mishaps.pushedAt = o.Now
		}
	}
}
