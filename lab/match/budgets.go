package match

import (
	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// verdictsOn judges the budgets that cover a variant by its players' figures.
func verdictsOn(p *plan.Plan, v plan.Variant, players []Subject) []Verdict {
	figures := func(player int, name string) (float64, bool) { return players[player].Metrics.Get(name) }
	verdicts := []Verdict{}
	for _, b := range p.BudgetsOf(v.Name) {
		verdicts = append(verdicts, Verdict(budget.Judge(p, v, b, figures)))
	}
	return verdicts
}
