package match

import (
	"math"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/scenario/sampling"
)

// budgetedFigures names, once each, the figures that a variant's budgets bound.
func budgetedFigures(p *plan.Plan, v plan.Variant) (names []string) {
	for _, b := range p.BudgetsOf(v.Name) {
		if !slices.Contains(names, b.Figure) {
			names = append(names, b.Figure)
		}
	}
	return names
}

// budgetedOf returns a match's budgetedFigures, player after player. One that is absent is NaN.
func budgetedOf(p *plan.Plan, v plan.Variant, t *tally.Tally) []float64 {
	names := budgetedFigures(p, v)
	if len(names) == 0 {
		return nil
	}
	figures := make([]float64, 0, len(t.Players)*len(names))
	for i := range t.Players {
		metrics := metricsOf(&t.Players[i], v.Model)
		for _, name := range names {
			value, ok := metrics.Get(name)
			if !ok {
				value = math.NaN()
			}
			figures = append(figures, value)
		}
	}
	return figures
}

// verdictsOn judges the budgets that cover a variant by its players' figures, and by how those differ between seeds.
func verdictsOn(p *plan.Plan, v plan.Variant, result *Variant, seeds [][]float64) []Verdict {
	verdicts, names := []Verdict{}, budgetedFigures(p, v)
	for _, b := range p.BudgetsOf(v.Name) {
		measure, _, _ := strings.Cut(b.Figure, ".")
		evidence := make([]sampling.Evidence, len(result.Players))
		for i, player := range result.Players {
			evidence[i] = sampling.Evidence{Get: player.Metrics.Get, Cases: player.Cases[measure], Seconds: result.MeasuredSeconds}
			at := i*len(names) + slices.Index(names, b.Figure)
			for _, seed := range seeds {
				if !math.IsNaN(seed[at]) {
					evidence[i].Seeds = append(evidence[i].Seeds, seed[at])
				}
			}
		}
		verdicts = append(verdicts, Verdict(budget.Weigh(p, v, b, evidence)))
	}
	return verdicts
}
