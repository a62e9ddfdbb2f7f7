package report

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/tool/compare"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/lab/result"
)

const comparisonFile = "comparison.json"

// ComparisonJSON writes exactly the bytes of comparison.json.
func ComparisonJSON(w io.Writer, c *compare.Comparison) error { return writeJSON(w, c) }

func comparisonMarks() map[string]string {
	m := map[string]string{PageName: outdir.PageMark, comparisonFile: ",\n  \"results\": ["}
	for _, t := range topics {
		markChart(m, t.file)
	}
	return m
}

// CheckComparison finds a file that would be in WriteComparison's way, or another report whose page it would replace.
func CheckComparison(dir string) error {
	for _, name := range []string{compare.ResultsFile, "sweep.json"} {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return fmt.Errorf("it holds %s, whose page and charts would be lost; give the comparison a folder of its own", name)
		}
	}
	return checkAll(dir, comparisonMarks())
}

// comparisonPage is what compare.html sees.
type comparisonPage struct {
	Title, Conditions     string
	Notes, Uncharted      []string
	Differences, Verdicts sheet
	Stages                sheet
	Headline, Everything  []sheet
	Pictures              []picture
}

// WriteComparison puts a comparison's page, JSON and charts into dir, as Write does a run's.
func WriteComparison(ctx context.Context, dir string, c *compare.Comparison) error {
	b := batch{marks: comparisonMarks()}
	page := comparisonPage{
		Title: comparisonTitle(c), Conditions: comparedConditions(c), Notes: c.Notes,
		Differences: differenceSheet(c), Verdicts: verdictSheet(c), Stages: stageChangeSheet(c, func(result.Variant) bool { return true }),
		Headline: changeSheets(c, "changes", mainFigures(c)), Everything: changeSheets(c, "figures", allFigures()),
	}
	for _, t := range topics {
		if f, drawn := t.comparisonFigure(c); drawn {
			b.addChart(t.file, f)
		} else {
			page.Uncharted = append(page.Uncharted, "No "+t.file+" chart: none of the results has its figures.")
		}
	}
	page.Pictures = b.pictures
	b.add(comparisonFile).Stream = func(w io.Writer) error { return ComparisonJSON(w, c) }
	return b.write(ctx, dir, func() ([]byte, error) { return fillPage("compare.html", page) })
}

func comparisonTitle(c *compare.Comparison) string {
	return strings.Join(c.Names[1:], ", ") + " against " + c.Names[0]
}

func comparedConditions(c *compare.Comparison) string {
	var kinds []string
	for _, d := range c.Differences {
		if !slices.Contains(kinds, d.Kind) {
			kinds = append(kinds, d.Kind)
		}
	}
	switch {
	case kinds != nil:
		return "The conditions differ: " + strings.Join(kinds, ", ")
	case slices.ContainsFunc(c.Results, func(r *compare.Results) bool { return r.Plan.NoLinks }):
		return "The same number of players and duration; the other conditions are not known"
	}
	return "The same links, players, game, duration and seeds"
}

// comparisonFigure has a row for each variant of each of the results, with those that pair next to each other.
func (t topic) comparisonFigure(c *compare.Comparison) (f chart.Figure, drawn bool) {
	g := chartGrid{topic: t}
	var names []string
	for _, row := range c.Rows {
		for i, v := range row {
			switch {
			case v == nil:
			case t.omits(*v):
				names = append(names, c.Names[i]+" ("+v.Name+")")
			default:
				g.variants, g.plans, g.sources = append(g.variants, *v), append(g.plans, c.Results[i].Plan), append(g.sources, c.Names[i])
			}
		}
	}
	g.colors = variantColors(&result.Results{Variants: g.variants})
	g.key = strings.Replace(t.key, histogramKey, percentileKey, 1)
	var lines []string
	if len(c.Notes) > 0 {
		lines = append(lines, "Read this with the report's "+counted(len(c.Notes), "note")+".")
	}
	if names != nil {
		lines = append(lines, "Left out, for want of these figures: "+strings.Join(names, ", ")+".")
	}
	return g.figure(comparisonTitle(c)+" · "+comparedConditions(c), lines), len(g.variants) > 0
}
