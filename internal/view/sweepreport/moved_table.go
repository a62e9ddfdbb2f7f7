package sweepreport

import (
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
)

// movedTable is the table of a sweep's answer. It has the figures that the sentences give and the budgets name,
// and then as many more of those that moved as a terminal has room for.
func (s sweepData) movedTable() table.Table {
	wanted := s.moved()
	figures := union(wanted[:min(len(wanted), toldMoves)], s.asked()...)
	if wanted == nil {
		wanted = s.known(alwaysCharted)
	}
	var trust []string
	if s.programs != nil { // whose delays rest on only some presses
		trust = s.known([]string{sweep.Timed})
	}
	build := func(figures []string) table.Table { return s.briefTable(union(figures, trust...)) }
	for _, figure := range wanted {
		more := union(figures, figure)
		if len(figures) > 0 && !fitsTerminal(build(more)) {
			break
		}
		figures = more
	}
	return build(figures)
}

// fitsTerminal reports whether a table of figures has one line for each row, with none split or wrapped.
func fitsTerminal(t table.Table) bool {
	headingLines := 2
	if slices.ContainsFunc(t.Headings, func(h table.Heading) bool { return h.Upper != "" }) {
		headingLines++
	}
	return len(t.Lines()) <= headingLines+len(t.Rows)
}

// briefTable leaves intervals and reasons to the page's table of points.
func (s sweepData) briefTable(figures []string) table.Table {
	cell := func(name string, f sweep.Figure) string { return words.FigureText(name, f.Value) }
	t := s.figureTable(figures, terminalRows, cell, func(row *table.Row, v *sweep.Variant) {
		row.Cells = append(row.Cells, s.marks(v))
	})
	t.Headings = append(t.Headings, table.Heading{Text: true})
	t.Title += ". Figures are over all players"
	if len(s.Budgets) > 0 {
		t.Title += ", and budgets judge the worst"
	}
	t.Title += "."
	return t
}

func (s sweepData) marks(v *sweep.Variant) string {
	var marks []string
	if word, _ := s.budgetSummary(v); word != words.Absent {
		marks = append(marks, word)
	}
	if s.closeCalls(v) != "" {
		marks = append(marks, words.Close)
	}
	if len(v.Flaws) > 0 {
		marks = append(marks, "flawed")
	}
	if len(v.Doubts) > 0 {
		marks = append(marks, inDoubt)
	}
	return strings.Join(marks, ", ")
}
