package tune

import (
	"cmp"
	"context"
	"slices"

	"github.com/netlab/netlab/internal/verdict"
)

// mostSimpler bounds how many candidates are played again in the search for the simplest.
const mostSimpler = 3

// stepsTo counts how far a variant at a point is from the first variant and the first value of each key that tune chooses.
func (s Search) stepsTo(point []int, variant int) int {
	steps := variant
	for _, at := range point[s.ForEach:] {
		steps += at
	}
	return steps
}

func (t tuner) steps(c Candidate) int { return t.stepsTo(t.results.Points[c.Point].At, c.Variant) }

// asGood reports whether a value trails the winner's by no more than the winner's interval reaches, which a sweep knows
// over all players. Few seeds give an interval so wide that it excuses anything, so the gap must not matter either.
func (t tuner) asGood(value, winners float64, winner Candidate) bool {
	f := t.results.Points[winner.Point].Variants[winner.Variant].Figures[slices.Index(t.results.Figures, t.Objective.Figure)]
	behind, reach := value-winners, f.High-f.Value
	if t.Objective.Maximize {
		behind, reach = -behind, f.Value-f.Low
	}
	return behind <= 0 || behind <= reach && verdict.Apart(t.Objective.Figure, value, winners) < 1
}

// simpler returns the ranks of the unchecked candidates that are simpler than the winner and as good, the simplest first.
func (t tuner) simpler(choice *Choice) (ranks []int) {
	best := *choice.Best
	for i, c := range choice.Ranking {
		if c.Check == nil && t.steps(c) < t.steps(best) && t.asGood(c.Value, best.Value, best) {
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
		if j.obstacle == "" && t.asGood(c.Check.Value, choice.Best.Check.Value, *choice.Best) {
			choice.Simplest, choice.SimplestTOML = new(*c), toml
			break
		}
	}
	// Only candidates behind the winner go, so Best stays in place.
	choice.Ranking = slices.DeleteFunc(choice.Ranking, func(c Candidate) bool { return !c.Fits })
	return nil
}
