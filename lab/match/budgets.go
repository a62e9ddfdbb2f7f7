package match

import (
	"strings"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/scenario/sampling"
)

// budgeted holds the figures of one match that budgets bound.
type budgeted map[playerFigure]float64

type playerFigure struct {
	player int
	figure string
}

func budgetedOf(p *plan.Plan, v plan.Variant, t *tally.Tally) budgeted {
	budgets := p.BudgetsOf(v.Name)
	if len(budgets) == 0 {
		return nil
	}
	figures := budgeted{}
	for i := range t.Players {
		metrics := metricsOf(&t.Players[i], v.Model)
		for _, b := range budgets {
			if value, ok := metrics.Get(b.Figure); ok {
				figures[playerFigure{i, b.Figure}] = value
			}
		}
	}
	return figures
}

// verdictsOn judges the budgets that cover a variant by its players' figures, and by how those differ between seeds.
func verdictsOn(p *plan.Plan, v plan.Variant, result *Variant, seeds []budgeted) []Verdict {
	verdicts := []Verdict{}
	for _, b := range p.BudgetsOf(v.Name) {
		measure, _, _ := strings.Cut(b.Figure, ".")
		evidence := make([]sampling.Evidence, len(result.Players))
		for i, player := range result.Players {
			evidence[i] = sampling.Evidence{Get: player.Metrics.Get, Cases: player.Cases[measure], Seconds: result.MeasuredSeconds}
			for _, seed := range seeds {
				if value, ok := seed[playerFigure{i, b.Figure}]; ok {
					evidence[i].Seeds = append(evidence[i].Seeds, value)
				}
			}
		}
		verdicts = append(verdicts, Verdict(budget.Weigh(p, v, b, evidence)))
	}
	return verdicts
}
