package population

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/grid"
)

const (
	// roundSize is how many matches are played between looks at the intervals.
	roundSize = 100
	// These are half an interval, in points: of the whole, and under a ping limit.
	precision, limitPrecision = 2, 5
	// enough matches reach precision even if half are good for all their players and half for none.
	enough = 2500
	// enoughUnderLimit do the same for limitPrecision.
	enoughUnderLimit = 400
)

// study is all that shapes the results, beside the grid. A journal keeps it.
type study struct {
	File
	// Matches is zero to play to a precision.
	Matches int
	Limits  []limit
}

type limit struct {
	Millis, LetIn float64
	// GroupsLetIn has a percentage for each of the file's groups. A shard of an earlier netlab has none.
	GroupsLetIn []float64 `json:",omitempty"`
}

// Jobs returns those that play the sessions at each of g's points: first all of them, and then those under each ping limit.
// It chooses limits if none is given. The options must have a Pool. Every error is bad input.
func (s *Sessions) Jobs(g *grid.Grid, matches int, pingLimits []time.Duration, options runner.Options) (list jobs.List, err error) {
	for base, p := range g.Legal() {
		if err := s.check(base, p); err != nil {
			return list, err
		}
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
	for _, millis := range slices.Compact(limits) {
		under := all.upTo(millis)
		if len(under) == 0 {
			return list, fmt.Errorf("--ping-limits: %gms lets nobody in; the shortest round trip is %gms", millis, all[0].rtt)
		}
		pools = append(pools, under)
		about.Limits = append(about.Limits, limit{millis, percent(under.weight() / all.weight()), all.groupsWithin(under, len(s.Groups))})
	}
	header := g.Header
	header.Jobs *= len(pools)
	if header.Jobs > jobs.MaxJobs {
		return list, fmt.Errorf("%d points of %d parts are past the limit of %d; use fewer --vary values", g.Jobs, len(pools), jobs.MaxJobs)
	}
	header.Study, err = json.Marshal(about)
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %s", g.Key, header.Study))
	header.Key = fmt.Sprintf("%x", sum[:8])
	list = jobs.List{Header: &header, Cost: func(job int) time.Duration { return g.Cost(job / len(pools)) }}
	list.Size = func(job int) jobs.Size {
		size := g.Size(job / len(pools))
		if size.Matches == 0 {
			return size
		}
		size.Matches, size.MayStopEarly = cmp.Or(matches, enough), matches == 0
		if job%len(pools) > 0 && matches == 0 {
			size.Matches = enoughUnderLimit
		}
		return size
	}
	options.Only = []string{}
	var shared sharedMatches
	list.Do = func(ctx context.Context, job *jobs.Job) (any, error) {
		point, n := job.Number/len(pools), job.Number%len(pools)
		played, done := shared.at(point, pools), part{Set: g.Axes.Set(g.Axes.At(point))}
		base, p, err := g.Point(point)
		if err != nil {
			done.Skipped = err.Error()
			return done, nil
		}
		e := estimate{sessions: s, base: base, plan: p, options: options, matches: matches, points: precision, played: played}
		if n > 0 {
			e.points = limitPrecision
		}
		done.Result, err = e.play(ctx, lineups(pools, n, p.Seed, len(p.Players), cmp.Or(matches, enough)), job.Progress)
		return done, g.Played(ctx, point, err)
	}
	return list, err
}

// check refuses a point that sessions cannot be played at.
func (s *Sessions) check(base *scenario.Scenario, p *plan.Plan) error {
	if len(p.Budgets) == 0 {
		return errors.New("population needs a budget, to say what an acceptable game is; add one, such as --budget 'input_delay_ms.p95 <= 100'")
	}
	for _, v := range p.Variants {
		switch {
		case v.Direct && v.Real != nil:
			return errors.New("the peers have a direct route, and a session gives only the link to a server; add --set route=relay")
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

// An estimate plays one pool at one point, until its share is known well enough.
type estimate struct {
	sessions *Sessions
	base     *scenario.Scenario
	plan     *plan.Plan
	options  runner.Options
	matches  int
	points   float64
	played   *playedMatches
}

// part is what a journal keeps of one job.
type part struct {
	Set     map[string]string
	Skipped string `json:",omitempty"`
	Result  outcome
}

// outcome is what an estimate found.
type outcome struct {
	Matches  int
	Variants []tally
	// Doubted counts the matches of a real game whose figures are in doubt, and Doubt says why for the first.
	Doubted int    `json:",omitempty"`
	Doubt   string `json:",omitempty"`
}

// play decides whether to go on only between rounds, so the number of jobs changes nothing.
func (e estimate) play(ctx context.Context, from iter.Seq[lineup], progress jobs.Progress) (outcome, error) {
	var o outcome
	for _, v := range e.plan.Variants {
		o.Variants = append(o.Variants, newTally(e.plan, v))
	}
	most := cmp.Or(e.matches, enough)
	var round []lineup
	for next := range from {
		if round = append(round, next); len(round) < min(roundSize, most-o.Matches) {
			continue
		}
		if err := e.playRound(ctx, round, &o, most, progress); err != nil {
			return o, err
		}
		o.Matches += len(round)
		if e.matches == 0 && !slices.ContainsFunc(o.Variants, func(v tally) bool { return !v.All.share().within(e.points) }) {
			most = o.Matches
		}
		progress(time.Duration(o.Matches), time.Duration(most))
		if round = nil; o.Matches == most {
			break
		}
	}
	return o, nil
}

// playRound adds a round to the outcome, but for its count of matches. most is the total for the progress.
func (e estimate) playRound(ctx context.Context, round []lineup, o *outcome, most int, progress jobs.Progress) error {
	var ended atomic.Int64
	matches := make([]*match, len(round))
	err := e.options.Pool.Each(ctx, len(round), func(ctx context.Context, n int) error {
		m, isNew := e.played.claim(round[n])
		if matches[n] = m; isNew {
			m.verdicts, m.doubt, m.err = e.playMatch(ctx, round[n])
			close(m.ended)
		}
		progress(time.Duration(o.Matches)+time.Duration(ended.Add(1)), time.Duration(most)) // a round of a real game may take an hour
		if isNew {
			return m.err
		}
		return nil
	})
	if err != nil {
		return err
	}
	// Only now does it wait for those that another part is playing, so that the two share the work.
	for n, m := range matches {
		<-m.ended
		verdicts, doubt, err := m.verdicts, m.doubt, m.err
		if errors.Is(err, context.Canceled) && ctx.Err() == nil { // the other part was stopped, and this one was not
			verdicts, doubt, err = e.playMatch(ctx, round[n])
		}
		if err != nil {
			return err
		}
		for i := range verdicts {
			o.Variants[i].add(verdicts[i], round[n].players)
		}
		if doubt != "" {
			o.Doubted, o.Doubt = o.Doubted+1, cmp.Or(o.Doubt, doubt)
		}
	}
	return nil
}

// playMatch returns the verdicts of each variant, and any doubt on a real game's figures.
func (e estimate) playMatch(ctx context.Context, l lineup) (all []verdicts, doubt string, err error) {
	seated, err := e.sessions.seat(e.base, l)
	if err != nil {
		return nil, "", err
	}
	results, err := runner.Run(ctx, seated, e.options)
	if err != nil {
		return nil, "", fmt.Errorf("with round trips of %s ms: %w", l.roundTrips(), err)
	}
	for i, v := range results.Variants {
		all, doubt = append(all, verdictsOf(e.plan, e.plan.Variants[i], v)), doubt+strings.Join(v.Doubts, " ")
	}
	return all, doubt, nil
}
