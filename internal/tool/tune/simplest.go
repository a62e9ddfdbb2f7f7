package tune

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// mostSimpler bounds how many candidates are played again in the search for the simplest.
const mostSimpler = 3

// steps counts how far a candidate is from the first variant and the first value of each key that tune chooses.
func (t tuner) steps(c Candidate) int {
	steps := c.Variant
	for _, at := range t.results.Points[c.Point].At[t.ForEach:] {
		steps += at
	}
	return steps
}

// margin returns how much worse than the winner's a figure may be, and still be as good within sampling error.
// It is how far the winner's interval, which a sweep knows over all players, reaches that way.
func (t tuner) margin(best Candidate) float64 {
	f := t.results.Points[best.Point].Variants[best.Variant].Figures[slices.Index(t.results.Figures, t.Objective.Figure)]
	switch {
	case math.IsNaN(f.Value): // what never happened counts as 0, and has no interval
		return 0
	case t.Objective.Maximize:
		return f.Value - f.Low
	}
	return f.High - f.Value
}

// behind returns how much worse a value is than the winner's.
func (o Objective) behind(value, best float64) float64 {
	if o.Maximize {
		return best - value
	}
	return value - best
}

// simpler returns the ranks of the unchecked candidates that are simpler than the winner and as good, the simplest first.
func (t tuner) simpler(choice *Choice) (ranks []int) {
	best := *choice.Best
	for i, c := range choice.Ranking {
		if c.Check == nil && t.steps(c) < t.steps(best) && t.Objective.behind(c.Value, best.Value) <= t.margin(best) {
			ranks = append(ranks, i)
		}
	}
	slices.SortStableFunc(ranks, func(a, b int) int { return cmp.Compare(t.steps(choice.Ranking[a]), t.steps(choice.Ranking[b])) })
	return ranks
}

// simplify looks for choice.Simplest, which must pass the winner's checks, and be as good on the fresh seeds too.
func (t tuner) simplify(ctx context.Context, choice *Choice) error {
	ranks := t.simpler(choice)
	for _, rank := range ranks[:min(len(ranks), mostSimpler)] {
		c := &choice.Ranking[rank]
		j, err := t.playMore(ctx, c, judgement{value: c.Value})
		if err != nil {
			return err
		}
		if !c.Fits {
			choice.Dropped = append(choice.Dropped, Miss{*c, j.obstacle})
			continue
		}
		j, toml, err := t.check(ctx, c)
		if err != nil {
			return err
		}
		if j.obstacle == "" && t.Objective.behind(c.Check.Value, choice.Best.Check.Value) <= t.margin(*choice.Best) {
			choice.Simplest, choice.SimplestTOML = new(*c), toml
			break
		}
	}
	// Only candidates behind the winner go, so Best stays in place.
	choice.Ranking = slices.DeleteFunc(choice.Ranking, func(c Candidate) bool { return !c.Fits })
	return nil
}
