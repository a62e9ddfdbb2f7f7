// Package report turns results into the terminal table, the charts, the page
// and the data files. It works out no measure of its own.
package report

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/netlab/netlab/internal/chart"
	"github.com/netlab/netlab/internal/outdir"
	"github.com/netlab/netlab/internal/plan"
	"github.com/netlab/netlab/lab/match"
)

// JSON writes exactly the bytes of results.json.
func JSON(w io.Writer, r *match.Results) error {
	e := json.NewEncoder(w)
	e.SetIndent("", "  ")
	e.SetEscapeHTML(false)
	return e.Encode(r)
}

// marks has each file of a report, with the text that shows that netlab wrote it.
func marks() map[string]string {
	m := map[string]string{
		"report.html":  `name="generator" content="netlab"`,
		"results.json": ",\n  \"scenario\": ",
		"summary.csv":  "variant,model,player,",
		"timeline.csv": "variant,model,from_s,",
	}
	for _, t := range topics {
		m[t.file+".png"], m[t.file+".svg"] = chart.Mark, chart.Mark
	}
	return m
}

// Check finds a file that would be in Write's way, before a run is spent on it.
func Check(dir string) error {
	files := marks()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := outdir.CheckReplaceable(filepath.Join(dir, name), files[name]); err != nil {
			return err
		}
	}
	return nil
}

// Write puts the page, the data files and the charts into dir. If it fails or
// ctx ends, an earlier report there stays whole.
func Write(ctx context.Context, dir string, p *plan.Plan, r *match.Results, beside ...outdir.File) error {
	var (
		renders errgroup.Group
		files   []*outdir.File
	)
	render := func(name string, data func() ([]byte, error)) *outdir.File {
		f := &outdir.File{Name: name, Mark: marks()[name]}
		files = append(files, f)
		renders.Go(func() (err error) {
			f.Data, err = data()
			return err
		})
		return f
	}

	var pictures []picture
	for _, t := range topics {
		figure := t.figure(p, r)
		render(t.file+".png", figure.PNG)
		pictures = append(pictures, picture{t.file, figure.Title, render(t.file+".svg", figure.SVG)})
	}
	render("summary.csv", func() ([]byte, error) { return summaryCSV(r) })
	render("timeline.csv", func() ([]byte, error) { return timelineCSV(p, r) })
	render("results.json", func() ([]byte, error) {
		var b bytes.Buffer
		err := JSON(&b, r)
		return b.Bytes(), err
	})
	if err := renders.Wait(); err != nil {
		return err
	}

	html, err := renderPage(p, r, pictures)
	if err != nil {
		return err
	}
	all := []outdir.File{{Name: "report.html", Data: html, Mark: marks()["report.html"]}}
	for _, f := range files {
		all = append(all, *f)
	}
	return outdir.Write(ctx, dir, append(all, beside...))
}
