package report

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/tool/compare"
	"github.com/netlab/netlab/lab/result"
)

// ComparisonTable writes how the conditions differ, each variant's main changes, the programs' stages, the notes and the verdicts.
func ComparisonTable(w io.Writer, c *compare.Comparison) error {
	lines := []string{comparisonTitle(c), comparedConditions(c)}
	for _, d := range c.Differences {
		lines = append(lines, fmt.Sprintf("  %s, %s: %s", d.Results, d.Kind, d.Text))
	}
	for _, s := range changeSheets(c, "", mainFigures(c)) {
		lines = append(lines, "", s.Title)
		if s.Intro != "" {
			lines = append(lines, s.Intro)
		}
		lines = append(lines, s.lines()...)
	}
	lines = append(lines, titled(stageChangeSheet(c, isProgram))...)
	if len(c.Notes) > 0 {
		lines = append(append(lines, ""), c.Notes...)
	}
	return writeLines(w, append(lines, titled(verdictSheet(c))...))
}

// mainFigures are those of a run's table, those that tell whether to believe them, and those that a rule names.
func mainFigures(c *compare.Comparison) []string {
	wanted := []string{"remote_delay_ms.p95", "presses_unseen_pct", "remote_unseen_pct", "frozen_pct"}
	for _, column := range headline {
		if !column.perMinute {
			wanted = append(wanted, column.figure())
		}
	}
	for _, v := range c.Verdicts {
		wanted = append(wanted, v.Figure)
	}
	return slices.DeleteFunc(allFigures(), func(figure string) bool { return !slices.Contains(wanted, figure) })
}

func differenceSheet(c *compare.Comparison) sheet {
	s := sheet{
		ID: "conditions", Title: "The conditions differ", Headings: textHeadings("results", "in", "from the baseline"),
		Intro: "A change may come from these, and not from the netcode.",
	}
	for _, d := range c.Differences {
		s.add(d.Results, d.Kind, d.Text)
	}
	return s
}

// changeSheets has a sheet for each variant, with a row for each figure that any of the results has.
func changeSheets(c *compare.Comparison, id string, figures []string) (sheets []sheet) {
	for n, row := range c.Rows {
		s := sheet{ID: fmt.Sprint(id, "-", n+1), Headings: textHeadings("figure"), Intro: changedSettings(c, row[0])}
		var names []string
		for i, v := range row {
			if v == nil {
				continue
			}
			names = append(names, v.Name)
			s.Headings = append(s.Headings, heading{Unit: c.Names[i]})
			if i > 0 && row[0] != nil {
				s.Headings = append(s.Headings, heading{Unit: "change"}, heading{Unit: "%"})
			}
		}
		s.Title = strings.Join(slices.Compact(names), " → ")
		for _, figure := range figures {
			if cells, present := changeCells(figure, row); present {
				s.add(cells...)
			}
		}
		sheets = append(sheets, s)
	}
	return sheets
}

// stageChangeSheet has a row for each stage that was compared, of the baseline's variants that are wanted.
func stageChangeSheet(c *compare.Comparison, wanted func(result.Variant) bool) sheet {
	s := sheet{
		ID: "delay", Title: "Where the delay goes", Intro: "Each stage's part of a mean delay, in ms.",
		Headings: append(textHeadings("results", "variant", "delay", "stage"), heading{Unit: "before"}, heading{Unit: "after"}, heading{Unit: "change"}),
	}
	for _, p := range c.Pairs {
		if !slices.ContainsFunc(c.Results[0].Variants, func(v result.Variant) bool { return v.Name == p.BaselineVariant && wanted(v) }) {
			continue
		}
		for _, stage := range p.Stages {
			s.add(p.Results, p.Variant, stage.Figure, stage.Stage, optional(stage.Before, 1), optional(stage.After, 1), signed(stage.By, 1))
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
	cells, places := []string{figure}, placesOf(figure)
	for _, v := range row {
		if size := compare.ChangeOf(figure, nil, v).After; size != nil && isProgram(*v) && budget.Unit(figure) == "units" && *size < 1 {
			places = 3 // they may be metres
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
		return absent
	}
	return decimal(*v, places)
}

// signed adds decimals to a small change, so that only none at all reads as 0.
func signed(v *float64, places int) string {
	switch {
	case v == nil:
		return absent
	case *v == 0:
		return "0"
	}
	return fmt.Sprintf("%+.*f", max(places, -int(math.Floor(math.Log10(math.Abs(*v))))), *v)
}

func percentChange(c compare.Change, places int) string {
	switch {
	case c.By == nil:
		return absent
	case c.Pct == nil:
		return "from 0"
	}
	return signed(c.Pct, places) + "%"
}

func verdictSheet(c *compare.Comparison) sheet {
	s := sheet{
		ID: "verdicts", Intro: "Each rule holds the figure over all players and seeds to the baseline's.",
		Headings: append(textHeadings("verdict", "fail on", "results", "variant"),
			heading{Unit: "before"}, heading{Unit: "after"}, heading{Unit: "change"}, heading{Unit: "%"}, heading{Text: true}),
	}
	passed := 0
	for _, v := range c.Verdicts {
		word, class := absent, "verdict"
		if v.Passed != nil && *v.Passed {
			word, class = "passed", "verdict met"
			passed++
		} else if v.Passed != nil {
			word, class = "FAILED", "verdict missed"
		}
		places := verdictPlaces(v)
		s.Rows = append(s.Rows, sheetRow{Class: class, Cells: []string{
			word, v.Rule.Text, v.Results, v.Variant, optional(v.Before, places), optional(v.After, places), signed(v.By, places), percentChange(v.Change, places), v.Why,
		}})
	}
	s.Title = fmt.Sprintf("Rules: %d passed, %d failed", passed, len(c.Failed()))
	return s
}

// verdictPlaces never rounds a change onto or across its limit: "+10.0%" must not fail "+10%".
func verdictPlaces(v compare.Verdict) int {
	places, move := placesOf(v.Figure), v.By
	if v.Rule.Relative {
		move = v.Pct
	}
	for move != nil && math.Abs(*move) != v.Rule.Limit && math.Abs(math.Abs(*move)-v.Rule.Limit) < math.Pow10(-places) {
		places++
	}
	return places
}
