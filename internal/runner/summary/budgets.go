package summary

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/lab/result"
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
func verdictsOn(p *plan.Plan, v plan.Variant, t *tally.Tally, summed *result.Variant, seeds [][]float64) []result.Verdict {
	verdicts, names := []result.Verdict{}, budgetedFigures(p, v)
	for _, b := range p.BudgetsOf(v.Name) {
		players, bySeed := slices.Clone(summed.Players), make([][]float64, len(summed.Players))
		for i := range players {
			players[i].Metrics = atLatest(players[i].Metrics, t, i, b)
			at := i*len(names) + slices.Index(names, b.Figure)
			for _, seed := range seeds {
				if !math.IsNaN(seed[at]) {
					bySeed[i] = append(bySeed[i], seed[at])
				}
			}
		}
		judged := verdict.OnBudget(p, v, b, players, summed.MeasuredSeconds, bySeed)
		worst := slices.IndexFunc(summed.Players, func(s result.Subject) bool { return s.Name == judged.Player })
		if worst >= 0 && judged.Value != nil && judged.Why == "" {
			if timed, _ := summed.Players[worst].Metrics.Get(b.Figure); timed != *judged.Value {
				judged.Why, judged.Low, judged.High = "presses that could not be timed count at the latest that they can have shown", nil, nil
			}
		}
		verdicts = append(verdicts, judged)
	}
	return verdicts
}

// atLatest returns a player's figures for a budget that caps a delay, with each untimed press at the late end of its bracket.
// Those are often the slow ones, so a tail without them would read low.
func atLatest(metrics result.Metrics, t *tally.Tally, player int, b plan.Budget) result.Metrics {
	for kind, id := range tally.Delays {
		m, untimed := &metric.All[id], &t.Untimed[player][kind]
		if _, has := metrics[m.Name]; has && untimed.N > 0 && !b.AtLeast && strings.HasPrefix(b.Figure, m.Name) && b.Figure != m.Name+".n" {
			var all metric.Stat
			all.Merge(&t.Players[player][id])
			all.Merge(untimed)
			metrics = maps.Clone(metrics)
			metrics[m.Name] = result.Value{Spread: new(result.Spread(all.Summary(m.Scale)))}
		}
	}
	return metrics
}
