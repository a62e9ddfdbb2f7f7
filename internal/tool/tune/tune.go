package tune

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/result"
)

// leastFreshSeeds keeps a check from resting on one lucky seed.
const leastFreshSeeds = 3

// Search says what Tune looks for.
type Search struct {
	Objective Objective
	// ForEach is how many of the grid's first axes each get a winner of their own.
	ForEach int
	// Exhaustive plays every point in full.
	Exhaustive bool
	Games      []game.Definition
	// Options are those of the checks on fresh seeds. They must have a Pool.
	Options runner.Options
	// Checking, if set, is told of each check before it plays, by its point's values. Calls may overlap.
	Checking func(point string, check Check)
}

type tuner struct {
	Search
	grid    *grid.Grid
	played  *grid.Played
	results *sweep.Results
	doubts  *checkDoubts
}

// A contender fits on the scenario's seeds, or may on more.
type contender struct {
	Candidate
	judgement
}

// Tune ranks the points that the race's jobs played, and checks the best on fresh seeds.
func (r *Race) Tune(ctx context.Context, played *grid.Played) (*Tuning, error) {
	g, search := r.grid, r.Search
	results, err := sweep.Read(ctx, played, search.Options.Pool, search.Objective.Figure)
	if err != nil {
		return nil, err
	}
	choices := make([]Choice, g.Axes[:search.ForEach].Points())
	size := len(results.Points) / len(choices)
	search.Options.Outcome = func(int, int, result.Outcome) {} // a check lists no matches
	t := tuner{search, g, played, results, new(checkDoubts)}
	err = search.Options.Pool.Each(ctx, len(choices), func(ctx context.Context, i int) (err error) {
		choices[i], err = t.choose(ctx, i*size, (i+1)*size)
		choices[i].Early = r.droppedEarly(results.Points, i*size, (i+1)*size)
		return err
	})
	tuning := &Tuning{Results: results, Objective: search.Objective, ForEach: search.ForEach, Choices: choices}
	if err == nil && len(choices) > 1 {
		tuning.ForAll, err = t.chooseForAll(ctx, choices, size)
	}
	tuning.CheckDoubts = t.doubts.describe()
	return tuning, err
}

// choose picks among the points from one index up to another.
func (t tuner) choose(ctx context.Context, from, to int) (choice Choice, err error) {
	for i, axis := range t.grid.Axes[:t.ForEach] {
		choice.For = append(choice.For, axis.Values[t.results.Points[from].At[i]])
	}
	var (
		sound      []Candidate // whether or not they fit
		gap        float64     // of choice.Nearest
		contenders []contender
	)
	miss := func(c Candidate, j judgement) {
		if choice.Nearest == nil || j.gap < gap {
			choice.Nearest, gap = &Miss{c, j.obstacle}, j.gap
		}
	}
	for i := from; i < to; i++ {
		judgements, err := t.judgePoint(i)
		err = cmp.Or(ctx.Err(), err)
		if err != nil {
			return choice, err
		}
		for v, j := range judgements {
			c := Candidate{Point: i, Variant: v, Value: j.value, Fits: j.obstacle == ""}
			if c.Fits || inDoubt(j, t.results.Points[i].Variants[v].Budgets) {
				contenders = append(contenders, contender{c, j})
			} else {
				miss(c, j)
				choice.Dropped = append(choice.Dropped, Miss{c, j.obstacle})
			}
			if !j.flawed {
				sound = append(sound, c)
			}
		}
	}
	choice.Front = t.front(sound)
	// The sort is stable, so a tie goes to the earlier value, and then to the earlier variant.
	slices.SortStableFunc(contenders, func(a, b contender) int { return t.Objective.compare(a.Candidate, b.Candidate) })
	choice.Ranking = slices.Grow(choice.Ranking, len(contenders)) // so that Best stays in place
	settled := 0
	for _, next := range contenders {
		// More seeds for those behind the winner could not change it.
		if choice.Best == nil && settled < mostSettled {
			next.judgement, err = t.playMore(ctx, &next.Candidate, next.judgement)
			if err != nil {
				return choice, err
			}
		}
		if next.More != nil {
			settled++
		}
		if !next.Fits {
			choice.Dropped = append(choice.Dropped, Miss{next.Candidate, next.obstacle})
			if len(choice.Ranking) == 0 { // one that fitted once is nearer than any that never did
				miss(next.Candidate, next.judgement)
			}
			continue
		}
		choice.Ranking = append(choice.Ranking, next.Candidate)
		if choice.Best != nil {
			continue
		}
		c := &choice.Ranking[len(choice.Ranking)-1]
		j, toml, err := t.check(ctx, c)
		if err != nil {
			return choice, err
		}
		if j.obstacle == "" {
			choice.Best, choice.TOML, choice.Nearest = c, toml, nil
			continue
		}
		if len(choice.Ranking) == 1 || j.gap < gap {
			choice.Nearest, gap = &Miss{*c, "on fresh seeds, " + j.obstacle}, j.gap
		}
	}
	if choice.Best != nil {
		err = t.simplify(ctx, &choice)
	}
	slices.SortFunc(choice.Dropped, func(a, b Miss) int { return cmp.Or(a.Point-b.Point, a.Variant-b.Variant) })
	return choice, err
}

func (t tuner) judgePoint(i int) (judgements []judgement, err error) {
	if len(t.results.Points[i].Variants) == 0 {
		return nil, nil
	}
	_, p, err := t.grid.Point(i)
	if err != nil {
		return nil, err
	}
	full, err := sweep.ReadPoint(t.played, i)
	for v := range full.Variants {
		judgements = append(judgements, t.Objective.judge(p, v, &full.Variants[v]))
	}
	return judgements, err
}

// check fills in c.Check, on the seeds after those that c has been played on.
func (t tuner) check(ctx context.Context, c *Candidate) (j judgement, toml string, err error) {
	_, p, err := t.grid.Point(c.Point)
	if err != nil {
		return j, "", err
	}
	used := p.Seeds
	if c.More != nil {
		used = c.More.Seeds
	}
	c.Check = &Check{Seed: (p.Seed + uint64(used)) & math.MaxInt, Seeds: max(p.Seeds, leastFreshSeeds)}
	j, toml, err = t.play(ctx, *c, c.Check)
	if err == nil && j.obstacle != "" { // a few unlucky seeds must not undo what many have shown
		j, err = t.settle(ctx, *c, c.Check, j)
	}
	return j, toml, err
}

// play fills in the outcome of a check. It plays the scenario whose TOML it returns.
func (t tuner) play(ctx context.Context, c Candidate, check *Check) (j judgement, toml string, err error) {
	point, p, err := t.grid.Point(c.Point)
	if err != nil {
		return j, "", err
	}
	name := p.Variants[c.Variant].Name
	s, toml, err := settingsOf(point, p, name, t.Games)
	if err != nil {
		return j, "", err
	}
	if err := cmp.Or(s.Override("seed", fmt.Sprint(check.Seed)), s.Override("seeds", strconv.Itoa(check.Seeds))); err != nil {
		return j, "", err
	}
	p, err = s.Plan()
	if err != nil {
		return j, "", err
	}
	label := t.grid.Axes.Label(t.grid.Axes.At(c.Point))
	if t.Checking != nil {
		t.Checking(label, *check)
	}
	results, err := runner.Run(ctx, s, t.Options)
	j, check.Budgets = judgement{value: math.NaN(), obstacle: sweep.Failure(err), gap: math.Inf(1)}, nil
	if j.obstacle != "" {
		err = nil
	} else if err == nil {
		i := slices.IndexFunc(results.Variants, func(v result.Variant) bool { return v.Name == name })
		j, check.Budgets = t.Objective.judge(p, i, &results.Variants[i]), results.Variants[i].Budgets
		t.doubts.add(label, results.Variants[i].Doubts)
	}
	check.Value, check.Obstacle = j.value, j.obstacle
	return j, toml, t.grid.Played(ctx, c.Point, err)
}

// Name returns a candidate's variant and values.
func (t *Tuning) Name(c Candidate) string {
	p := t.Points[c.Point]
	return p.Variants[c.Variant].Name + " with " + t.Axes[t.ForEach:].Label(p.At[t.ForEach:])
}
