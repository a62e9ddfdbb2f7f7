package budget

import (
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/scenario/sampling"
)

// Weigh judges a budget as Judge does, and adds how sure the verdict is, from each player's evidence.
func Weigh(p *plan.Plan, v plan.Variant, b plan.Budget, evidence []sampling.Evidence) Verdict {
	figures := func(player int, name string) (float64, bool) { return evidence[player].Get(name) }
	verdict := Judge(p, v, b, figures)
	t := trial{b, measureOf(b.Figure), p.Players, v.Model, figures}
	// That one player landed no shot is luck if another did. No other reason for a verdict is a matter of sampling.
	noShot := t.measure == metric.HitAgreement && verdict.Value == nil && verdict.Player != ""
	if verdict.Met == nil || verdict.Why != "" && !noShot {
		return verdict
	}
	anySampled, surelyMissed := false, false
	for i, player := range p.Players {
		if !b.Covers(player) {
			continue
		}
		interval, ok := sampling.Of(b.Figure, evidence[i])
		if !ok {
			continue
		}
		best, worst := interval.Low, interval.High
		if b.AtLeast {
			best, worst = worst, best
		}
		anySampled = true
		surelyMissed = surelyMissed || t.worse(best, b.Limit)
		verdict.Close = verdict.Close || t.worse(worst, b.Limit)
		if player.Name == verdict.Player {
			verdict.Samples, verdict.Low, verdict.High = interval.Samples, &interval.Low, &interval.High
		}
	}
	verdict.Close = (verdict.Close || noShot && anySampled) && !surelyMissed
	return verdict
}
