// Package report turns results into the terminal table, the charts, the page
// and the data files. It works out no measure of its own.
package report

import (
	"context"
	"io"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/lab/result"
)

// marks has each file of a report, with the text that shows that netlab wrote it.
func marks() map[string]string {
	m := map[string]string{
		PageName:       outdir.PageMark,
		"results.json": ",\n  \"scenario\": ",
		"summary.csv":  "variant,model,player,",
		"timeline.csv": "variant,model,from_s,",
	}
	for _, t := range topics {
		markChart(m, t.file)
	}
	for i := range maxEvents {
		m[eventChart(i)+".svg"] = chart.Mark
	}
	return m
}

// Check finds a file that would be in Write's way, before a run is spent on it.
func Check(dir string) error {
	return checkAll(dir, marks())
}

// Write puts the page, the data files, the charts and any extra files into dir.
// The page plays the filmed clips, if there are any. If Write fails or ctx ends, an earlier report there stays whole.
func Write(ctx context.Context, dir string, p *plan.Plan, r *result.Results, clips []film.Clip, extra ...outdir.File) error {
	b := batch{marks: marks()}
	for _, f := range extra {
		b.files = append(b.files, &f)
	}
	for _, t := range topics {
		if rows, _ := t.rows(p, r); len(rows) > 0 {
			b.addChart(t.file, t.figure(p, r))
		}
	}
	b.addEventCharts(p, r)
	b.render("summary.csv", func() ([]byte, error) { return summaryCSV(r) })
	b.render("timeline.csv", func() ([]byte, error) { return timelineCSV(p, r) })
	b.add("results.json").Stream = func(w io.Writer) error { return JSON(w, r) }
	return b.write(ctx, dir, func() ([]byte, error) { return renderPage(p, r, clips, b.pictures) })
}
