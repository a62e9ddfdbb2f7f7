package match

import (
	"sync"

	"github.com/netlab/netlab/internal/observer/impact"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// series gathers one variant's matches, which end in any order.
type series struct {
	plan      *plan.Plan
	variant   plan.Variant
	firstSeed uint64
	seeds     int
	// listsAll keeps every outcome. Without it only the first desync is kept.
	listsAll bool

	mu               sync.Mutex
	played, desynced int
	tally            *tally.Tally
	impacts          impact.Seeds
	outcomes         []Outcome
	firstDesync      Outcome
	// budgeted has budgetedOf each match.
	budgeted [][]float64
}

// add takes the i-th match, and reports whether it was the last to end.
func (s *series) add(i int, t *tally.Tally, outcome Outcome) bool {
	figures, impacts := budgetedOf(s.plan, s.variant, t), impact.Assess(s.plan, t.Worst)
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
	return s.played == s.seeds
}

func (s *series) start(t *tally.Tally) {
	s.tally, s.budgeted = t, make([][]float64, s.seeds)
	if s.listsAll {
		s.outcomes = make([]Outcome, s.seeds)
	}
}

// listed returns the outcomes for the result.
func (s *series) listed() []Outcome {
	if !s.listsAll && s.desynced > 0 {
		return []Outcome{s.firstDesync}
	}
	return s.outcomes
}
