// Package sweepreport prints and writes the report of sweep and tune.
package sweepreport

import (
	"context"
	"embed"
	"slices"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/internal/tool/tune"
	"github.com/netlab/netlab/internal/view/answer"
	"github.com/netlab/netlab/internal/view/page"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
)

//go:embed templates
var templates embed.FS

const paretoName = "pareto"

// Files returns the names that the files of a sweep's or a tune's report can have.
func Files() []string {
	names := append(page.ChartFiles(paretoName), page.Name, answer.FileName, "sweep.csv", "sweep.json")
	for _, figure := range words.AllFigures() {
		names = append(names, page.ChartFiles(sweepChartName(figure))...)
	}
	return names
}

// SetupOf returns what the report of a sweep or a population says of its first legal point.
func SetupOf(p *plan.Plan, axes grid.Axes) (*grid.Setup, error) {
	scenario, err := page.Indented(p.Resolved.JSON())
	return &grid.Setup{
		Title: words.Title(p), Conditions: words.Conditions(p, axes.Keys()...), Clock: p.Variants[0].Clock(),
		Players: len(p.Players), Duration: p.Duration, Warnings: p.Warnings, Scenario: scenario,
	}, err
}

// Write puts a sweep's page, data files and charts into the folder.
func Write(ctx context.Context, folder *outdir.Folder, setup *grid.Setup, r *sweep.Results) error {
	return newSweepData(setup, r, nil).write(ctx, folder)
}

// WriteTuning is Write with the winners and the Pareto front.
func WriteTuning(ctx context.Context, folder *outdir.Folder, setup *grid.Setup, t *tune.Tuning) error {
	return newSweepData(setup, t.Results, t).write(ctx, folder)
}

// sweepPage is what sweep.html sees.
type sweepPage struct {
	answer.Answer
	Notes    []string
	Pictures []page.Picture
	// Uncharted says why a chart is not there.
	Uncharted           []string
	AllPoints, Problems table.Table
	Budgets             budgetGrid
	Scenario            string
	// Tuning is nil for a plain sweep.
	Tuning *tuneDetails
}

func (s sweepData) write(ctx context.Context, folder *outdir.Folder) error {
	content := sweepPage{
		Notes:     slices.Concat(words.ClockNotes(s.setup.Clock), s.unknownNotes(s.Figures...)),
		AllPoints: s.pointTable(union(union(s.charted(), s.moved()...), s.known(s.Figures)...)), Problems: s.problemTable(pageRows / 10),
		Budgets: s.budgetGrid(pageRows, pageLinks), Scenario: s.setup.Scenario,
	}
	for _, warning := range s.setup.Warnings {
		content.Notes = append(content.Notes, "At the first point: "+warning)
	}
	if len(s.programs) > 0 && len(s.variants) > 1 {
		content.Notes = append(content.Notes, words.OwnUnits)
	}
	b, writeJSON := new(page.Batch), s.Results.JSON
	if s.tuning == nil {
		content.Answer = s.sweepAnswer()
	} else {
		content.Answer, content.Tuning, writeJSON = s.tuneAnswer(pageRows), new(s.tuneDetails(pageRows)), s.tuning.JSON
		if slices.ContainsFunc(paretoFigures[:], s.unknown) {
			content.Uncharted = append(content.Uncharted, "No Pareto chart: it needs a delay, an error and a bandwidth.")
		} else {
			b.AddChart(paretoName, s.paretoFigure())
		}
	}
	if len(s.Axes) > 0 && len(s.variants) > 0 {
		content.Uncharted = append(content.Uncharted, s.addCharts(b)...)
	}
	b.AddAnswer(content.Answer)
	b.Stream("sweep.csv", s.writeCSV)
	b.Stream("sweep.json", writeJSON)
	content.Pictures = b.Pictures
	return b.Write(ctx, folder, func() ([]byte, error) { return page.Fill(templates, "sweep.html", content) })
}

// addCharts returns a note on the figures whose charts are not on the page, if there are any.
func (s sweepData) addCharts(b *page.Batch) (notes []string) {
	shown := s.charted()
	for _, figure := range shown {
		b.AddChart(sweepChartName(figure), s.sweepFigure(figure))
	}
	var files []string
	for _, figure := range union(shown, s.known(alwaysCharted)...)[len(shown):] {
		b.AddPicture(sweepChartName(figure), s.sweepFigure(figure))
		files = append(files, figureName(figure))
	}
	if files == nil {
		return nil
	}
	return []string{"This page charts what moved most. The report's folder also has a chart of " + words.Listed(files) + "."}
}
