package measure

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
func (o *Observer) Shot(player int, in game.Input, aimed *game.State) {
	p := &o.players[player]
	if o.hits = o.World.Hits(aimed, player, o.sampled[player], in, o.hits[:0]); len(o.hits) == 0 || !o.counts(o.Now) {
		return
	}
	p.stats[metric.HitAgreement].Count(0, 1)
	if p.shots.Len() == o.truth.memory {
		p.shots.Pop()
	}
	*p.shots.Push() = shot{o.sampled[player], o.hits[0].Table, o.hits[0].Row}
}

// settleShots confirms a shot if the move that carried it hit the same entity. Earlier ones were lost.
func (o *Observer) settleShots(m *world.Move) {
	p := &o.players[m.Player]
	for ; p.shots.Len() > 0 && p.shots.At(0).input <= m.Number; p.shots.Pop() {
		s := p.shots.At(0)
		if s.input == m.Number && slices.ContainsFunc(m.Hits, func(h game.Hit) bool { return h.Table == s.table && h.Row == s.row }) {
			p.stats[metric.HitAgreement].Sum++
		}
	}
}
