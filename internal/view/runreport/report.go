// Package runreport prints and writes the report of run, measure and playtest.
package runreport

import (
	"context"
	"io"
	"slices"

	"github.com/netlab/netlab/internal/base/jsonout"
	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/answer"
	"github.com/netlab/netlab/internal/view/page"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/topic"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// Files returns the names that a report's files can have.
func Files() []string {
	names := []string{page.Name, answer.FileName, "results.json", "summary.csv", "timeline.csv"}
	for _, t := range topic.All {
		names = append(names, page.ChartFiles(t.File)...)
	}
	for i := range maxEvents {
		names = append(names, page.ChartFiles(eventChart(i))...)
	}
	return names
}

// Write puts the page, the data files, the charts and any extra files into the folder.
// The page plays the filmed clips, if there are any. If Write fails or ctx ends, an earlier report there stays whole.
func Write(ctx context.Context, folder *outdir.Folder, p *plan.Plan, r *result.Results, clips []film.Clip, extra ...outdir.File) error {
	var b page.Batch
	for _, f := range extra {
		b.Add(f)
	}
	for _, t := range topic.All {
		if f, drawn := topicFigure(t, p, r); drawn {
			b.AddChart(t.File, f)
		}
	}
	var events []page.Picture
	for i := range min(eventCount(r), maxEvents) {
		events = append(events, b.AddPicture(eventChart(i), topic.EventFigure(p, r, i)))
	}
	opening := newOpening(p, r)
	b.AddAnswer(opening.Answer)
	b.Render("summary.csv", func() ([]byte, error) { return summaryCSV(r) })
	b.Render("timeline.csv", func() ([]byte, error) { return timelineCSV(p, r) })
	b.Stream("results.json", func(w io.Writer) error { return jsonout.Indented(w, r) })
	return b.Write(ctx, folder, func() ([]byte, error) { return renderPage(opening, clips, b.Pictures, events) })
}

// Print writes the report for a terminal: the answer, the notes that bear on it, and any further tables that have rows.
func Print(w io.Writer, p *plan.Plan, r *result.Results) error {
	lines := newOpening(p, r).Lines()
	if notes := pressingNotes(r); len(notes) > 0 {
		lines = slices.Concat(lines, []string{""}, table.Wrap(notes...))
	}
	programs := programsOf(r.Variants)
	lines = slices.Concat(lines, table.Titled(overallTable(p, r), stageTable(programs)), table.Wrap(words.StageNotes(programs)...))
	tables := table.Titled(shortEventTable(r), connectionTable(r), groupTable(p, r), peekTable(p, r), stallTable(r), budgetTable(p, r))
	return table.WriteLines(w, slices.Concat(lines, tables))
}
