package compare

import (
	"fmt"
	"slices"

	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/lab/result"
)

// Verdict holds one variant of later results to one rule.
type Verdict struct {
	Rule    Rule   `json:"rule"`
	Results string `json:"results"`
	Variant string `json:"variant"`
	Change
	// Passed is nil if the baseline has no figure to compare with.
	Passed *bool `json:"passed"`
	// Why gives what the change alone does not tell.
	Why string `json:"why,omitempty"`
	// InDoubt says that a side's figures cannot be trusted, and so neither can Passed.
	InDoubt bool `json:"in_doubt,omitempty"`
}

// Failed reports whether the rule is broken, by figures that can be trusted.
func (v Verdict) Failed() bool { return v.Passed != nil && !*v.Passed && !v.InDoubt }

// Failed returns the verdicts that fail the comparison.
func (c *Comparison) Failed() []Verdict {
	return slices.DeleteFunc(slices.Clone(c.Verdicts), func(v Verdict) bool { return !v.Failed() })
}

// InDoubt returns the verdicts that can be trusted neither way.
func (c *Comparison) InDoubt() []Verdict {
	return slices.DeleteFunc(slices.Clone(c.Verdicts), func(v Verdict) bool { return !v.InDoubt })
}

func (c *Comparison) judge(rule Rule, all []Rule) error {
	inBaseline, inLater := false, false
	for _, row := range c.Rows {
		for i := 1; i < len(row); i++ {
			if row[0] == nil && row[i] == nil {
				continue
			}
			v := rule.judge(row[0], row[i], all)
			v.Results = c.Names[i]
			c.Verdicts = append(c.Verdicts, v)
			inBaseline, inLater = inBaseline || v.Before != nil, inLater || v.After != nil
		}
	}
	switch {
	case inBaseline:
		return nil
	case inLater:
		return fmt.Errorf("the baseline, %s, has no %s to compare with; make a baseline that has it, or bound it with --budget when you run", c.Names[0], rule.Figure)
	}
	return fmt.Errorf("none of the results has %s, so it could never fail; choose a figure that the comparison shows", rule.Figure)
}

func (r Rule) judge(before, after *result.Variant, all []Rule) Verdict {
	v := Verdict{Rule: r, Change: ChangeOf(r.Figure, before, after)}
	if after != nil {
		v.Variant = after.Name
	} else {
		v.Variant = before.Name
	}
	switch {
	case before == nil:
		v.Why = "the baseline has no such variant"
	case v.Before == nil:
		v.Why = "the baseline has no such figure"
	case after == nil:
		v.Passed, v.Why = new(false), "the baseline has this variant, and these results lack it"
	case v.After == nil:
		v.Passed, v.Why = new(false), "the baseline has this figure, and these results lack it"
	case r.brokenBy(v.Change):
		v.Passed = new(false)
		if r.Relative && v.Pct == nil {
			v.Why = "from 0, any change is beyond a percentage; to allow some, give it without %"
		} else if r.Relative && budget.Unit(r.Figure) == "%" {
			v.Why = "% is of the baseline's figure; for points, give the change without %"
		}
	default:
		flattered, why := r.flattered(before, after, all)
		v.Passed, v.Why = new(!flattered), why
	}
	v.InDoubt = v.Passed != nil && after != nil && len(before.Doubts)+len(after.Doubts) > 0
	return v
}

// toleratedRise is how many points an omission may grow by and fail nothing, as two runs of a real game are never quite alike.
const toleratedRise = 1

// rise returns the points by which the share grew, and says so. A variant without the measure leaves nothing out.
func rise(o verdict.Omission, before, after *result.Variant) (points float64, text string) {
	name := metric.All[o.Share].Name
	from, _ := before.Metrics.Get(name)
	to, _ := after.Metrics.Get(name)
	return rounded(to - from), fmt.Sprintf("%s rose from %.4g to %.4g, and %s", name, from, to, o.Effect)
}

func (c *Comparison) noteLeftOut(later *Results, before, after *result.Variant) {
	for _, o := range verdict.Omissions {
		if points, text := rise(o, before, after); points > 0 {
			c.note("%s, %s: %s.", later.Name, after.Name, text)
		}
	}
}

// flattered reports whether a figure that kept to the rule lost too many samples to be believed.
// Where the user has a rule against the omission's own rise, that rule decides.
func (r Rule) flattered(before, after *result.Variant, all []Rule) (flattered bool, why string) {
	id, statistic := metric.Of(r.Figure)
	for _, o := range verdict.Omissions {
		points, text := rise(o, before, after)
		if points <= 0 || r.Falls || statistic == "n" || !o.Spoils(id) {
			continue
		}
		ownRule := slices.ContainsFunc(all, func(r Rule) bool { return r.Figure == metric.All[o.Share].Name && !r.Falls })
		if points > toleratedRise && !(ownRule && figureOf(before, metric.All[o.Share].Name) != nil) {
			return true, text
		}
		why = text
	}
	return false, why
}
