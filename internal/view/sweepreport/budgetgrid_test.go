package sweepreport

import (
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/lab/result"
)

func TestTheGridOfBudgetsPutsEachPointUnderItsLink(t *testing.T) {
	presets := grid.Axis{Key: "player.far.link.preset", Values: []string{"a", "b"}}
	setup, r := sampleSweep(presets, grid.Axis{Key: "param.x", Values: []string{"MISSED", "y"}}, counting("link.loss", 2))
	r.Points[0].Variants[0].Flaws = []result.Flaw{{Measure: "frozen_pct", Player: "p1", Value: 50, Limit: 5}}
	r.Points[2].Variants[0].Budgets[0].Close = true
	r.Points[3].Variants[0].Budgets[0].Why, r.Points[3].Variants[0].Budgets[0].Value = "presses never showed", new(5.0)
	r.Points[6].Variants[0].Budgets[0].Why = "presses never showed"
	r.Points[4].Variants[0].Doubts = []string{"The machine was busy."}
	r.Points[5].Variants[0].Budgets[0].Met = nil
	g := newSweepData(setup, r, nil).budgetGrid(100, 100)
	var got []string
	for _, h := range g.Headings {
		got = append(got, h.Lower)
	}
	got = []string{strings.Join(got, "|")}
	for _, row := range g.Rows {
		got = append(got, strings.ReplaceAll(strings.Join(row.Cells, "|"), " kbit/s", ""))
	}
	want := []string{
		"variant|param.x|budget|a, 0|a, 1|b, 0|b, 1",
		"naive|MISSED|down_kbps <= 12|met 11.0 (flawed)|-|MISSED 15.0 (in doubt)|-",
		"naive|y|down_kbps <= 12|MISSED 13.0 (close)|MISSED (not by its figure)|MISSED 17.0|MISSED 18.0",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	if marked := strings.Count(writtenSweep(t, t.TempDir(), setup, r)["report.html"], `<td class="text missed">`); marked != 5 {
		t.Errorf("the page marks %d cells as missed, want 5", marked)
	}
}

func TestTheGridOfBudgetsNeedsALinkAndSaysWhatItLeavesOut(t *testing.T) {
	setup, r := sampleSweep(counting("param.link", 3))
	if g := newSweepData(setup, r, nil).budgetGrid(100, 100); len(g.Rows) > 0 {
		t.Errorf("no link varies, and the grid has %v", g.Rows)
	}
	setup, r = sampleSweep(counting("link.rtt", 9), counting("k", 4))
	g := newSweepData(setup, r, nil).budgetGrid(2, 3)
	if last := g.Rows[1].Cells[5]; !strings.Contains(g.Title, "3 of 9 links") || !strings.Contains(g.Title, "2 of 4 rows") || last != "MISSED 36.0 kbit/s" {
		t.Errorf("got %q, and %q for the 26th point", g.Title, last)
	}
}
