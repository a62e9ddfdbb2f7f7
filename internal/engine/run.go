package engine

import (
	"cmp"
	"context"
	"io"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// Options say how a Run goes about its work. match.Options documents the first three fields.
type Options struct {
	Jobs     int
	Progress func(done, total time.Duration)
	Record   func(variant string, seed uint64, machine string) (io.WriteCloser, error)
	Extras
}

// Run plays the matches of one scenario.
type Run struct {
	Plan    *plan.Plan
	source  func() (string, error)
	options Options

	mu sync.Mutex
	// done and total are simulated time.
	done, total time.Duration
}

// NewRun plans a scenario.
func NewRun(s *scenario.Scenario, options Options) (*Run, error) {
	p, err := s.Plan()
	return &Run{Plan: p, source: sync.OnceValues(s.Stored), options: options}, err
}

// PlayAll plays every variant with each seed, and hands over the figures of the i-th seed. Those calls may overlap.
func (r *Run) PlayAll(ctx context.Context, played func(variant, i int, t *tally.Tally)) error {
	const century = 100 * 365 * 24 * time.Hour // more would overflow, and never end
	p := r.Plan
	matches, length := time.Duration(len(p.Variants)*p.Seeds), p.Warmup+p.Duration
	r.total = min(length, century/matches) * matches
	return r.each(ctx, p.Seeds, func(ctx context.Context, variant, i int) error {
		match, err := r.playJob(ctx, r.newJob(variant, p.Seed+uint64(i), length))
		if err == nil {
			played(variant, i, match.Tally)
		}
		return err
	})
}

// each calls play n times for every variant, on as many cores as it may use.
func (r *Run) each(ctx context.Context, n int, play func(ctx context.Context, variant, i int) error) error {
	slots := r.options.Slots
	if slots == nil {
		slots = semaphore.NewWeighted(int64(cmp.Or(max(0, r.options.Jobs), runtime.GOMAXPROCS(0))))
	}
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var group sync.WaitGroup
	for match := range len(r.Plan.Variants) * n {
		if slots.Acquire(running, 1) != nil {
			break
		}
		group.Go(func() {
			defer slots.Release(1)
			if err := play(running, match/n, match%n); err != nil {
				stop(err) // before the slot is free, so that with one slot no later match starts
			}
		})
	}
	group.Wait()
	return cmp.Or(ctx.Err(), context.Cause(running))
}

// newJob returns a job that adds at most length to the progress.
func (r *Run) newJob(variant int, seed uint64, length time.Duration) *Job {
	job := &Job{Plan: r.Plan, Source: r.source, Variant: variant, Seed: seed, checkpoints: r.options.Checkpoints}
	var played time.Duration
	job.Progress = func(now time.Duration) {
		now = max(played, min(now, length))
		r.advanced(now - played)
		played = now
	}
	forJob := func(create func(string, uint64, string) (io.WriteCloser, error)) func(string) (io.WriteCloser, error) {
		if create == nil {
			return nil
		}
		return func(machine string) (io.WriteCloser, error) {
			return create(r.Plan.Variants[variant].Name, seed, machine)
		}
	}
	job.Record, job.Telemetry = forJob(r.options.Record), forJob(r.options.Telemetry)
	return job
}

func (r *Run) playJob(ctx context.Context, job *Job) (*Played, error) {
	v := r.Plan.Variants[job.Variant]
	unstepped := v.Model.Traits().Outside && len(v.Command) == 0
	if (v.Transport != plan.UDP || unstepped) && r.options.Driver != nil {
		return r.options.Driver(ctx, job)
	}
	return Play(ctx, job, nil)
}

func (r *Run) advanced(by time.Duration) {
	if r.options.Progress == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.done += by
	r.options.Progress(r.done, r.total)
}
