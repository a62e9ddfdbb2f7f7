package report

import (
	"context"
	"slices"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/internal/tool/tune"
)

const paretoName = "pareto"

// sweepMarks has each file that a sweep's report can have, with the text that shows that netlab wrote it.
func sweepMarks() map[string]string {
	m := map[string]string{PageName: outdir.PageMark, "sweep.csv": "point,variant,model,", "sweep.json": sweep.JSONMark}
	markChart(m, paretoName)
	for _, figure := range allFigures() {
		markChart(m, sweepChartName(figure))
	}
	return m
}

// SetupOf returns what the report of a sweep or a population says of its first legal point.
func SetupOf(p *plan.Plan, axes grid.Axes) (*grid.Setup, error) {
	scenario, err := indented(p.Resolved.JSON())
	return &grid.Setup{
		Title: title(p), Conditions: conditions(p, axes.Keys()...),
		Players: len(p.Players), Duration: p.Duration, Warnings: p.Warnings, Scenario: scenario,
	}, err
}

// CheckSweep finds a file that could be in the way of WriteSweep or WriteTune, before a sweep is spent on it.
func CheckSweep(dir string) error { return checkAll(dir, sweepMarks()) }

// WriteSweep puts a sweep's page, data files and charts into dir, as Write does a run's.
func WriteSweep(ctx context.Context, dir string, setup *grid.Setup, r *sweep.Results) error {
	return newSweepData(setup, r, nil).write(ctx, dir)
}

// WriteTune is WriteSweep with the winners and the Pareto front.
func WriteTune(ctx context.Context, dir string, setup *grid.Setup, t *tune.Tuning) error {
	return newSweepData(setup, t.Results, t).write(ctx, dir)
}

// sweepPage is what sweep.html sees.
type sweepPage struct {
	Title, Conditions string
	Notes             []string
	Pictures          []picture
	// Uncharted says why a chart is not there.
	Uncharted       []string
	Points, Trouble sheet
	Scenario        string
	// Answer is nil for a plain sweep.
	Answer *answer
}

func (s sweepData) write(ctx context.Context, dir string) error {
	page := sweepPage{
		Title: s.setup.Title, Conditions: s.conditions(), Notes: append(s.troubles(), s.unknownNotes(s.Figures...)...),
		Points: s.pointSheet(s.known(s.Figures), pageRows), Trouble: s.troubleSheet(pageRows / 10), Scenario: s.setup.Scenario,
	}
	for _, warning := range s.setup.Warnings {
		page.Notes = append(page.Notes, "At the first point: "+warning)
	}
	b, writeJSON := batch{marks: sweepMarks()}, s.Results.JSON
	if s.tuning != nil {
		page.Answer, writeJSON = new(s.answer(pageRows)), s.tuning.JSON
		if slices.ContainsFunc(paretoFigures[:], s.unknown) {
			page.Uncharted = append(page.Uncharted, "No Pareto chart: it needs a delay, an error and a bandwidth.")
		} else {
			b.addChart(paretoName, s.paretoFigure())
		}
	}
	if len(s.programs) > 0 && len(s.variants) > 1 {
		page.Notes = append(page.Notes, ownUnits)
	}
	if len(s.Axes) > 0 && len(s.variants) > 0 {
		for _, figure := range s.known(s.charted()) {
			b.addChart(sweepChartName(figure), s.sweepFigure(figure))
		}
	}
	b.add("sweep.csv").Stream = s.writeCSV
	b.add("sweep.json").Stream = writeJSON
	page.Pictures = b.pictures
	return b.write(ctx, dir, func() ([]byte, error) { return fillPage("sweep.html", page) })
}
