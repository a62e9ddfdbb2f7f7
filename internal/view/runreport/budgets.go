package runreport

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// judgement is a verdict, with its budget and its variant.
type judgement struct {
	result.Verdict
	budget  plan.Budget
	variant *result.Variant
}

// judgements returns one for each budget and each variant that it binds.
func judgements(p *plan.Plan, r *result.Results) (all []judgement) {
	judged := make([]int, len(r.Variants)) // a variant's verdicts are in the order of the plan's budgets
	for _, b := range p.Budgets {
		for i := range r.Variants {
			if v := &r.Variants[i]; b.Binds(v.Name) {
				all = append(all, judgement{v.Budgets[judged[i]], b, v})
				judged[i]++
			}
		}
	}
	return all
}

func (j judgement) name() string {
	if j.budget.Group != "" {
		return j.budget.Text + " for " + j.budget.Group
	}
	return j.budget.Text
}

func (j judgement) value() string { return words.BesideLimit(j.Value, j.budget) }

func (j judgement) remark() string {
	remark := words.Remark(j.Verdict)
	if why := words.GravestFlaw(verdict.Flattering(j.variant.Flaws)); words.Verdict(j.Met) == words.Met && why != "" {
		return strings.TrimSuffix(onPaper+": "+why+"; "+remark, "; ")
	}
	return remark
}

// grounds gives the worst player's figure, and any reason that it does not show.
func (j judgement) grounds() string {
	switch {
	case j.Value != nil:
		return strings.TrimSuffix(j.Player+" has "+j.value()+"; "+j.Why, "; ")
	case j.Player != "":
		return j.Player + " has " + j.Why
	}
	return j.Why
}

// budgetTable has a row for each budget and each variant that it binds.
func budgetTable(p *plan.Plan, r *result.Results) table.Table {
	s := table.Table{
		ID: "budgets", Intro: "A budget must hold for every player that it covers, so each row shows the worst of them.",
		Headings: slices.Concat(table.TextHeadings("verdict"), table.NameHeadings("budget", "variant"), table.TextHeadings("worst player"),
			[]table.Heading{{Unit: "value"}, {Text: true}}),
	}
	counts := map[string]int{}
	for _, j := range judgements(p, r) {
		word := words.Verdict(j.Met)
		counts[word]++
		if j.Close {
			counts[words.Close]++
		}
		s.Rows = append(s.Rows, table.Row{
			Cells: []string{word, j.name(), j.variant.Name, cmp.Or(j.Player, words.Absent), j.value(), j.remark()},
			Class: "verdict " + strings.ToLower(word),
		})
	}
	s.Title = fmt.Sprintf("Budgets: %d met, %d missed", counts[words.Met], counts[words.Missed])
	if counts[words.Close] > 0 {
		s.Title += fmt.Sprintf(", %d of them close", counts[words.Close])
		s.Intro += " Sampling error could turn a close verdict: a longer run or more seeds make it surer."
	}
	return s
}

// onPaper marks a budget that a variant meets while a flaw flatters it.
const onPaper = "on paper only"
