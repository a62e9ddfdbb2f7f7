package comparereport

import (
	"fmt"
	"strings"

	"github.com/netlab/netlab/internal/tool/compare"
	"github.com/netlab/netlab/internal/view/junit"
)

// Cases returns a test case for each rule and variant.
func Cases(c *compare.Comparison) (cases []junit.Case) {
	for _, v := range c.Verdicts {
		one := junit.Case{Variant: v.Variant, Name: v.Rule.Text, Message: ruleFigures(v)}
		if len(c.Results) > 2 {
			one.Variant = v.Results + "." + v.Variant
		}
		switch {
		case v.InDoubt:
			one.Outcome, one.Message = junit.Broken, one.Message+"; "+WhyInDoubt(c, v)
		case v.Failed():
			one.Outcome = junit.Failed
		case v.Passed == nil:
			one.Outcome = junit.Skipped
		}
		cases = append(cases, one)
	}
	return cases
}

// ruleFigures gives what a verdict rests on, such as "200.0 → 230.0 ms, +15.0%".
func ruleFigures(v compare.Verdict) string {
	if v.By == nil {
		return v.Why
	}
	places := verdictPlaces(v)
	return strings.TrimSuffix(fmt.Sprintf("%s, %s; %s", fromTo(v.Change, places), percentChange(v.Change, places), v.Why), "; ")
}

// WhyInDoubt gives the first doubt on either side of a verdict.
func WhyInDoubt(c *compare.Comparison, v compare.Verdict) string {
	for _, d := range c.Doubts {
		if d.Results == c.Names[0] || d.Results == v.Results {
			return fmt.Sprintf("%s is in doubt. %s", d.Results, d.Text)
		}
	}
	return ""
}
