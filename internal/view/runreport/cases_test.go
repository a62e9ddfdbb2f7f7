package runreport

import (
	"slices"
	"testing"

	"github.com/netlab/netlab/internal/dev/reporttest"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/junit"
	"github.com/netlab/netlab/lab/result"
)

func TestACaseFailsOnlyForWhatFailsTheRun(t *testing.T) {
	const pass, fail, broken, skip = junit.Passed, junit.Failed, junit.Broken, junit.Skipped
	for name, c := range map[string]struct {
		met    *bool
		change func(*result.Variant)
		// want is for the budget, the desync and the trust.
		want []junit.Outcome
	}{
		"met":      {new(true), func(*result.Variant) {}, []junit.Outcome{pass, pass, pass}},
		"missed":   {new(false), func(*result.Variant) {}, []junit.Outcome{fail, pass, pass}},
		"lacking":  {nil, func(*result.Variant) {}, []junit.Outcome{skip, pass, pass}},
		"flawed":   {new(true), func(v *result.Variant) { v.Flaws = []result.Flaw{{Measure: "frozen_pct"}} }, []junit.Outcome{pass, pass, pass}},
		"busy":     {new(false), func(v *result.Variant) { v.Doubts = []string{"Busy."} }, []junit.Outcome{broken, pass, broken}},
		"desynced": {new(true), func(v *result.Variant) { v.Matches = []result.Outcome{{Desync: &result.Desync{}}} }, []junit.Outcome{pass, fail, pass}},
	} {
		p, r := reporttest.Sample(2, plan.Program)
		p.Budgets = []plan.Budget{{Text: "rtt_ms <= 5", Figure: "rtt_ms", Limit: 5}}
		r.Variants[0].Clock, r.Variants[0].Budgets = "real", []result.Verdict{{Met: c.met}}
		c.change(&r.Variants[0])
		var got []junit.Outcome
		for _, one := range Cases(p, r) {
			got = append(got, one.Outcome)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
