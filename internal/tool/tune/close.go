package tune

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/lab/result"
)

// The bounds on what close verdicts may cost: a search settles so many candidates, each in so many rounds.
// A round plays seedGrowth times the seeds of the one before, which halves the error, up to mostSeeds.
const (
	mostSettled = 10
	mostRounds  = 2
	seedGrowth  = 4
	mostSeeds   = 64
	// A real game's match takes hundreds of times as long.
	mostRealRounds = 1
)

// inDoubt reports whether more seeds could change whether a candidate fits.
func inDoubt(j judgement, verdicts []result.Verdict) bool {
	isClose := func(v result.Verdict) bool { return v.Close }
	surelyMissed := func(v result.Verdict) bool { return verdict.Missed(v) && !v.Close }
	return !j.flawed && !math.IsNaN(j.value) && slices.ContainsFunc(verdicts, isClose) && !slices.ContainsFunc(verdicts, surelyMissed)
}

// settle plays a check again, with more seeds from the same first one, while its outcome is in doubt.
func (t tuner) settle(ctx context.Context, c Candidate, check *Check, j judgement) (_ judgement, err error) {
	rounds := mostRounds
	if t.grid.First.Variants[0].Real != nil {
		rounds = mostRealRounds
	}
	for round := 0; err == nil && round < rounds && check.Seeds < mostSeeds && inDoubt(j, check.Budgets); round++ {
		check.Seeds = min(check.Seeds*seedGrowth, mostSeeds)
		j, _, err = t.play(ctx, c, check)
	}
	return j, err
}

// playMore fills in c.More and decides c.Fits by it, if the scenario's seeds left that in doubt.
func (t tuner) playMore(ctx context.Context, c *Candidate, j judgement) (judgement, error) {
	v := t.results.Points[c.Point].Variants[c.Variant]
	if !inDoubt(j, v.Budgets) || v.Seeds >= mostSeeds {
		return j, nil
	}
	_, p, err := t.grid.Point(c.Point)
	if err != nil {
		return j, err
	}
	c.More = &Check{Seed: p.Seed, Seeds: p.Seeds, Budgets: v.Budgets}
	j, err = t.settle(ctx, *c, c.More, j)
	c.Fits = j.obstacle == ""
	if !c.Fits {
		j.obstacle += fmt.Sprintf(" on %d seeds", c.More.Seeds)
	}
	return j, err
}
