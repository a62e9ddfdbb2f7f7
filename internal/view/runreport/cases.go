package runreport

import (
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/internal/view/junit"
	"github.com/netlab/netlab/lab/result"
)

// Cases returns a test case for each thing that can fail a run: a budget, a desync, and a doubt on a real game's figures.
func Cases(p *plan.Plan, r *result.Results) (cases []junit.Case) {
	for _, j := range judgements(p, r) {
		cases = append(cases, budgetCase(j))
	}
	for _, v := range r.Variants {
		cases = append(cases, desyncCase(v))
		trust := junit.Case{Variant: v.Name, Name: "figures can be trusted", Message: strings.Join(v.Doubts, " ")}
		if len(v.Doubts) > 0 {
			trust.Outcome = junit.Broken
		}
		if v.Clock != "" {
			cases = append(cases, trust)
		}
	}
	return cases
}

func budgetCase(j judgement) junit.Case {
	c := junit.Case{Variant: j.variant.Name, Name: j.name(), Message: j.grounds()}
	if j.Close {
		c.Message += "; the verdict is close"
	}
	switch flattering := verdict.Flattering(j.variant.Flaws); {
	case j.Met == nil:
		c.Outcome = junit.Skipped
	case len(j.variant.Doubts) > 0:
		c.Outcome, c.Message = junit.Broken, c.Message+"; the figures are in doubt"
	case !*j.Met:
		c.Outcome = junit.Failed
	case len(flattering) > 0:
		c.Message += fmt.Sprintf("; met %s: %s", onPaper, verdict.Describe(flattering[0]))
	}
	return c
}

func desyncCase(v result.Variant) junit.Case {
	c := junit.Case{Variant: v.Name, Name: "no desync"}
	if i := slices.IndexFunc(v.Matches, func(m result.Outcome) bool { return m.Desync != nil }); i >= 0 {
		c.Outcome, c.Message = junit.Failed, verdict.DescribeDesync(v.Matches[i].Desync)
	} else if !v.IsProgram() && !plan.Model(v.Model).Peer() {
		c.Outcome, c.Message = junit.Skipped, "only peers can desync"
	}
	return c
}
