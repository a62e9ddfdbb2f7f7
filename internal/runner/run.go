// Package runner plays every match of a scenario, and gives its results and its film.
package runner

import (
	"cmp"
	"context"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/netlab/netlab/internal/engine"
	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/runner/summary"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// Options say how a run goes about its work. They never change a figure, and the zero value uses every core.
type Options struct {
	Pool     *jobs.Pool
	Progress jobs.Progress
	// Record and Telemetry, if set, open the files for replay logs and for a built-in netcode's telemetry lines.
	Record, Telemetry OpenLog
	// Driver plays the variants that use QUIC.
	Driver engine.Driver
	// RealGames plays a variant that is a real game.
	RealGames RealGames
	// Only, unless it is nil, names the figures that are needed beside the flaws and the budgets. Nothing else in the results may then be read.
	Only []string
	// Outcome, if set, gets the outcome of each variant's i-th seed, in calls that may overlap.
	// The results then list only the first match that desynced, so they do not grow with the seeds.
	Outcome func(variant, i int, outcome result.Outcome)
}

// OpenLog opens a file for one machine of one match. Calls for different matches may overlap.
type OpenLog func(variant string, seed uint64, machine string) (io.WriteCloser, error)

// Run plays every variant of a scenario with each of its seeds.
func Run(ctx context.Context, s *scenario.Scenario, options Options) (*result.Results, error) {
	r, err := newRun(s, options)
	if err != nil {
		return nil, err
	}
	const century = 100 * 365 * 24 * time.Hour // more would overflow
	p := r.plan
	matches, length := len(p.Variants)*p.Seeds, p.Warmup+p.Duration
	r.meter.Total = min(length, century/time.Duration(matches)) * time.Duration(matches)
	variants, all := make([]result.Variant, len(p.Variants)), make([]*summary.Series, len(p.Variants))
	for i, v := range p.Variants {
		all[i] = summary.NewSeries(p, v, p.Seed, p.Seeds, options.Outcome == nil)
	}
	err = r.Pool.Each(ctx, matches, func(ctx context.Context, n int) error {
		variant, i := n/p.Seeds, n%p.Seeds
		played, err := r.play(ctx, r.newJob(variant, p.Seed+uint64(i), length))
		if err != nil {
			return err
		}
		outcome, last := all[variant].Add(i, played.Tally)
		if options.Outcome != nil {
			options.Outcome(variant, i, outcome)
		}
		if last {
			variants[variant] = all[variant].Result()
			addDoubts(&variants[variant], &r.doubts, p.Seeds)
			variants[variant].Clock = p.Variants[variant].Clock()
			all[variant] = nil // it is far larger than the result, and there may be a hundred
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return summary.Results(p, variants...), nil
}

// run makes and plays the jobs of one scenario.
type run struct {
	Options
	plan   *plan.Plan
	source func() (string, error)
	meter  jobs.Meter
	// doubts are of a real game, which is the only variant.
	doubts summary.SeedNotes
}

func newRun(s *scenario.Scenario, options Options) (*run, error) {
	p, err := s.Plan()
	options.Pool = cmp.Or(options.Pool, jobs.NewPool(0))
	return &run{Options: options, plan: p, source: sync.OnceValues(s.Stored), meter: jobs.Meter{Report: options.Progress}}, err
}

// newJob returns a job that adds at most length to the progress.
func (r *run) newJob(variant int, seed uint64, length time.Duration) *engine.Job {
	forJob := func(open OpenLog) func(string) (io.WriteCloser, error) {
		if open == nil {
			return nil
		}
		return func(machine string) (io.WriteCloser, error) {
			return open(r.plan.Variants[variant].Name, seed, machine)
		}
	}
	progress := r.meter.Part(length)
	return &engine.Job{
		LeftOut: r.leftOut(),
		Plan:    r.plan, Source: r.source, Variant: variant, Seed: seed, Record: forJob(r.Record), Telemetry: forJob(r.Telemetry),
		Progress: func(played time.Duration) { progress(played, length) },
	}
}

func (r *run) leftOut() tally.Parts {
	if r.Only == nil {
		return 0
	}
	figures := slices.Clone(r.Only)
	for _, b := range r.plan.Budgets {
		figures = append(figures, b.Figure)
	}
	return tally.Needless(figures)
}

func (r *run) play(ctx context.Context, job *engine.Job) (*engine.Played, error) {
	if r.plan.Variants[job.Variant].Real != nil {
		played, doubts, err := r.RealGames(ctx, job)
		r.doubts.Add(job.Seed, doubts)
		return played, err
	}
	if r.plan.Variants[job.Variant].Transport != plan.UDP && r.Driver != nil {
		return r.Driver(ctx, job)
	}
	return engine.Play(ctx, job, nil)
}
