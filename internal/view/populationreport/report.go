// Package populationreport prints and writes the report of a population.
package populationreport

import (
	"context"
	"embed"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/netlab/netlab/internal/base/jsonout"
	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/tool/population"
	"github.com/netlab/netlab/internal/view/answer"
	"github.com/netlab/netlab/internal/view/page"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
)

//go:embed templates
var templates embed.FS

// maxLimitCharts bounds the points that get a chart.
const maxLimitCharts = 12

func limitChartName(point int) string { return "ping-limit-" + strconv.Itoa(point+1) }

// Files returns the names that a report's files can have.
func Files() []string {
	names := []string{page.Name, answer.FileName, "population.json"}
	for point := range maxLimitCharts {
		names = append(names, page.ChartFiles(limitChartName(point))...)
	}
	return names
}

// populationPage is what population.html sees.
type populationPage struct {
	answer.Answer
	tables
	Columns, Notes, Uncharted []string
	Pictures                  []page.Picture
}

func newPopulationPage(setup *grid.Setup, r *population.Results) populationPage {
	t := newTables(r)
	return populationPage{
		Answer: answer.Answer{Title: setup.Title, Conditions: conditions(setup, r), Points: points(r), Table: t.Shares},
		tables: t, Columns: r.Columns, Notes: pageNotes(r),
	}
}

func conditions(setup *grid.Setup, r *population.Results) string {
	text := words.Counted(r.Sessions, "session")
	varied := func(ending string) bool {
		return slices.ContainsFunc(r.Keys, func(key string) bool { return strings.HasSuffix(key, ending) })
	}
	if !varied("players") && !varied(".count") && !varied("duration") {
		text += fmt.Sprintf(" · matches of %s for %s s", words.Counted(setup.Players, "player"), words.Trimmed(setup.Duration.Seconds()))
	}
	return text + words.InTime(r.Clock)
}

// Print writes the answer, the shares by group and by limit, and how the file was read.
func Print(w io.Writer, setup *grid.Setup, r *population.Results) error {
	page := newPopulationPage(setup, r)
	return table.WriteLines(w, slices.Concat(page.Lines(), table.Titled(page.Groups, page.Limits, page.LimitGroups),
		[]string{"", "How the file was read"}, table.Wrap(page.Columns...)))
}

// Write puts the page, the summary, population.json and the charts into the folder.
func Write(ctx context.Context, folder *outdir.Folder, setup *grid.Setup, r *population.Results) error {
	content, b := newPopulationPage(setup, r), new(page.Batch)
	for i, point := range r.Points[:min(len(r.Points), maxLimitCharts)] {
		if len(point.Variants) > 0 && len(point.Variants[0].Limits) > 0 {
			b.AddChart(limitChartName(i), limitFigure(point, strings.TrimSuffix(content.Conditions+" · "+settingsAt(r, point.Set), " · ")))
		}
	}
	if len(r.Points) > maxLimitCharts {
		content.Uncharted = []string{fmt.Sprintf("Only the first %d settings have a chart; population.json has them all.", maxLimitCharts)}
	}
	b.Stream("population.json", func(w io.Writer) error { return jsonout.Indented(w, r) })
	b.AddAnswer(content.Answer)
	content.Pictures = b.Pictures
	return b.Write(ctx, folder, func() ([]byte, error) { return page.Fill(templates, "population.html", content) })
}

func settingsAt(r *population.Results, set map[string]string) string {
	var settings []string
	for _, key := range r.Keys {
		settings = append(settings, key+"="+set[key])
	}
	return strings.Join(settings, " ")
}
