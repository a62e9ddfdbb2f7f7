package comparereport

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/tool/compare"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// movedTable has a row for each measure that got worse, and then for each that got better.
func movedTable(c *compare.Comparison) table.Table {
	s := table.Table{
		ID: "changes", Title: "What changed",
		Intro: "One figure for each measure, over all players and seeds. The rest are alike: within sampling error, or too close to matter.",
	}
	s.Headings = slices.Concat(table.TextHeadings("verdict"), table.NameHeadings(append(pairHeadings(c), "figure")...), changeHeadings)
	for _, way := range []verdict.Standing{verdict.Worse, verdict.Better} {
		for _, p := range pairsBy(c, way) {
			for _, change := range p.Moved(way) {
				cells := slices.Concat([]string{string(way)}, pairCells(c, p.Results, p.Variant), []string{change.Figure})
				s.Rows = append(s.Rows, table.Row{Class: rowClasses[way], Cells: append(cells, changeCells(change, placesOf(change), 1)...)})
			}
		}
	}
	return s
}

var (
	rowClasses     = map[verdict.Standing]string{verdict.Worse: "verdict missed", verdict.Better: "verdict met"}
	changeHeadings = []table.Heading{{Unit: "before"}, {Unit: "after"}, {Unit: "change"}, {Unit: "%"}}
)

func changeCells(c compare.Change, places, percentPlaces int) []string {
	return []string{optional(c.Before, places), optional(c.After, places), signed(c.By, places), percentChange(c, percentPlaces)}
}

// pairCells names a pair by its results and its variant, but by neither where there is only one.
func pairCells(c *compare.Comparison, results, variant string) (cells []string) {
	if len(c.Results) > 2 {
		cells = append(cells, results)
	}
	if len(c.Rows) > 1 {
		cells = append(cells, variant)
	}
	return cells
}

func pairHeadings(c *compare.Comparison) []string { return pairCells(c, "results", "variant") }

// placesOf gives a small distance more decimals, since a program's units may be metres.
func placesOf(c compare.Change) int {
	small := func(v *float64) bool { return v != nil && *v != 0 && *v < 1 }
	if budget.Unit(c.Figure) == "units" && !strings.HasSuffix(c.Figure, ".n") && (small(c.Before) || small(c.After)) {
		return 3
	}
	return words.Places(c.Figure)
}

func differenceTable(c *compare.Comparison) table.Table {
	s := table.Table{
		ID: "conditions", Title: "The conditions differ", Headings: table.TextHeadings("results", "in", "from the baseline"),
		Intro: "A change may come from these, and not from the netcode.",
	}
	for _, d := range c.Differences {
		s.Add(d.Results, d.Kind, d.Text)
	}
	return s
}

// figureTables has a table for each variant, with a row for each figure that any of the results has.
func figureTables(c *compare.Comparison) (tables []table.Table) {
	for n, row := range c.Rows {
		s := table.Table{ID: fmt.Sprint("figures-", n+1), Headings: table.TextHeadings("figure")}
		var names []string
		for i, v := range row {
			if v == nil {
				continue
			}
			names = append(names, v.Name)
			s.Headings = append(s.Headings, table.Heading{Unit: c.Names[i]})
			if i > 0 && row[0] != nil {
				s.Headings = append(s.Headings, table.Heading{Unit: "change"}, table.Heading{Unit: "%"}, table.Heading{Unit: "verdict"})
			}
		}
		s.Title = strings.Join(slices.Compact(names), " → ")
		for _, figure := range words.AllFigures() {
			if cells, present := figureCells(figure, row); present {
				s.Add(cells...)
			}
		}
		tables = append(tables, s)
	}
	return tables
}

// stageChangeTable has a row for each stage that was compared.
func stageChangeTable(c *compare.Comparison) table.Table {
	s := table.Table{
		ID: "delay", Title: "Where the delay goes", Intro: "Each stage's part of a mean delay, in ms.",
		Headings: append(table.NameHeadings("results", "variant", "delay", "stage"), table.Heading{Unit: "before"}, table.Heading{Unit: "after"}, table.Heading{Unit: "change"}),
	}
	for _, p := range c.Pairs {
		for _, stage := range p.Stages {
			s.Add(p.Results, p.Variant, stage.Figure, stage.Stage, optional(stage.Before, 1), optional(stage.After, 1), signed(stage.By, 1))
		}
	}
	return s
}

func figureCells(figure string, row []*result.Variant) (cells []string, present bool) {
	cells, places := []string{figure}, 0
	for _, v := range row {
		places = max(places, placesOf(compare.ChangeOf(figure, nil, v)))
	}
	for i, v := range row {
		if v == nil {
			continue
		}
		change := compare.ChangeOf(figure, row[0], v)
		present = present || change.After != nil
		cells = append(cells, optional(change.After, places))
		if i > 0 && row[0] != nil {
			cells = append(cells, signed(change.By, places), percentChange(change, 1), standing(change))
		}
	}
	return cells, present
}

func standing(c compare.Change) string {
	if !c.Judged {
		return words.Absent
	}
	return string(c.Verdict)
}

func optional(v *float64, places int) string {
	if v == nil {
		return words.Absent
	}
	return words.Decimal(*v, places)
}

// signed adds decimals to a small change, so that only none at all reads as 0.
func signed(v *float64, places int) string {
	switch {
	case v == nil:
		return words.Absent
	case *v == 0:
		return "0"
	}
	return fmt.Sprintf("%+.*f", max(places, -int(math.Floor(math.Log10(math.Abs(*v))))), *v)
}

func percentChange(c compare.Change, places int) string {
	switch {
	case c.By == nil:
		return words.Absent
	case c.Pct == nil:
		return "from 0"
	case math.Abs(*c.After) > 10*math.Abs(*c.Before): // a percentage would tell only how near zero the baseline is
		return "over 10×"
	}
	return signed(c.Pct, places) + "%"
}

func verdictTable(c *compare.Comparison) table.Table {
	s := table.Table{
		ID: "verdicts", Intro: "Each rule holds the figure over all players and seeds to the baseline's.",
		Headings: slices.Concat(table.TextHeadings("verdict"), table.NameHeadings("fail on"), table.NameHeadings(pairHeadings(c)...), changeHeadings, table.TextHeadings("")),
	}
	passed := 0
	for _, v := range c.Verdicts {
		word, class := words.Absent, "verdict"
		switch {
		case v.InDoubt:
			word = "in doubt"
		case v.Failed():
			word, class = "FAILED", "verdict missed"
		case v.Passed != nil:
			word, class = "passed", "verdict met"
			passed++
		}
		places := verdictPlaces(v)
		cells := slices.Concat([]string{word, v.Rule.Text}, pairCells(c, v.Results, v.Variant), changeCells(v.Change, places, places))
		s.Rows = append(s.Rows, table.Row{Class: class, Cells: append(cells, v.Why)})
	}
	s.Title = fmt.Sprintf("Rules: %d passed, %d failed", passed, len(c.Failed()))
	if doubted := len(c.InDoubt()); doubted > 0 {
		s.Title += fmt.Sprintf(", %d in doubt", doubted)
	}
	return s
}

// verdictPlaces never rounds a change onto or across its limit: "+10.0%" must not fail "+10%".
func verdictPlaces(v compare.Verdict) int {
	places, move := words.Places(v.Figure), v.By
	if v.Rule.Relative {
		move = v.Pct
	}
	for move != nil && math.Abs(*move) != v.Rule.Limit && math.Abs(math.Abs(*move)-v.Rule.Limit) < math.Pow10(-places) {
		places++
	}
	return places
}
