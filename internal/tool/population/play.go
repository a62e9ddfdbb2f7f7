package population

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/sweep"
)

const (
	// roundSize is how many matches are played between looks at the intervals.
	roundSize = 100
	// These are half an interval, in points: of the whole, and under a ping limit.
	precision, limitPrecision = 2, 5
	// enough matches reach precision even if half are good for all their players and half for none.
	enough = 2500
)

// study is all that shapes the results, beside the grid. A journal keeps it.
type study struct {
	File
	// Matches is zero to play to a precision.
	Matches int
	Limits  []limit
}

type limit struct{ Millis, LetIn float64 }

// Grid returns a grid that plays the sessions at each of g's points: first all of them, and then those under each ping limit.
// It chooses limits if none is given. Every error is bad input.
func (s *Sessions) Grid(g *sweep.Grid, matches int, pingLimits []time.Duration) (*sweep.Grid, error) {
	if err := g.EachLegal(s.check); err != nil {
		return nil, err
	}
	all := pool(s.all)
	var limits []float64
	for _, given := range pingLimits {
		limits = append(limits, float64(given)/float64(time.Millisecond))
	}
	if limits == nil {
		limits = all.usualLimits()
	}
	slices.Sort(limits)
	about, pools := study{File: s.File, Matches: matches}, []pool{all}
	parts := sweep.Axis{Key: "ping limit", Values: []string{"none"}}
	for _, millis := range slices.Compact(limits) {
		under := all.upTo(millis)
		if len(under) == 0 {
			return nil, fmt.Errorf("--ping-limits: %gms lets nobody in; the shortest round trip is %gms", millis, all[0].rtt)
		}
		pools, parts.Values = append(pools, under), append(parts.Values, fmt.Sprintf("%gms", millis))
		about.Limits = append(about.Limits, limit{millis, percent(under.weight() / all.weight())})
	}
	return g.ForStudy(about, parts, func(ctx context.Context, base *scenario.Scenario, p *plan.Plan, part int, options runner.Options) (any, error) {
		t := trial{sessions: s, base: base, plan: p, options: options, matches: matches, points: precision}
		if part > 0 {
			t.points = limitPrecision
		}
		return t.play(ctx, pools[part], rand.New(rand.NewPCG(p.Seed, uint64(part))))
	})
}

// check refuses a point that sessions cannot be played at.
func (s *Sessions) check(base *scenario.Scenario, p *plan.Plan) error {
	if len(p.Budgets) == 0 {
		return errors.New("population needs a budget, to say what an acceptable game is; add one, such as --budget 'input_delay_ms.p95 <= 100'")
	}
	for _, v := range p.Variants {
		switch {
		case v.Direct:
			return fmt.Errorf("%s has a direct route, and a session gives only the link to a server; relay it, or leave it out with --variants", v.Name)
		case v.Transport != plan.UDP:
			return fmt.Errorf("%s uses QUIC, and population plays only over UDP; leave it out with --variants", v.Name)
		}
	}
	seated, err := s.seat(base, lineup{players: slices.Repeat(s.all[:1], len(p.Players))})
	if err == nil {
		_, err = seated.Plan()
	}
	if err != nil {
		return fmt.Errorf("with the sessions as the players' links: %w", err)
	}
	return nil
}

func (s *Sessions) seat(base *scenario.Scenario, l lineup) (*scenario.Scenario, error) {
	var links []map[string]string
	for _, player := range l.players {
		links = append(links, s.linkOf(player))
	}
	return base.Seated(l.seed, links)
}

// A trial plays one pool at one point.
type trial struct {
	sessions *Sessions
	base     *scenario.Scenario
	plan     *plan.Plan
	options  runner.Options
	matches  int
	points   float64
}

// outcome is what a journal keeps of a trial.
type outcome struct {
	Matches  int
	Variants []tally
}

// play decides whether to go on only between rounds, so the number of jobs changes nothing.
func (t trial) play(ctx context.Context, from pool, random *rand.Rand) (outcome, error) {
	var o outcome
	for _, v := range t.plan.Variants {
		o.Variants = append(o.Variants, newTally(t.plan, v))
	}
	most, progress := cmp.Or(t.matches, enough), t.options.Progress
	t.options.Progress = nil
	for o.Matches < most {
		round := from.draw(random, min(roundSize, most-o.Matches), len(t.plan.Players))
		if err := t.playRound(ctx, round, o.Variants); err != nil {
			return o, err
		}
		o.Matches += len(round)
		mayStop := t.matches == 0 || t.points == limitPrecision
		if mayStop && !slices.ContainsFunc(o.Variants, func(v tally) bool { return !v.All.share().within(t.points) }) {
			most = o.Matches
		}
		if progress != nil {
			progress(time.Duration(o.Matches), time.Duration(most))
		}
	}
	return o, nil
}

func (t trial) playRound(ctx context.Context, round []lineup, tallies []tally) error {
	var mu sync.Mutex
	return t.options.Pool.Each(ctx, len(round), func(ctx context.Context, n int) error {
		seated, err := t.sessions.seat(t.base, round[n])
		if err != nil {
			return err
		}
		results, err := runner.Run(ctx, seated, t.options)
		if err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		for i, v := range results.Variants {
			tallies[i].add(t.plan, t.plan.Variants[i], v, round[n].players)
		}
		return nil
	})
}
