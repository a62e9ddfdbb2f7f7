package tune

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/lab/result"
)

// This file plays a candidate's heat: one brief match, which shows what it can at best do in full.

const (
	// A heat has the first seed, and a quarter of the measured time, but no less than shortestHeat.
	heatShare, shortestHeat = 4, 5 * time.Second
	// heatSlack is the share by which a heat's figure may be off beyond its sampling error, since the start of a match is unlike the rest.
	heatSlack = 0.05
)

// heat is how one candidate did.
type heat struct {
	variant string
	// cost is the objective, turned so that less is better. bestCase is the least that the whole play may give. Both are NaN if there was no figure.
	cost, bestCase float64
	// miss says what it surely misses, if anything, and gap by what share of the limit.
	miss string
	gap  float64
	// spoiled is whether anything was in its way, even if by chance.
	spoiled bool
}

// heatLength returns the measured time of a point's heat. A scenario in which things happen at set times is played to its end.
func heatLength(p *plan.Plan) time.Duration {
	timed := func(player plan.Player) bool {
		return player.JoinAt > 0 || player.LeaveAt > 0 || len(player.Script) > 0 || len(player.Link.Up.Changes)+len(player.Link.Down.Changes) > 0
	}
	if len(p.Events) > 0 || slices.ContainsFunc(p.Players, timed) {
		return p.Duration
	}
	return min(p.Duration, max(p.Duration/heatShare, shortestHeat))
}

// playHeats returns a heat for each variant of a point. It has none if the point is illegal or its game broke, which the whole play will tell.
func (r *Race) playHeats(ctx context.Context, point int) ([]heat, error) {
	s, p, err := r.grid.Point(point)
	if err != nil {
		return nil, nil
	}
	if err := s.Override("seeds", "1"); err != nil {
		return nil, err
	}
	if err := s.Override("duration", heatLength(p).String()); err != nil {
		return nil, err
	}
	options := r.Options
	options.Only = []string{r.Objective.Figure}
	results, err := runner.Run(ctx, s, options)
	if sweep.Failure(err) != "" {
		return nil, nil
	} else if err != nil {
		return nil, r.grid.Played(ctx, point, err)
	}
	var heats []heat
	for i := range results.Variants {
		if verdict.Desynced(results.Variants[i].Flaws) {
			return nil, nil
		}
		heats = append(heats, r.Objective.heatOf(p, i, &results.Variants[i]))
	}
	return heats, nil
}

func (o Objective) heatOf(p *plan.Plan, i int, v *result.Variant) heat {
	j := o.judge(p, i, v)
	h := heat{variant: v.Name, spoiled: j.obstacle != "", cost: o.cost(j.value), bestCase: o.cost(verdict.BestCase(v, o.Figure, o.Maximize))}
	h.bestCase -= float64(heatSlack * math.Abs(h.bestCase))
	miss := func(gap float64, format string, args ...any) {
		if gap > max(h.gap, heatSlack) {
			h.miss, h.gap = fmt.Sprintf(format, args...), gap
		}
	}
	if need := budget.Lacks(p, p.Variants[i], plan.Budget{Figure: o.Figure}); need != "" {
		miss(math.Inf(1), "has no %s to rank by: the measure needs %s", o.Figure, need)
	}
	for n, b := range p.BudgetsOf(v.Name) {
		if held := v.Budgets[n]; verdict.Missed(held) && !held.Close && held.Value != nil && held.Why == "" {
			gap := verdict.Excess(result.Flaw{Value: *held.Value, Limit: b.Limit})
			miss(gap, `misses "%s" with %s for %s`, b.Text, budget.BesideLimit(*held.Value, b), held.Player)
		}
	}
	for _, flaw := range v.Flaws {
		if !verdict.FlawedByChance(v) {
			miss(verdict.Excess(flaw), "is flawed: %s", verdict.Describe(v.Flaws[0]))
		}
	}
	return h
}

// cost turns a value of the objective so that less is better.
func (o Objective) cost(value float64) float64 {
	if o.Maximize {
		return -value
	}
	return value
}
