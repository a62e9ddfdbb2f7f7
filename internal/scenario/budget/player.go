package budget

import (
	"slices"

	"github.com/netlab/netlab/internal/scenario/plan"
)

// JudgePlayer is Judge for one player alone. Met is nil if the budget does not cover them, or leaves them nothing to measure.
func JudgePlayer(p *plan.Plan, v plan.Variant, b plan.Budget, player int, figures Figures) Verdict {
	t := trial{Budget: b, measure: measureOf(b.Figure), players: p.Players, model: v.Model, figures: figures}
	if _, measured := figures(player, b.Figure); !b.Covers(p.Players[player]) || !measured && t.idle(player) {
		return Verdict{Budget: b.Text}
	}
	alone := *p
	alone.Players = slices.Clone(p.Players)
	alone.Players[player].Group, b.Group = plan.Server, plan.Server // no real group has that name
	return Judge(&alone, v, b, figures)
}
