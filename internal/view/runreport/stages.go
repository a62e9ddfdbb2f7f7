package runreport

import (
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/verdict/breakdown"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

func stageTable(variants []result.Variant) table.Table {
	s := table.Table{
		ID: "delay", Title: "Where the delay goes", Headings: table.NameHeadings("variant", "screen"),
		Intro: "The mean time from a press to a screen, in ms, split into stages that add up to it.",
	}
	for _, note := range words.StageNotes(variants) {
		s.Intro += " " + note
	}
	used := breakdown.StagesUsed(variants...)
	for _, stage := range used {
		s.Headings = append(s.Headings, table.Heading{Lower: words.Stage(stage), Unit: "ms"})
	}
	s.Headings = append(s.Headings, table.Heading{Lower: "total", Unit: "ms"})
	for _, v := range variants {
		for _, id := range breakdown.Delays {
			total, ok := v.Metrics.Get(metric.All[id].Name + ".mean")
			if !ok || !v.KnowsStages() {
				continue
			}
			d, _ := breakdown.Of(v, id)
			cells := []string{v.Name, words.Screen(id)}
			for _, stage := range used {
				cell := words.Absent
				if ms := d.Stages[stage]; ms != 0 {
					cell = words.Decimal(ms, 1)
				}
				cells = append(cells, cell)
			}
			s.Add(append(cells, words.Decimal(total, 1))...)
		}
	}
	return s
}

// stageGlossary says what the stages in the table mean.
func stageGlossary(r *result.Results) (terms [][2]string) {
	for _, s := range breakdown.StagesUsed(r.Variants...) {
		terms = append(terms, [2]string{words.Stage(s), metric.Stages[s].Doc})
	}
	return terms
}
