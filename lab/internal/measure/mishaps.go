package measure

import (
	"github.com/netlab/netlab/lab/internal/world"
	"github.com/netlab/netlab/lab/link"
)

// mishaps has when things last went wrong for one player. Zero is never.
type mishaps struct {
	rejectedAt, missedAt, pushedAt link.Time
	missed                         world.InputNumber
	// stall is the latest, and longest the one that has lasted longest in the last second.
	stall, longest stall
	// sampledAt is a ring with when a peer sampled each input.
	sampledAt []link.Time
}

// stall is a wait for one input of one player.
type stall struct {
	from, to   link.Time
	waitingFor int
	input      world.InputNumber
}

func (m *mishaps) stalled(now link.Time, waitingFor int, input world.InputNumber) {
	if m.stall.waitingFor != waitingFor || m.stall.input != input {
		m.stall = stall{from: now, waitingFor: waitingFor, input: input}
	}
	m.stall.to = now
	if now.Sub(m.longest.to) > sameMoment || m.stall.to-m.stall.from >= m.longest.to-m.longest.from {
		m.longest = m.stall
	}
}

// stallSince returns the stall most worth blaming of those that reach past an instant.
func (m *mishaps) stallSince(t link.Time) (stall, bool) {
	if m.longest.to >= t {
		return m.longest, m.longest.input != 0
	}
	return m.stall, m.stall.to >= t && m.stall.input != 0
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
	now := o.truth.at(t.Number)
	for i := range t.Moves {
		m := &t.Moves[i]
		if last := i+1 == len(t.Moves) || t.Moves[i+1].Player != m.Player; last && m.After != now[m.Player] {
			o.players[m.Player].mishaps.pushedAt = o.Now
		}
	}
}
