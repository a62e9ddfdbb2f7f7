package sweep

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
)

const (
	maxMatches  = 1_000_000
	maxWarnings = 10
)

// Grid is a scenario and its axes, checked and ready to play.
type Grid struct {
	base *scenario.Scenario
	Identity
	code *programCode
	// playPart is set by ForStudy.
	playPart func(context.Context, int, runner.Options) (any, error)
	// work has each point's simulated time, which is zero if it is skipped.
	work []time.Duration
	// Warnings has the first few warnings, from any of the points.
	Warnings []string
}

// Identity says which sweep a journal belongs to, and holds what a report needs beside the points.
type Identity struct {
	// Key is a hash of the rest and of every point's resolved scenario.
	Key   string
	Build string
	// Programs is a hash of the programs' commands and files, if any play. No command is kept.
	Programs string `json:",omitempty"`
	Name     string
	// Scenario is the first legal point, as scenario.Stored prints it.
	Scenario string
	Axes     []Axis
	Budgets  []plan.Budget
	// Setup is for the caller of NewGrid to fill in. The first release's journals have none.
	Setup *Setup `json:",omitempty"`
	// Study is what ForStudy was told, and empty for a sweep.
	Study json.RawMessage `json:",omitempty"`
}

// NewGrid plans every point, and plays none. build is what Build returns. Every error is bad input.
func NewGrid(ctx context.Context, base *scenario.Scenario, axes []Axis, build string) (*Grid, error) {
	g := &Grid{base: base, code: newProgramCode(), Identity: Identity{Build: build, Axes: axes}}
	for _, axis := range axes {
		if err := checkKey(base, axis); err != nil {
			return nil, err
		}
	}
	if err := g.checkSize(); err != nil {
		return nil, err
	}
	g.work = make([]time.Duration, countPoints(axes).Int64())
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
		s, p, err := g.point(i)
		if err != nil {
			skipped++
			if skipped == 1 {
				firstSkip = err
			}
			continue
		}
		if g.Scenario == "" {
			g.Name = p.Name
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
	case matches > maxMatches:
		return nil, tooMany(countPoints(axes), big.NewInt(matches))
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

// checkKey refuses a key that takes no value at all. A complaint about a value quotes it, and one about the key is always the same.
func checkKey(base *scenario.Scenario, axis Axis) error {
	one, other := errors.Unwrap(base.Clone().Set(axis.Key, "?")), errors.Unwrap(base.Clone().Set(axis.Key, axis.Values[0]))
	if one != nil && other != nil && one.Error() == other.Error() {
		return fmt.Errorf("--vary %s: %w", axis.Key, one)
	}
	return nil
}

// checkSize refuses too many matches by one early point, since planning them all takes a while.
func (g *Grid) checkSize() error {
	const tried = 100
	points := countPoints(g.Axes)
	matches := new(big.Int).Set(points)
	for i := range tried {
		_, p, err := g.point(i)
		if err != nil {
			continue
		}
		seeds, among := int64(p.Seeds), int64(1)
		if at := slices.IndexFunc(g.Axes, func(a Axis) bool { return a.Key == "seeds" }); at >= 0 && g.Axes[at].Numbers != nil {
			seeds, among = 0, int64(len(g.Axes[at].Numbers))
			for _, n := range g.Axes[at].Numbers {
				seeds += int64(min(max(n, 1), maxMatches))
			}
		}
		matches.Mul(matches, big.NewInt(seeds*int64(len(p.Variants)))).Quo(matches, big.NewInt(among))
		break
	}
	if matches.Cmp(big.NewInt(maxMatches)) > 0 {
		return tooMany(points, matches)
	}
	return nil
}

func tooMany(points, matches *big.Int) error {
	return fmt.Errorf("%v points make %v matches, past the limit of %d; use fewer --vary values, --variants or --seeds", points, matches, maxMatches)
}

// point returns a point's scenario and plan, or why it is illegal.
func (g *Grid) point(i int) (s *scenario.Scenario, p *plan.Plan, err error) {
	s = g.base.Clone()
	for a, at := range coordinates(g.Axes, i) {
		if err == nil {
			err = s.Set(g.Axes[a].Key, g.Axes[a].Values[at])
		}
	}
	if err == nil {
		p, err = s.Plan()
	}
	if err == nil {
		return s, p, nil
	}
	for _, axis := range g.Axes { // the user typed no --set for these
		if rest, ok := strings.CutPrefix(err.Error(), "--set "+axis.Key+"="); ok {
			return nil, nil, fmt.Errorf("--vary %s=%s", axis.Key, rest)
		}
	}
	return nil, nil, err
}
