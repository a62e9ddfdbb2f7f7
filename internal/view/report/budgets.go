package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/lab/result"
)

// budgetSheet has a row for each budget and each variant that it binds.
func budgetSheet(p *plan.Plan, r *result.Results) sheet {
	s := sheet{
		ID: "budgets", Intro: "A budget must hold for every player that it covers, so each row shows the worst of them.",
		Headings: append(textHeadings("verdict", "budget", "variant", "worst player"), heading{Unit: "value"}, heading{Text: true}),
	}
	counts := map[string]int{}
	judged := make([]int, len(r.Variants)) // a variant's verdicts are in the order of the plan's budgets
	for _, b := range p.Budgets {
		name := b.Text
		if b.Group != "" {
			name += " for " + b.Group
		}
		for i, v := range r.Variants {
			if !b.Binds(v.Name) {
				continue
			}
			verdict := v.Budgets[judged[i]]
			judged[i]++
			word := verdictWord(verdict.Met)
			counts[word]++
			if verdict.Close {
				counts[closeWord]++
			}
			remark := remarkOn(verdict)
			if why := flawWords(v.Flaws); word == metWord && why != "" {
				remark = strings.TrimSuffix(onPaper+": "+why+"; "+remark, "; ")
			}
			s.Rows = append(s.Rows, sheetRow{
				Cells: []string{word, name, v.Name, cmp.Or(verdict.Player, absent), besideLimit(verdict.Value, b), remark},
				Class: "verdict " + strings.ToLower(word),
			})
		}
	}
	s.Title = fmt.Sprintf("Budgets: %d met, %d missed", counts[metWord], counts[missedWord])
	if counts[closeWord] > 0 {
		s.Title += fmt.Sprintf(", %d of them close", counts[closeWord])
		s.Intro += " Sampling error could turn a close verdict: a longer run or more seeds make it surer."
	}
	return s
}

const metWord, missedWord, closeWord = "met", "MISSED", "close"

// onPaper marks a budget that a flawed variant meets.
const onPaper = "on paper only"

// remarkOn says what a verdict's word and value leave out: its reason, and whether it is close.
func remarkOn(v result.Verdict) string {
	switch {
	case !v.Close:
		return v.Why
	case v.Why != "":
		return closeWord + ": " + v.Why
	}
	return closeWord + ": " + counted(int(v.Samples), "sample")
}

// closeCalls lists a sweep's close verdicts on a variant, each with its worst player's interval.
func (s sweepData) closeCalls(v *sweep.Variant) (text string) {
	for _, j := range s.judge(v.Name, v.Budgets) {
		if !j.verdict.Close {
			continue
		}
		if low := j.verdict.Low; low != nil && j.verdict.Why == "" && (j.Limit < *low || j.Limit > *j.verdict.High) {
			text += "; " + closeWord + ": another player's " + j.Figure + " is less sure"
			continue
		}
		text += "; " + remarkOn(j.verdict)
		if j.verdict.Low != nil {
			text += fmt.Sprintf(" put %s's %s at %s to %s", j.verdict.Player, j.Figure, besideLimit(j.verdict.Low, j.Budget), besideLimit(j.verdict.High, j.Budget))
		}
	}
	return text
}

func verdictWord(met *bool) string {
	switch {
	case met == nil:
		return absent
	case *met:
		return metWord
	}
	return missedWord
}

// besideLimit rounds a value, but never onto or across its limit: "100.0" must not miss "<= 100".
func besideLimit(value *float64, b plan.Budget) string {
	if value == nil {
		return absent
	}
	unit, places := budget.Unit(b.Figure), 1
	if unit == "" {
		places = 3
	}
	if strings.HasSuffix(b.Figure, ".n") {
		places = 0
	}
	return strings.TrimSpace(units.FormatBeside(*value, b.Limit, places) + " " + unit)
}
