package comparereport

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/tool/compare"
	"github.com/netlab/netlab/internal/view/headline"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// Print writes how the conditions differ, each variant's main changes, the programs' stages, the notes and the verdicts.
func Print(w io.Writer, c *compare.Comparison) error {
	lines := []string{title(c), conditions(c)}
	for _, d := range c.Differences {
		lines = append(lines, fmt.Sprintf("  %s, %s: %s", d.Results, d.Kind, d.Text))
	}
	for _, s := range changeTables(c, "", mainFigures(c)) {
		lines = append(lines, "", s.Title)
		if s.Intro != "" {
			lines = append(lines, s.Intro)
		}
		lines = append(lines, s.Lines()...)
	}
	lines = append(lines, table.Titled(stageChangeTable(c, result.Variant.IsProgram))...)
	if len(c.Notes) > 0 {
		lines = append(append(lines, ""), c.Notes...)
	}
	return table.WriteLines(w, append(lines, table.Titled(verdictTable(c))...))
}

// mainFigures names the figures of a run's headline, the figures that say whether to trust those, and any that a rule names.
func mainFigures(c *compare.Comparison) []string {
	wanted := []string{"remote_delay_ms.p95", "presses_unseen_pct", "remote_unseen_pct", "frozen_pct"}
	wanted = append(wanted, headline.Main.WithoutRates().Figures()...)
	for _, v := range c.Verdicts {
		wanted = append(wanted, v.Figure)
	}
	return slices.DeleteFunc(words.AllFigures(), func(figure string) bool { return !slices.Contains(wanted, figure) })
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

// changeTables has a table for each variant, with a row for each figure that any of the results has.
func changeTables(c *compare.Comparison, id string, figures []string) (tables []table.Table) {
	for n, row := range c.Rows {
		s := table.Table{ID: fmt.Sprint(id, "-", n+1), Headings: table.TextHeadings("figure"), Intro: changedSettings(c, row[0])}
		var names []string
		for i, v := range row {
			if v == nil {
				continue
			}
			names = append(names, v.Name)
			s.Headings = append(s.Headings, table.Heading{Unit: c.Names[i]})
			if i > 0 && row[0] != nil {
				s.Headings = append(s.Headings, table.Heading{Unit: "change"}, table.Heading{Unit: "%"})
			}
		}
		s.Title = strings.Join(slices.Compact(names), " → ")
		for _, figure := range figures {
			if cells, present := changeCells(figure, row); present {
				s.Add(cells...)
			}
		}
		tables = append(tables, s)
	}
	return tables
}

// stageChangeTable has a row for each stage that was compared, of the baseline's variants that are wanted.
func stageChangeTable(c *compare.Comparison, wanted func(result.Variant) bool) table.Table {
	s := table.Table{
		ID: "delay", Title: "Where the delay goes", Intro: "Each stage's part of a mean delay, in ms.",
		Headings: append(table.TextHeadings("results", "variant", "delay", "stage"), table.Heading{Unit: "before"}, table.Heading{Unit: "after"}, table.Heading{Unit: "change"}),
	}
	for _, p := range c.Pairs {
		if !slices.ContainsFunc(c.Results[0].Variants, func(v result.Variant) bool { return v.Name == p.BaselineVariant && wanted(v) }) {
			continue
		}
		for _, stage := range p.Stages {
			s.Add(p.Results, p.Variant, stage.Figure, stage.Stage, optional(stage.Before, 1), optional(stage.After, 1), signed(stage.By, 1))
		}
	}
	return s
}

func changedSettings(c *compare.Comparison, base *result.Variant) string {
	var sentences []string
	for _, p := range c.Pairs {
		if base != nil && p.BaselineVariant == base.Name && len(p.Settings) > 0 {
			sentences = append(sentences, "Settings in "+p.Results+": "+compare.Listed(p.Settings)+".")
		}
	}
	return strings.Join(sentences, " ")
}

func changeCells(figure string, row []*result.Variant) (cells []string, present bool) {
	cells, places := []string{figure}, words.Places(figure)
	for _, v := range row {
		if size := compare.ChangeOf(figure, nil, v).After; size != nil && v.OwnUnits() && budget.Unit(figure) == "units" && *size < 1 {
			places = 3 // the units may be metres
		}
	}
	for i, v := range row {
		if v == nil {
			continue
		}
		change := compare.ChangeOf(figure, row[0], v)
		present = present || change.After != nil
		cells = append(cells, optional(change.After, places))
		if i > 0 && row[0] != nil {
			cells = append(cells, signed(change.By, places), percentChange(change, 1))
		}
	}
	return cells, present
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
	}
	return signed(c.Pct, places) + "%"
}

func verdictTable(c *compare.Comparison) table.Table {
	s := table.Table{
		ID: "verdicts", Intro: "Each rule holds the figure over all players and seeds to the baseline's.",
		Headings: append(table.TextHeadings("verdict", "fail on", "results", "variant"),
			table.Heading{Unit: "before"}, table.Heading{Unit: "after"}, table.Heading{Unit: "change"}, table.Heading{Unit: "%"}, table.Heading{Text: true}),
	}
	passed := 0
	for _, v := range c.Verdicts {
		word, class := words.Absent, "verdict"
		if v.Passed != nil && *v.Passed {
			word, class = "passed", "verdict met"
			passed++
		} else if v.Passed != nil {
			word, class = "FAILED", "verdict missed"
		}
		places := verdictPlaces(v)
		s.Rows = append(s.Rows, table.Row{Class: class, Cells: []string{
			word, v.Rule.Text, v.Results, v.Variant, optional(v.Before, places), optional(v.After, places), signed(v.By, places), percentChange(v.Change, places), v.Why,
		}})
	}
	s.Title = fmt.Sprintf("Rules: %d passed, %d failed", passed, len(c.Failed()))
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
