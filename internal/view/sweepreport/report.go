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
	"github.com/netlab/netlab/internal/view/page"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
)

//go:embed templates
var templates embed.FS

const paretoName = "pareto"

// Files returns the names that the files of a sweep's or a tune's report can have.
func Files() []string {
	names := append(page.ChartFiles(paretoName), page.Name, "sweep.csv", "sweep.json")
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
	Title, Conditions string
	Notes             []string
	Pictures          []page.Picture
	// Uncharted says why a chart is not there.
	Uncharted        []string
	Points, Problems table.Table
	Budgets          budgetGrid
	Scenario         string
	// Answer is nil for a plain sweep.
	Answer *answer
}

func (s sweepData) write(ctx context.Context, folder *outdir.Folder) error {
	content := sweepPage{
		Title: s.setup.Title, Conditions: s.conditions(), Notes: slices.Concat(s.gameNotes(), s.problemNotes(), s.unknownNotes(s.Figures...)),
		Points: s.pointTable(s.known(s.Figures), pageRows), Problems: s.problemTable(pageRows / 10), Scenario: s.setup.Scenario,
	}
	for _, warning := range s.setup.Warnings {
		content.Notes = append(content.Notes, "At the first point: "+warning)
	}
	b, writeJSON := new(page.Batch), s.Results.JSON
	if s.tuning != nil {
		content.Answer, writeJSON = new(s.answer(pageRows)), s.tuning.JSON
		if slices.ContainsFunc(paretoFigures[:], s.unknown) {
			content.Uncharted = append(content.Uncharted, "No Pareto chart: it needs a delay, an error and a bandwidth.")
		} else {
			b.AddChart(paretoName, s.paretoFigure())
		}
	}
	content.Budgets = s.budgetGrid(pageRows, pageLinks)
	if len(s.programs) > 0 && len(s.variants) > 1 {
		content.Notes = append(content.Notes, words.OwnUnits)
	}
	if len(s.Axes) > 0 && len(s.variants) > 0 {
		for _, figure := range s.known(s.charted()) {
			b.AddChart(sweepChartName(figure), s.sweepFigure(figure))
		}
	}
	b.Stream("sweep.csv", s.writeCSV)
	b.Stream("sweep.json", writeJSON)
	content.Pictures = b.Pictures
	return b.Write(ctx, folder, func() ([]byte, error) { return page.Fill(templates, "sweep.html", content) })
}
