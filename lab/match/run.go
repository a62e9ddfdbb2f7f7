package match

import (
	"cmp"
	"context"
	"io"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/netlab/netlab/internal/plan"
	"github.com/netlab/netlab/internal/slots"
	"github.com/netlab/netlab/lab/internal/measure"
	"github.com/netlab/netlab/lab/scenarios"
)

// Options say how Run goes about its work. They never change a result.
type Options struct {
	// Jobs is how many matches run at once. Zero uses every core.
	Jobs int
	// Progress, if set, gets the simulated time so far and in all. Calls never overlap.
	Progress func(done, total time.Duration)
	// Record, if set, opens the file for a log of the server or of a peer, which package replay reads.
	// Run writes it as the match goes, and closes it. Calls for different matches may overlap.
	Record func(variant string, seed uint64, machine string) (io.WriteCloser, error)
}

// Run plays every variant of a scenario with each of its seeds.
func Run(ctx context.Context, s *scenarios.Scenario, options Options) (*Results, error) {
	p, err := s.Plan()
	if err != nil {
		return nil, err
	}
	r := &run{plan: p, options: options, series: make([]series, len(p.Variants))}
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(max(0, options.Jobs), runtime.GOMAXPROCS(0)))
	for variant := range p.Variants {
		r.series[variant].outcomes = make([]Outcome, p.Seeds)
		for i := 0; i < p.Seeds && running.Err() == nil; i++ {
			release := slots.Take(running)
			group.Go(func() error {
				defer release()
				return r.play(running, variant, i)
			})
		}
	}
	if err := cmp.Or(group.Wait(), ctx.Err()); err != nil {
		return nil, err
	}
	results := &Results{Format: resultsFormat, Scenario: p.Resolved}
	for i, v := range p.Variants {
		results.Variants = append(results.Variants, summarise(p, v, r.series[i].tally, r.series[i].outcomes))
	}
	return results, nil
}

type run struct {
	plan    *plan.Plan
	options Options

	mu     sync.Mutex
	series []series
	done   time.Duration
}

// series is one variant's matches so far.
type series struct {
	tally    *measure.Tally
	outcomes []Outcome
}

// play plays the i-th seed of a variant.
func (r *run) play(ctx context.Context, variant, i int) (err error) {
	logs := &recording{create: r.options.Record}
	defer func() { err = logs.close(err) }()
	m, err := start(r.plan, r.plan.Variants[variant], r.plan.Seed+uint64(i), Hooks{}, logs)
	if err != nil {
		return err
	}
	const stride = 250 * time.Millisecond // short enough for the largest match to answer an interrupt at once
	for at := time.Duration(0); at < m.end(); at += stride {
		if err := cmp.Or(ctx.Err(), logs.err, m.Advance(min(at+stride, m.end()))); err != nil {
			return err
		}
		r.advanced(min(stride, m.end()-at), m.end())
	}
	if err := m.drain(); err != nil {
		return err
	}
	outcome := m.outcome()

	r.mu.Lock()
	defer r.mu.Unlock()
	s := &r.series[variant]
	if s.outcomes[i] = outcome; s.tally == nil {
		s.tally = m.tally
	} else {
		s.tally.Merge(m.tally)
	}
	return nil
}

func (r *run) advanced(by, matchLength time.Duration) {
	if r.options.Progress == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	const century = 100 * 365 * 24 * time.Hour // more would overflow, and never end
	matches := time.Duration(len(r.series) * r.plan.Seeds)
	r.done += by
	r.options.Progress(r.done, min(matchLength, century/matches)*matches)
}
