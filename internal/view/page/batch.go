package page

import (
	"context"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/view/chart"
)

// Name is the file name of the page of a report.
const Name = "report.html"

// Marks has each file that a report can have, with the text by which netlab knows the file as its own.
type Marks map[string]string

// AddChart enters both files of a chart.
func (m Marks) AddChart(name string) {
	m[name+".png"], m[name+".svg"] = chart.Mark, chart.Mark
}

// Check returns an error if dir holds one of the files, and netlab did not write it.
func (m Marks) Check(dir string) error {
	for _, name := range slices.Sorted(maps.Keys(m)) {
		if err := outdir.CheckReplaceable(filepath.Join(dir, name), m[name]); err != nil {
			return err
		}
	}
	return nil
}

// Batch renders a report's files side by side, and then writes them together. Set Marks before adding a file.
type Batch struct {
	Marks   Marks
	renders errgroup.Group
	files   []*outdir.File
	// Pictures has the charts that were added with AddChart, for the page to show.
	Pictures []Picture
}

// Add adds a file that is complete, and has its own mark.
func (b *Batch) Add(f outdir.File) { b.files = append(b.files, &f) }

// Stream adds a file that is made while it is written.
func (b *Batch) Stream(name string, write func(io.Writer) error) {
	b.Add(outdir.File{Name: name, Mark: b.Marks[name], Stream: write})
}

// Render adds a file that is made in the background.
func (b *Batch) Render(name string, data func() ([]byte, error)) *outdir.File {
	f := &outdir.File{Name: name, Mark: b.Marks[name]}
	b.files = append(b.files, f)
	b.renders.Go(func() (err error) {
		f.Data, err = data()
		return err
	})
	return f
}

// AddSVG adds a chart as one file, and returns it for the page to place.
func (b *Batch) AddSVG(name string, f chart.Figure) Picture {
	return Picture{name, f.Title, b.Render(name+".svg", f.SVG)}
}

// AddChart adds a chart as a PNG file, an SVG file and one of the Pictures.
func (b *Batch) AddChart(name string, f chart.Figure) {
	b.Render(name+".png", f.PNG)
	b.Pictures = append(b.Pictures, b.AddSVG(name, f))
}

// Write renders the page once the charts that it embeds are done, and puts all the files into dir.
func (b *Batch) Write(ctx context.Context, dir string, page func() ([]byte, error)) error {
	if err := b.renders.Wait(); err != nil {
		return err
	}
	html, err := page()
	if err != nil {
		return err
	}
	all := []outdir.File{{Name: Name, Data: html, Mark: outdir.PageMark}}
	for _, f := range b.files {
		all = append(all, *f)
	}
	if err := outdir.Write(ctx, dir, all); err != nil {
		return err
	}
	return b.removeOtherCharts(dir)
}

// removeOtherCharts clears away the charts of an earlier report that were not drawn again, which would pass for this one's.
func (b *Batch) removeOtherCharts(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, e := range entries {
		path := filepath.Join(dir, e.Name())
		written := slices.ContainsFunc(b.files, func(f *outdir.File) bool { return f.Name == e.Name() })
		if !written && b.Marks[e.Name()] == chart.Mark && outdir.CheckReplaceable(path, chart.Mark) == nil {
			if err := os.Remove(path); err != nil {
				return err
			}
		}
	}
	return nil
}
