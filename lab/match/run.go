package match

import (
	"context"
	"io"
	"sync"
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
	all := make([]series, len(p.Variants))
	err = run.PlayAll(ctx, func(variant, i int, t *tally.Tally) {
		v, s := p.Variants[variant], &all[variant]
		if s.add(i, p.Seeds, t, outcomeOf(p, v, p.Seed+uint64(i), t), budgetedOf(p, v, t)) {
			results.Variants[variant] = summarise(p, v, s.tally, s.outcomes, s.budgeted)
			s.tally, s.budgeted = nil, nil // they are far larger than the result, and there may be a hundred
		}
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}

// series is one variant's matches so far.
type series struct {
	mu       sync.Mutex
	tally    *tally.Tally
	outcomes []Outcome
	budgeted []budgeted
	played   int
}

// add takes the i-th match of so many, and reports whether it was the last to end.
func (s *series) add(i, of int, t *tally.Tally, outcome Outcome, figures budgeted) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.played == 0 {
		s.tally, s.outcomes, s.budgeted = t, make([]Outcome, of), make([]budgeted, of)
	} else {
		s.tally.Merge(t)
	}
	s.outcomes[i], s.budgeted[i] = outcome, figures
	s.played++
	return s.played == of
}
