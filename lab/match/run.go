package match

import (
	"cmp"
	"context"
	"io"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/netlab/netlab/internal/bridge"
	"github.com/netlab/netlab/internal/engine/transport"
	"github.com/netlab/netlab/internal/observer/measure"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/slots"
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

	driver transport.Driver // set by package quic
}

// Run plays every variant of a scenario with each of its seeds.
// A variant that uses QUIC is an error here: see package quic.
func Run(ctx context.Context, s *scenarios.Scenario, options Options) (*Results, error) {
	r, err := newRun(s, options)
	if err != nil {
		return nil, err
	}
	p := r.plan
	for range p.Variants {
		r.series = append(r.series, series{left: p.Seeds})
	}
	const century = 100 * 365 * 24 * time.Hour // more would overflow, and never end
	matches := time.Duration(len(p.Variants) * p.Seeds)
	r.total = min(p.Warmup+p.Duration, century/matches) * matches
	if err := r.each(ctx, p.Seeds, r.play); err != nil {
		return nil, err
	}
	results := &Results{Format: resultsFormat, Scenario: p.Resolved}
	for _, s := range r.series {
		results.Variants = append(results.Variants, s.result)
	}
	return results, nil
}

type run struct {
	plan    *plan.Plan
	source  func() (string, error)
	options Options

	mu     sync.Mutex
	series []series
	// done and total are simulated time.
	done, total time.Duration
}

func newRun(s *scenarios.Scenario, options Options) (*run, error) {
	p, err := bridge.Plan(s)
	return &run{plan: p, source: sync.OnceValues(s.TOML), options: options}, err
}

// each calls play n times for every variant, on as many cores as it may use.
func (r *run) each(ctx context.Context, n int, play func(ctx context.Context, variant, i int) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(max(0, r.options.Jobs), runtime.GOMAXPROCS(0)))
	for variant := range r.plan.Variants {
		for i := 0; i < n && running.Err() == nil; i++ {
			release := slots.Take(running)
			group.Go(func() error {
				defer release()
				return play(running, variant, i)
			})
		}
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// series is one variant's matches so far.
type series struct {
	tally    *measure.Tally
	outcomes []Outcome
	left     int
	// result replaces the tally once none are left. A tally is far larger, and there may be a hundred.
	result Variant
}

// newJob returns a job that adds at most length to the progress.
func (r *run) newJob(variant int, seed uint64, length time.Duration) *transport.Job {
	job := &transport.Job{Plan: r.plan, Source: r.source, Variant: variant, Seed: seed}
	var played time.Duration
	job.Progress = func(now time.Duration) {
		now = min(now, length)
		r.advanced(now - played)
		played = now
	}
	if r.options.Record != nil {
		job.Record = func(machine string) (io.WriteCloser, error) {
			return r.options.Record(r.plan.Variants[variant].Name, seed, machine)
		}
	}
	return job
}

func (r *run) playJob(ctx context.Context, job *transport.Job) (*measure.Tally, error) {
	if r.plan.Variants[job.Variant].Transport != plan.UDP && r.options.driver != nil {
		return r.options.driver(ctx, job)
	}
	return playToEnd(ctx, job, nil)
}

// play plays the i-th seed of a variant.
func (r *run) play(ctx context.Context, variant, i int) error {
	v := r.plan.Variants[variant]
	job := r.newJob(variant, r.plan.Seed+uint64(i), r.plan.Warmup+r.plan.Duration)
	tally, err := r.playJob(ctx, job)
	if err != nil {
		return err
	}
	outcome := outcomeOf(r.plan, v, job.Seed, tally)

	r.mu.Lock()
	defer r.mu.Unlock()
	s := &r.series[variant]
	if s.tally == nil {
		s.tally, s.outcomes = tally, make([]Outcome, r.plan.Seeds)
	} else {
		s.tally.Merge(tally)
	}
	s.outcomes[i] = outcome
	if s.left--; s.left == 0 {
		s.result, s.tally = summarise(r.plan, v, s.tally, s.outcomes), nil
	}
	return nil
}

func (r *run) advanced(by time.Duration) {
	if r.options.Progress == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.done += by
	r.options.Progress(r.done, r.total)
}
