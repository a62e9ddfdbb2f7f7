package runreport

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// budgetTable has a row for each budget and each variant that it binds.
func budgetTable(p *plan.Plan, r *result.Results) table.Table {
	s := table.Table{
		ID: "budgets", Intro: "A budget must hold for every player that it covers, so each row shows the worst of them.",
		Headings: append(table.TextHeadings("verdict", "budget", "variant", "worst player"), table.Heading{Unit: "value"}, table.Heading{Text: true}),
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
			word := words.Verdict(verdict.Met)
			counts[word]++
			if verdict.Close {
				counts[words.Close]++
			}
			remark := words.Remark(verdict)
			if why := words.GravestFlaw(v.Flaws); word == words.Met && why != "" {
				remark = strings.TrimSuffix(onPaper+": "+why+"; "+remark, "; ")
			}
			s.Rows = append(s.Rows, table.Row{
				Cells: []string{word, name, v.Name, cmp.Or(verdict.Player, words.Absent), words.BesideLimit(verdict.Value, b), remark},
				Class: "verdict " + strings.ToLower(word),
			})
		}
	}
	s.Title = fmt.Sprintf("Budgets: %d met, %d missed", counts[words.Met], counts[words.Missed])
	if counts[words.Close] > 0 {
		s.Title += fmt.Sprintf(", %d of them close", counts[words.Close])
		s.Intro += " Sampling error could turn a close verdict: a longer run or more seeds make it surer."
	}
	return s
}

// onPaper marks a budget that a flawed variant meets.
const onPaper = "on paper only"
