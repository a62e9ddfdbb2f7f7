package sweepreport

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
)

// A table's most rows on the terminal and on the page. Lists of lesser things get a tenth.
const terminalRows, pageRows = 100, 500

// terminalProblems is small because the reasons for problems are long and much alike.
const terminalProblems = 3

// Print writes the answer, the grid of budgets and the points with a problem.
func Print(w io.Writer, setup *grid.Setup, r *sweep.Results) error {
	s := newSweepData(setup, r, nil)
	s.onTerminal = true
	lines := s.sweepAnswer().Lines()
	// That a figure did not move must not be read from its absence.
	if lacking := s.unknownNotes(union(sweep.Headline, s.asked()...)...); lacking != nil {
		lines = slices.Concat(lines, []string{""}, table.Wrap(lacking...))
	}
	tables := table.Titled(s.budgetGrid(terminalRows, terminalLinks).Table, s.problemTable(terminalProblems))
	return table.WriteLines(w, append(lines, tables...))
}

// pointTable is the page's, with the reason for each miss and flaw.
func (s sweepData) pointTable(figures []string) table.Table {
	remarks := s.rerunMarks()
	t := s.figureTable(figures, pageRows, withInterval, func(row *table.Row, v *sweep.Variant) {
		if len(s.Budgets) > 0 {
			*row = s.withBudgets(row.Cells, v)
		}
		if len(remarks) > 0 {
			row.Cells = append(row.Cells, remarks[v])
		}
	})
	t.Intro = "Figures are over all players. " + s.intervals("±, or − and +, give")
	if len(s.Budgets) > 0 {
		t.Headings = append(t.Headings, table.TextHeadings("budgets, for the worst player")...)
	}
	if len(remarks) > 0 {
		t.Headings = append(t.Headings, table.TextHeadings("note")...)
	}
	return t
}

// figureTable keeps each variant's rows together, so that a trend reads down a column. finish adds a row's last cells.
func (s sweepData) figureTable(
	figures []string, limit int, cell func(string, sweep.Figure) string, finish func(*table.Row, *sweep.Variant),
) table.Table {
	t := table.Table{
		ID: "points", Title: "Points",
		Headings: append(table.NameHeadings(append([]string{"variant"}, s.keys()...)...), figureHeadings(figures)...),
	}
	all := 0
	for _, e := range s.variants {
		room := max(limit/len(s.variants), 1)
		for _, p := range s.Points {
			v := p.Variant(e.Name)
			if v == nil {
				continue
			}
			all, room = all+1, room-1
			if room < 0 {
				continue
			}
			row := table.Row{Cells: append([]string{v.Name}, s.values(p)...)}
			for _, name := range figures {
				row.Cells = append(row.Cells, cell(name, s.figureOf(v, name)))
			}
			finish(&row, v)
			t.Rows = append(t.Rows, row)
		}
	}
	if len(t.Rows) < all {
		t.Title = fmt.Sprintf("Points: each variant's first, %d of %d rows; %s has them all", len(t.Rows), all, s.fullSource("sweep.csv"))
	}
	return t
}

// withInterval writes a figure with how far its interval reaches, on each side if the two differ.
func withInterval(name string, f sweep.Figure) string {
	text, places := words.FigureText(name, f.Value), words.Places(name)
	below, above := words.Decimal(f.Value-f.Low, places), words.Decimal(f.High-f.Value, places)
	switch {
	case text == words.Absent || f.Low == f.High:
		return text
	case below == above:
		return text + " ±" + above
	}
	return text + " −" + below + " +" + above
}

// withBudgets ends a row with how a variant fares against its budgets.
func (s sweepData) withBudgets(cells []string, v *sweep.Variant) table.Row {
	word, misses := s.budgetSummary(v)
	row := table.Row{Cells: append(cells, strings.TrimSpace(word+" "+misses)+s.closeCalls(v))}
	if word == words.Missed {
		row.Class = "missed"
	}
	return row
}

// budgetSummary sums up a variant's verdicts in a word, and lists the budgets that it missed.
func (s sweepData) budgetSummary(v *sweep.Variant) (word, misses string) {
	word = words.Absent
	var missed []string
	for _, j := range s.pairVerdicts(v.Name, v.Budgets) {
		if j.missed() {
			missed = append(missed, fmt.Sprintf("%s (%s)", words.BudgetName(j.Budget), j.outcome()))
		} else if j.verdict.Met != nil {
			word = words.Met
		}
	}
	if missed != nil {
		word = words.Missed
	}
	return word, strings.Join(missed, ", ")
}

// outcome is the worst player's figure, or the reason for a verdict that no figure explains.
func (j budgetVerdict) outcome() string {
	return cmp.Or(j.verdict.Why, words.BesideLimit(j.verdict.Value, j.Budget))
}

// The kinds of problem that a point can have, the gravest first.
const failed, desynced, skipped = "failed", "desynced", "skipped"

// problemOf returns no kind for a sound point.
func problemOf(p sweep.Point) (kind, why string) {
	for _, v := range p.Variants {
		if v.Desync != "" {
			return desynced, v.Name + ": " + v.Desync
		}
	}
	switch {
	case p.Failed != "":
		return failed, p.Failed
	case p.Skipped != "" && !p.Outraced:
		return skipped, p.Skipped
	}
	return "", ""
}

// problemTable lists the first points of each kind of problem, and counts them all in its title.
func (s sweepData) problemTable(limit int) table.Table {
	t := table.Table{
		ID: "trouble", Headings: table.TextHeadings(slices.Concat([]string{"point"}, s.keys(), []string{"why"})...),
		Intro: "Skipped and failed points have no figures. After a desync there is no one true position to measure errors from.",
	}
	var counts []string
	all := 0
	for _, kind := range []string{failed, desynced, skipped} {
		n := 0
		for _, p := range s.Points {
			if k, why := problemOf(p); k == kind {
				n++
				if n <= limit {
					t.Add(slices.Concat([]string{kind}, s.values(p), []string{why})...)
				}
			}
		}
		all += n
		if n > 0 {
			counts = append(counts, words.Counted(n, "point")+" "+kind)
		}
	}
	t.Title = strings.Join(counts, ", ")
	if len(t.Rows) < all {
		t.Title += "; " + s.fullSource("sweep.csv") + " has every reason"
	}
	return t
}

// problemNotes returns a note on the points with a problem, if there are any.
func (s sweepData) problemNotes() []string {
	if t := s.problemTable(0); t.Title != "" {
		return []string{t.Title + "."}
	}
	return nil
}

// closeCalls lists a sweep's close verdicts on a variant, each with its worst player's interval.
func (s sweepData) closeCalls(v *sweep.Variant) (text string) {
	for _, j := range s.pairVerdicts(v.Name, v.Budgets) {
		if !j.verdict.Close {
			continue
		}
		if low := j.verdict.Low; low != nil && j.verdict.Why == "" && (j.Limit < *low || j.Limit > *j.verdict.High) {
			text += "; " + words.Close + ": another player's " + j.Figure + " is less sure"
			continue
		}
		text += "; " + words.Remark(j.verdict)
		if j.verdict.Low != nil {
			text += fmt.Sprintf(" put %s's %s at %s to %s", j.verdict.Player, j.Figure, words.BesideLimit(j.verdict.Low, j.Budget), words.BesideLimit(j.verdict.High, j.Budget))
		}
	}
	return text
}
