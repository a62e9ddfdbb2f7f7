package summary

import (
	"sync"

	"github.com/netlab/netlab/internal/observer/impact"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// Series gathers one variant's matches, which end in any order.
type Series struct {
	plan      *plan.Plan
	variant   plan.Variant
	firstSeed uint64
	seeds     int
	listsAll  bool

	mu               sync.Mutex
	played, desynced int
	tally            *tally.Tally
	impacts          impact.Seeds
	outcomes         []result.Outcome
	firstDesync      result.Outcome
	matchNotes       SeedNotes
	// budgeted has budgetedOf each match.
	budgeted [][]float64
}

// NewSeries awaits the matches of some seeds in a row. Unless listsAll is set, its result lists only the first match that desynced.
func NewSeries(p *plan.Plan, v plan.Variant, firstSeed uint64, seeds int, listsAll bool) *Series {
	return &Series{plan: p, variant: v, firstSeed: firstSeed, seeds: seeds, listsAll: listsAll}
}

// Add takes the i-th match, and keeps its tally. It reports whether that was the last to end.
func (s *Series) Add(i int, t *tally.Tally) (outcome result.Outcome, last bool) {
	outcome = outcomeOf(s.plan, s.variant, s.firstSeed+uint64(i), t)
	figures, impacts := budgetedOf(s.plan, s.variant, t), impact.Assess(s.plan.ForSeed(outcome.Seed), t.Worst)
	t.Worst = impact.Shared(s.plan, t.Worst)
	s.matchNotes.Add(outcome.Seed, t.Notes)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.played == 0 {
		s.start(t)
	} else {
		s.tally.Merge(t)
	}
	s.impacts.Add(impacts)
	s.budgeted[i] = figures
	if s.listsAll {
		s.outcomes[i] = outcome
	}
	if outcome.Desync != nil {
		s.desynced++
		if s.desynced == 1 || outcome.Seed < s.firstDesync.Seed {
			s.firstDesync = outcome
		}
	}
	s.played++
	return outcome, s.played == s.seeds
}

func (s *Series) start(t *tally.Tally) {
	s.tally, s.budgeted = t, make([][]float64, s.seeds)
	if s.listsAll {
		s.outcomes = make([]result.Outcome, s.seeds)
	}
}

// listed returns the outcomes for the result.
func (s *Series) listed() []result.Outcome {
	if !s.listsAll && s.desynced > 0 {
		return []result.Outcome{s.firstDesync}
	}
	return s.outcomes
}
