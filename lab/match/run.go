package match

import (
	"context"
	"io"
	"time"

	"github.com/netlab/netlab/internal/engine"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario"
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

	hidden
}

type hidden = engine.Hidden

// Run plays every variant of a scenario with each of its seeds.
// A variant that uses QUIC is an error here: see package quic.
func Run(ctx context.Context, s *scenarios.Scenario, options Options) (*Results, error) {
	run, err := engine.NewRun((*scenario.Scenario)(s), engine.Options{
		Jobs: options.Jobs, Progress: options.Progress, Record: options.Record, Extras: *engine.ExtrasOf(&options.hidden),
	})
	if err != nil {
		return nil, err
	}
	p := run.Plan
	results := &Results{Format: resultsFormat, Scenario: p.Resolved, Variants: make([]Variant, len(p.Variants))}
	all, handOver := make([]*series, len(p.Variants)), engine.ExtrasOf(&options.hidden).Outcome
	for i, v := range p.Variants {
		all[i] = &series{plan: p, variant: v, firstSeed: p.Seed, seeds: p.Seeds, listsAll: handOver == nil}
	}
	err = run.PlayAll(ctx, func(variant, i int, t *tally.Tally) {
		outcome := outcomeOf(p, p.Variants[variant], p.Seed+uint64(i), t)
		if handOver != nil {
			handOver(variant, i, outcome)
		}
		if all[variant].add(i, t, outcome) {
			results.Variants[variant] = all[variant].summarise()
			all[variant] = nil // it is far larger than the result, and there may be a hundred
		}
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}
