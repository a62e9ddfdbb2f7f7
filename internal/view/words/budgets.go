package words

import (
	"cmp"

	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/lab/result"
)

// The words for a verdict on a budget.
const Met, Missed, Close = "met", "MISSED", "close"

// Remark says what a verdict's word and value leave out: its reason, and whether it is close.
func Remark(v result.Verdict) string {
	switch {
	case !v.Close:
		return v.Why
	case v.Why != "":
		return Close + ": " + v.Why
	}
	return Close + ": " + Counted(int(v.Samples), "sample")
}

// Verdict says whether a budget is met. A budget that does not apply gets a dash.
func Verdict(met *bool) string {
	switch {
	case met == nil:
		return Absent
	case *met:
		return Met
	}
	return Missed
}

// BesideLimit rounds a value, but never onto or across its limit: "100.0" must not miss "<= 100".
func BesideLimit(value *float64, b plan.Budget) string {
	if value == nil {
		return Absent
	}
	return budget.BesideLimit(*value, b)
}

// GravestFlaw words the gravest of some flaws, or is empty if there is none.
func GravestFlaw(flaws []result.Flaw) string {
	if len(flaws) == 0 {
		return ""
	}
	return verdict.Describe(flaws[0])
}

// BudgetName returns a budget's text, and whom it is for.
func BudgetName(b plan.Budget) string {
	if whose := cmp.Or(b.Group, b.Variant); whose != "" {
		return b.Text + " for " + whose
	}
	return b.Text
}
