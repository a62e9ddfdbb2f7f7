package words

import (
	"testing"

	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
)

func TestAVariantsLineSaysWhatSetsItApart(t *testing.T) {
	for _, c := range []struct{ scenario, variant, want string }{
		{"duel", "rollback-0", "input_delay_ticks = 0"},
		{"duel", "rollback-4", "input_delay_ticks = 4"},
		{"duel", "lockstep", plan.Lockstep.Traits().Summary},
		{"rts", "snapshots", "naive: " + plan.Naive.Traits().Summary},
		{"bugs", "correct", "no bug"},
		{"bugs", "no-trim", "bug = no-trim"},
		{"soccer", "predict-all", "predict = all (reconciled)"},
		{"soccer", "predict-smoothed", "predict = all, smoothing = 100ms (reconciled)"},
		{"royale", "whole-world", "no relevancy_radius, no snapshot_budget"},
		{"shooter", "128-tick", "tick_rate = 128, snapshot_rate = 128"},
	} {
		s, err := scenario.Load(c.scenario)
		if err != nil {
			t.Fatal(err)
		}
		p, err := s.Plan()
		if err != nil {
			t.Fatal(err)
		}
		if got := VariantLine(p, c.variant); got != c.want {
			t.Errorf("%s of %s has %q, want %q", c.variant, c.scenario, got, c.want)
		}
	}
}
