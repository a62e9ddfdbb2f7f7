// Package comparereport prints and writes the report of a comparison.
package comparereport

import (
	"context"
	"embed"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/base/jsonout"
	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/tool/compare"
	"github.com/netlab/netlab/internal/view/answer"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/internal/view/page"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/topic"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

//go:embed templates
var templates embed.FS

const comparisonFile = "comparison.json"

// Files returns the names that a report's files can have.
func Files() []string {
	names := []string{page.Name, answer.FileName, comparisonFile}
	for _, t := range topic.All {
		names = append(names, page.ChartFiles(t.File)...)
	}
	return names
}

// comparisonPage is what compare.html sees.
type comparisonPage struct {
	answer.Answer
	Notes, Uncharted      []string
	Differences, Verdicts table.Table
	Stages                table.Table
	Everything            []table.Table
	Pictures              []page.Picture
}

// Print writes the answer and the verdicts on the rules.
func Print(w io.Writer, c *compare.Comparison) error {
	const mostRows = 20
	a := answerOf(c)
	if rows := len(a.Table.Rows); rows > mostRows {
		a.Table.Title += fmt.Sprintf(": the first %d of %d rows, which the report has in full", mostRows, rows)
		a.Table.Rows = a.Table.Rows[:mostRows]
	}
	return table.WriteLines(w, append(a.Lines(), table.Titled(verdictTable(c))...))
}

// Write puts a comparison's page, JSON and charts into the folder.
func Write(ctx context.Context, folder *outdir.Folder, c *compare.Comparison) error {
	var b page.Batch
	content := comparisonPage{
		Answer: answerOf(c), Notes: c.Notes,
		Differences: differenceTable(c), Verdicts: verdictTable(c), Stages: stageChangeTable(c), Everything: figureTables(c),
	}
	b.AddAnswer(content.Answer)
	for _, t := range topic.All {
		if f, drawn := topicFigure(t, c); drawn {
			b.AddChart(t.File, f)
		} else {
			content.Uncharted = append(content.Uncharted, "No "+t.File+" chart: none of the results has its figures.")
		}
	}
	content.Pictures = b.Pictures
	b.Stream(comparisonFile, func(w io.Writer) error { return jsonout.Indented(w, c) })
	return b.Write(ctx, folder, func() ([]byte, error) { return page.Fill(templates, "compare.html", content) })
}

func title(c *compare.Comparison) string {
	return strings.Join(c.Names[1:], ", ") + " against " + c.Names[0]
}

func conditions(c *compare.Comparison) string {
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

// topicFigure has a row for each variant of each of the results, with those that pair next to each other.
// It reports false if no variant has the topic's figures.
func topicFigure(t topic.Topic, c *compare.Comparison) (f chart.Figure, drawn bool) {
	var rows []topic.Row
	var shown []result.Variant
	var leftOut, notes []string
	for _, paired := range c.Rows {
		for i, v := range paired {
			switch {
			case v == nil:
			case t.Omits(*v):
				leftOut = append(leftOut, c.Names[i]+" ("+v.Name+")")
			default:
				shown = append(shown, *v)
				rows = append(rows, topic.Row{Variant: *v, Plan: c.Results[i].Plan, Source: c.Names[i]})
			}
		}
	}
	if rows == nil {
		return f, false
	}
	for i, color := range chart.VariantColors(shown) {
		rows[i].Color = color
	}
	if len(c.Notes) > 0 {
		notes = append(notes, "Read this with the report's "+words.Counted(len(c.Notes), "note")+".")
	}
	if leftOut != nil {
		notes = append(notes, "Left out, for want of these figures: "+strings.Join(leftOut, ", ")+".")
	}
	return t.Figure(rows, title(c)+" · "+conditions(c), notes), true
}
