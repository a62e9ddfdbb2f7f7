package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/tool/sweep"
)

// A table's most rows on the terminal and on the page. Lists of lesser things get a tenth.
const terminalRows, pageRows = 100, 500

// terminalTroubles is small because reasons are long and much alike.
const terminalTroubles = 3

// SweepTable writes a row for each variant and point, up to a limit, and then the points in trouble.
func SweepTable(w io.Writer, setup *grid.Setup, r *sweep.Results) error {
	s := newSweepData(setup, r, nil)
	s.onTerminal = true
	lines, figures := []string{setup.Title, s.conditions()}, s.charted()
	if slices.Contains(s.Figures, sweep.Timed) && !slices.Contains(figures, sweep.Timed) {
		figures = append(figures, sweep.Timed)
	}
	if points := s.pointSheet(s.known(figures), terminalRows); len(points.Rows) > 0 {
		lines = slices.Concat(lines, titled(points), []string{"", points.Intro}, s.unknownNotes(s.charted()...))
	}
	return writeLines(w, append(lines, titled(s.troubleSheet(terminalTroubles))...))
}

// pointSheet keeps each variant's rows together, so that a trend reads down a column.
func (s sweepData) pointSheet(figures []string, limit int) sheet {
	t := sheet{
		ID: "points", Title: "Points", Headings: textHeadings(append([]string{"variant"}, s.keys()...)...),
		Intro: "Figures are over all players. " + s.intervals("±, or − and +, give"),
	}
	for _, name := range figures {
		t.Headings = append(t.Headings, figureHeading(name))
	}
	if len(s.Budgets) > 0 {
		t.Headings = append(t.Headings, textHeadings("budgets, for the worst player")...)
	}
	remarks := s.remarks()
	if len(remarks) > 0 {
		t.Headings = append(t.Headings, textHeadings("note")...)
	}
	all := 0
	for _, e := range s.variants {
		room := max(limit/len(s.variants), 1)
		for _, p := range s.Points {
			v := variantAt(p, e.Name)
			if v == nil {
				continue
			}
			all, room = all+1, room-1
			if room >= 0 {
				row := s.pointRow(p, v, figures)
				if len(remarks) > 0 {
					row.Cells = append(row.Cells, remarks[v])
				}
				t.Rows = append(t.Rows, row)
			}
		}
	}
	if len(t.Rows) < all {
		t.Title = fmt.Sprintf("Points: each variant's first, %d of %d rows; %s has them all", len(t.Rows), all, s.whole("sweep.csv"))
	}
	return t
}

func (s sweepData) pointRow(p sweep.Point, v *sweep.Variant, figures []string) sheetRow {
	cells := append([]string{v.Name}, s.values(p)...)
	for _, name := range figures {
		cells = append(cells, withInterval(name, s.figureOf(v, name)))
	}
	if len(s.Budgets) == 0 {
		return sheetRow{Cells: cells}
	}
	return s.withStanding(cells, v)
}

// withInterval writes a figure with how far its interval reaches, on each side if the two differ.
func withInterval(name string, f sweep.Figure) string {
	text, places := figureText(name, f.Value), placesOf(name)
	below, above := decimal(f.Value-f.Low, places), decimal(f.High-f.Value, places)
	switch {
	case text == absent || f.Low == f.High:
		return text
	case below == above:
		return text + " ±" + above
	}
	return text + " −" + below + " +" + above
}

// withStanding ends a row with how a variant fares against its budgets.
func (s sweepData) withStanding(cells []string, v *sweep.Variant) sheetRow {
	word, misses := s.standing(v)
	row := sheetRow{Cells: append(cells, strings.TrimSpace(word+" "+misses)+s.closeCalls(v))}
	if word == missedWord {
		row.Class = "missed"
	}
	return row
}

// standing sums up a variant's verdicts in a word, and lists the budgets that it missed.
func (s sweepData) standing(v *sweep.Variant) (word, misses string) {
	word = absent
	var missed []string
	for _, j := range s.judge(v.Name, v.Budgets) {
		if j.missed() {
			missed = append(missed, fmt.Sprintf("%s (%s)", budgetName(j.Budget), j.outcome()))
		} else if j.verdict.Met != nil {
			word = metWord
		}
	}
	if missed != nil {
		word = missedWord
	}
	return word, strings.Join(missed, ", ")
}

// outcome is the worst player's figure, or the reason for a verdict that no figure explains.
func (j judged) outcome() string {
	return cmp.Or(j.verdict.Why, besideLimit(j.verdict.Value, j.Budget))
}

// The ways in which a point can be in trouble, the gravest first.
const failed, desynced, skipped = "failed", "desynced", "skipped"

// troubleOf returns no kind for a sound point.
func troubleOf(p sweep.Point) (kind, why string) {
	for _, v := range p.Variants {
		if v.Desync != "" {
			return desynced, v.Name + ": " + v.Desync
		}
	}
	switch {
	case p.Failed != "":
		return failed, p.Failed
	case p.Skipped != "":
		return skipped, p.Skipped
	}
	return "", ""
}

// troubleSheet lists the first points of each kind of trouble, and counts them all in its title.
func (s sweepData) troubleSheet(limit int) sheet {
	t := sheet{
		ID: "trouble", Headings: textHeadings(slices.Concat([]string{"point"}, s.keys(), []string{"why"})...),
		Intro: "Skipped and failed points have no figures. After a desync there is no one true position to measure errors from.",
	}
	var counts []string
	all := 0
	for _, kind := range []string{failed, desynced, skipped} {
		n := 0
		for _, p := range s.Points {
			if k, why := troubleOf(p); k == kind {
				n++
				if n <= limit {
					t.add(slices.Concat([]string{kind}, s.values(p), []string{why})...)
				}
			}
		}
		all += n
		if n > 0 {
			counts = append(counts, counted(n, "point")+" "+kind)
		}
	}
	t.Title = strings.Join(counts, ", ")
	if len(t.Rows) < all {
		t.Title += "; " + s.whole("sweep.csv") + " has every reason"
	}
	return t
}

// troubles returns a note on the points in trouble, if there are any.
func (s sweepData) troubles() []string {
	if t := s.troubleSheet(0); t.Title != "" {
		return []string{t.Title + "."}
	}
	return nil
}
