package page

import (
	"context"
	"io"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/view/answer"
	"github.com/netlab/netlab/internal/view/chart"
)

// Name is the file name of the page of a report.
const Name = "report.html"

// Mark stands near the start of every page.
const Mark = `name="generator" content="netlab"`

// ChartFiles returns the names of both files of a chart.
func ChartFiles(name string) []string { return []string{name + ".png", name + ".svg"} }

// Batch renders a report's files side by side, and then writes them together.
type Batch struct {
	renders errgroup.Group
	limited sync.Once
	files   []*outdir.File
	// Pictures has the charts that were added with AddChart, for the page to show.
	Pictures []Picture
}

// Add adds a file that is complete.
func (b *Batch) Add(f outdir.File) { b.files = append(b.files, &f) }

// Stream adds a file that is made while it is written.
func (b *Batch) Stream(name string, write func(io.Writer) error) {
	b.Add(outdir.File{Name: name, Stream: write})
}

// Render adds a file that is made in the background.
func (b *Batch) Render(name string, data func() ([]byte, error)) *outdir.File {
	f := b.start(name, data)
	b.files = append(b.files, f)
	return f
}

// start makes a file in the background, without adding it.
func (b *Batch) start(name string, data func() ([]byte, error)) *outdir.File {
	f := &outdir.File{Name: name}
	b.limited.Do(func() { b.renders.SetLimit(runtime.GOMAXPROCS(0)) }) // each may hold a large bitmap
	b.renders.Go(func() (err error) {
		f.Data, err = data()
		return err
	})
	return f
}

// AddPicture adds a chart as a PNG file and an SVG file, and returns it for the page to place.
func (b *Batch) AddPicture(name string, f chart.Figure) Picture {
	b.Render(name+".png", f.PNG)
	p := Picture{Image: Image{f.Title, b.Render(name+".svg", f.SVG)}, Name: name, Figure: f}
	for _, part := range f.Parts {
		p.Parts = append(p.Parts, Image{part.Title, b.start(name, part.SVG)})
	}
	return p
}

// AddChart adds a chart as one of the Pictures.
func (b *Batch) AddChart(name string, f chart.Figure) {
	b.Pictures = append(b.Pictures, b.AddPicture(name, f))
}

// AddAnswer adds the report's answer as Markdown.
func (b *Batch) AddAnswer(a answer.Answer) {
	b.Add(outdir.File{Name: answer.FileName, Data: a.Markdown()})
}

// Write renders the page once the charts that it embeds are done, and puts all the files into the folder.
func (b *Batch) Write(ctx context.Context, folder *outdir.Folder, page func() ([]byte, error)) error {
	if err := b.renders.Wait(); err != nil {
		return err
	}
	html, err := page()
	if err != nil {
		return err
	}
	all := []outdir.File{{Name: Name, Data: html}}
	for _, f := range b.files {
		all = append(all, *f)
	}
	return folder.Write(ctx, all)
}
