package runreport

import (
	"fmt"
	"slices"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// peekTable has a row for each variant and group that peeks, and a column for each group that holds.
// It is empty unless there are groups to compare.
func peekTable(p *plan.Plan, r *result.Results) table.Table {
	s := table.Table{
		ID: "peeks", Title: "Peeker's advantage", Headings: table.NameHeadings("variant", "peeker"),
		Intro: "One player steps round a corner that another holds, and each fires on the first frame that shows the step. " +
			"This is how much sooner the peeker's shot is run, on average. Below 0 the holder's comes first.",
	}
	groups, _ := p.PairedGroups()
	for _, holder := range groups {
		s.Headings = append(s.Headings, table.Heading{Upper: "against", Lower: holder, Unit: "ms"})
	}
	for _, v := range r.Variants {
		if len(groups) < 2 || len(v.Peeks) == 0 {
			continue
		}
		if len(v.Groups) > len(groups) {
			s.Title = fmt.Sprintf("Peeker's advantage: the first %d of %d groups", len(groups), len(v.Groups))
		}
		for _, peeker := range groups {
			cells := []string{v.Name, peeker}
			for _, holder := range groups {
				cells = append(cells, peekCell(v.Peeks, peeker, holder))
			}
			s.Add(cells...)
		}
	}
	return s
}

func peekCell(peeks []result.Peek, peeker, holder string) string {
	i := slices.IndexFunc(peeks, func(p result.Peek) bool { return p.Peeker == peeker && p.Holder == holder })
	if i < 0 {
		return words.Absent
	}
	return words.Decimal(peeks[i].AdvantageMS, 1)
}
