// Package grid plans a scenario at every combination of some keys' values, for a sweep, a tune or a population.
package grid

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"iter"
	"math/big"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// MaxMatches is the most that a grid may have, over all its points.
const MaxMatches = jobs.MaxJobs

const maxWarnings = 10

// Grid is a scenario and its axes, checked and ready to play.
type Grid struct {
	Header
	// Warnings has the first few warnings, from any of the points.
	Warnings []string
	// First is the plan of the first legal point.
	First *plan.Plan

	base *scenario.Scenario
	code *programCode
	// work has each point's simulated time, which is zero if it is skipped.
	work []time.Duration
}

// New plans every point, and plays none. build is what jobs.Build returns. Every error is bad input.
func New(ctx context.Context, base *scenario.Scenario, axes Axes, build string) (*Grid, error) {
	g := &Grid{base: base, code: newProgramCode()}
	g.Build, g.Axes, g.Jobs = build, axes, axes.Points()
	for _, axis := range axes {
		if err := base.CheckKey(axis.Key); err != nil {
			return nil, fmt.Errorf("--vary %s: %w", axis.Key, err)
		}
	}
	if err := g.checkSize(); err != nil {
		return nil, err
	}
	g.work = make([]time.Duration, g.Jobs)
	var (
		key       = sha256.New()
		matches   int64
		skipped   int
		firstSkip error
	)
	for i := range g.work {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s, p, err := g.Point(i)
		if err != nil {
			skipped++
			if skipped == 1 {
				firstSkip = err
			}
			continue
		}
		if g.Scenario == "" {
			g.Name, g.First = p.Name, p
			g.Scenario, err = s.Stored()
			if err != nil {
				return nil, err
			}
		}
		if err := g.code.add(p); err != nil {
			return nil, fmt.Errorf("cannot read a program's files, to notice when they change: %w", err)
		}
		fmt.Fprintln(key, i, string(p.Resolved.JSON()))
		matches += int64(len(p.Variants) * p.Seeds)
		const longest = 2 * time.Hour // a million longer ones would overflow the sum
		g.work[i] = time.Duration(len(p.Variants)*p.Seeds) * min(p.Warmup+p.Duration, longest)
		g.Budgets, g.Warnings = union(g.Budgets, p.Budgets), union(g.Warnings, p.Warnings)
		g.Warnings = g.Warnings[:min(len(g.Warnings), maxWarnings)]
	}
	switch {
	case skipped == len(g.work):
		return nil, fmt.Errorf("no point is legal: %w", firstSkip)
	case matches > MaxMatches:
		return nil, tooMany(big.NewInt(int64(g.Jobs)), big.NewInt(matches))
	case skipped > 0:
		g.Warnings = append(g.Warnings, fmt.Sprintf("%d of %d points are skipped; the first: %v.", skipped, len(g.work), firstSkip))
	}
	g.Programs = g.code.sum()
	// A resolved scenario names each trace by its content, so shards may find it at different paths.
	fmt.Fprintf(key, "%q %q %q%s", g.Build, g.Name, traceLine.ReplaceAllString(g.Scenario, ""), g.Programs)
	for _, axis := range axes {
		fmt.Fprintf(key, "%q %q", axis.Key, axis.Values)
	}
	g.Key = fmt.Sprintf("%x", key.Sum(nil)[:8])
	return g, nil
}

func union[T comparable](all, more []T) []T {
	for _, item := range more {
		if !slices.Contains(all, item) {
			all = append(all, item)
		}
	}
	return all
}

// checkSize refuses too many matches by one early point, since planning them all takes a while.
func (g *Grid) checkSize() error {
	const tried = 100
	points := big.NewInt(1)
	for _, axis := range g.Axes {
		points.Mul(points, big.NewInt(int64(len(axis.Values))))
	}
	matches := new(big.Int).Set(points)
	for i := range tried {
		_, p, err := g.Point(i)
		if err != nil {
			continue
		}
		seeds, among := int64(p.Seeds), int64(1)
		if at := slices.IndexFunc(g.Axes, func(a Axis) bool { return a.Key == "seeds" }); at >= 0 && g.Axes[at].Numbers != nil {
			seeds, among = 0, int64(len(g.Axes[at].Numbers))
			for _, n := range g.Axes[at].Numbers {
				seeds += int64(min(max(n, 1), MaxMatches))
			}
		}
		matches.Mul(matches, big.NewInt(seeds*int64(len(p.Variants)))).Quo(matches, big.NewInt(among))
		break
	}
	if matches.Cmp(big.NewInt(MaxMatches)) > 0 {
		return tooMany(points, matches)
	}
	return nil
}

func tooMany(points, matches *big.Int) error {
	return fmt.Errorf("%v points make %v matches, past the limit of %d; use fewer --vary values, --variants or --seeds", points, matches, MaxMatches)
}

// Point returns a point's scenario and plan, or why it is illegal.
func (g *Grid) Point(i int) (*scenario.Scenario, *plan.Plan, error) {
	s := g.base.Clone()
	for a, at := range g.Axes.At(i) {
		if err := s.Vary(g.Axes[a].Key, g.Axes[a].Values[at]); err != nil {
			return nil, nil, err
		}
	}
	p, err := s.Plan()
	return s, p, err
}

// Legal yields the points that can be played.
func (g *Grid) Legal() iter.Seq2[*scenario.Scenario, *plan.Plan] {
	return func(yield func(*scenario.Scenario, *plan.Plan) bool) {
		for i := range g.work {
			if s, p, err := g.Point(i); err == nil && !yield(s, p) {
				return
			}
		}
	}
}

// Cost returns the simulated time of a point's matches.
func (g *Grid) Cost(point int) time.Duration { return g.work[point] }

// Size returns what a point plays.
func (g *Grid) Size(point int) jobs.Size {
	_, p, err := g.Point(point)
	if err != nil {
		return jobs.Size{}
	}
	return jobs.Size{Matches: len(p.Variants) * p.Seeds, Each: p.Warmup + p.Duration}
}

// Played takes the error, if any, from playing a point. It adds the point's values, since a program may fail at only some.
// It also fails once a program has been edited.
func (g *Grid) Played(ctx context.Context, point int, err error) error {
	if label := g.Axes.Label(g.Axes.At(point)); err != nil && ctx.Err() == nil && label != "" {
		err = fmt.Errorf("at %s: %w", label, err)
	}
	return cmp.Or(g.code.checkUnchanged(), err)
}
