package explain

import (
	"slices"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/game"
)

// shot is one that hit on the shooter's screen, and waits for the authority's word.
type shot struct {
	input      world.InputNumber
	table, row int
}

// Shot takes a player's newest input, which fires, and the picture at which they aimed it.
func (e *Explainer) Shot(player int, in game.Input, aimed *game.State) {
	p := &e.players[player]
	e.hits = e.World.Hits(aimed, player, p.sampled, in, e.hits[:0])
	// A game may not expect empty rows where entities are out of range.
	e.hits = slices.DeleteFunc(e.hits, func(h game.Hit) bool { return !aimed.Alive(h.Table, h.Row) })
	if len(e.hits) == 0 || !e.Recorder.Counts(e.now()) {
		return
	}
	p.stats[metric.HitAgreement].Count(0, 1)
	if p.shots.Len() == e.memory {
		p.shots.Pop()
	}
	*p.shots.Push() = shot{p.sampled, e.hits[0].Table, e.hits[0].Row}
}

// settleShots confirms a shot if the move that carried it hit the same entity. Earlier ones were lost.
func (e *Explainer) settleShots(m *world.Move) {
	p := &e.players[m.Player]
	for ; p.shots.Len() > 0 && p.shots.At(0).input <= m.Number; p.shots.Pop() {
		s := p.shots.At(0)
		if s.input == m.Number && slices.ContainsFunc(m.Hits, func(h game.Hit) bool { return h.Table == s.table && h.Row == s.row }) {
			p.stats[metric.HitAgreement].Sum++
		}
	}
}

// JudgedShots counts the shots that hit on a player's screen and wait no longer, and those of them that the authority confirmed.
func (e *Explainer) JudgedShots(player int) (confirmed, judged int64) {
	p := &e.players[player]
	agreement := &p.stats[metric.HitAgreement]
	return agreement.Sum, agreement.N - int64(p.shots.Len())
}
