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
	"github.com/netlab/netlab/lab/internal/transport"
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
	// QUIC is set by package quic. Without it, a variant that uses QUIC is an error.
	QUIC transport.Driver
}

// Run plays every variant of a scenario with each of its seeds.
func Run(ctx context.Context, s *scenarios.Scenario, options Options) (*Results, error) {
	p, err := s.Plan()
	if err != nil {
		return nil, err
	}
	r := &run{plan: p, source: sync.OnceValues(s.TOML), options: options, series: make([]series, len(p.Variants))}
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
	source  func() (string, error)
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
	v := r.plan.Variants[variant]
	job := &transport.Job{Plan: r.plan, Source: r.source, Variant: variant, Seed: r.plan.Seed + uint64(i)}
	var played time.Duration
	job.Progress = func(now time.Duration) {
		r.advanced(now-played, r.plan.Warmup+r.plan.Duration)
		played = now
	}
	if r.options.Record != nil {
		job.Record = func(machine string) (io.WriteCloser, error) { return r.options.Record(v.Name, job.Seed, machine) }
	}
	var tally *measure.Tally
	if v.Transport != plan.UDP && r.options.QUIC != nil {
		tally, err = r.options.QUIC(ctx, job)
	} else {
		tally, err = PlayJob(ctx, job, nil)
	}
	if err != nil {
		return err
	}
	outcome := outcomeOf(r.plan, v, job.Seed, tally)

	r.mu.Lock()
	defer r.mu.Unlock()
	s := &r.series[variant]
	if s.outcomes[i] = outcome; s.tally == nil {
		s.tally = tally
	} else {
		s.tally.Merge(tally)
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
