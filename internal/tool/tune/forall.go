package tune

import (
	"cmp"
	"context"
	"slices"
)

// chooseForAll finds the setting that fits in every choice, and whose worst value among them is best.
// Each choice has so many points. It returns that setting's candidate in each, or nil if there is none.
func (t tuner) chooseForAll(ctx context.Context, choices []Choice, size int) ([]Candidate, error) {
	type setting struct {
		place   int
		variant string
	}
	settingOf := func(c Candidate) setting {
		return setting{c.Point % size, t.results.Points[c.Point].Variants[c.Variant].Name}
	}
	ranked := map[setting][]Candidate{}
	for _, choice := range choices {
		for _, c := range choice.Ranking {
			if c.Check == nil || c.Check.Obstacle == "" {
				ranked[settingOf(c)] = append(ranked[settingOf(c)], c)
			}
		}
	}
	var contenders [][]Candidate
	for _, everywhere := range ranked {
		if len(everywhere) == len(choices) {
			contenders = append(contenders, everywhere)
		}
	}
	slices.SortFunc(contenders, func(a, b []Candidate) int {
		better := t.Objective.compare(t.Objective.Worst(a), t.Objective.Worst(b))
		return cmp.Or(better, a[0].Point-b[0].Point, a[0].Variant-b[0].Variant)
	})
	for _, everywhere := range contenders {
		err := t.Options.Pool.Each(ctx, len(everywhere), func(ctx context.Context, i int) error { return t.confirm(ctx, &everywhere[i]) })
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(everywhere, func(c Candidate) bool { return !c.Fits || c.Check.Obstacle != "" }) {
			return everywhere, nil
		}
	}
	return nil, nil
}

// confirm holds a ranked candidate to what a winner is held to, unless it has been.
func (t tuner) confirm(ctx context.Context, c *Candidate) (err error) {
	if c.Check != nil {
		return nil
	}
	if c.More == nil {
		_, err = t.playMore(ctx, c, judgement{value: c.Value})
	}
	if err == nil && c.Fits {
		_, _, err = t.check(ctx, c)
	}
	return err
}

// compare puts the better of two candidates first.
func (o Objective) compare(a, b Candidate) int {
	if o.Maximize {
		a, b = b, a
	}
	return cmp.Compare(a.Value, b.Value)
}

// Worst returns the one of some candidates whose value is worst.
func (o Objective) Worst(candidates []Candidate) Candidate {
	return slices.MaxFunc(candidates, o.compare)
}
