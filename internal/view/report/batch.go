package report

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/view/chart"
)

// PageName is the page of a run's or a sweep's report.
const PageName = "report.html"

func markChart(marks map[string]string, name string) {
	marks[name+".png"], marks[name+".svg"] = chart.Mark, chart.Mark
}

func checkAll(dir string, marks map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(marks)) {
		if err := outdir.CheckReplaceable(filepath.Join(dir, name), marks[name]); err != nil {
			return err
		}
	}
	return nil
}

// batch renders a report's files side by side.
type batch struct {
	marks    map[string]string
	renders  errgroup.Group
	files    []*outdir.File
	pictures []picture
}

func (b *batch) add(name string) *outdir.File {
	f := &outdir.File{Name: name, Mark: b.marks[name]}
	b.files = append(b.files, f)
	return f
}

func (b *batch) render(name string, data func() ([]byte, error)) *outdir.File {
	f := b.add(name)
	b.renders.Go(func() (err error) {
		f.Data, err = data()
		return err
	})
	return f
}

func (b *batch) addChart(name string, f chart.Figure) {
	b.render(name+".png", f.PNG)
	b.pictures = append(b.pictures, picture{name, f.Title, b.render(name+".svg", f.SVG)})
}

// write renders the page once the charts that it embeds are done, and puts all the files into dir.
func (b *batch) write(ctx context.Context, dir string, page func() ([]byte, error)) error {
	if err := b.renders.Wait(); err != nil {
		return err
	}
	html, err := page()
	if err != nil {
		return err
	}
	all := []outdir.File{{Name: PageName, Data: html, Mark: outdir.PageMark}}
	for _, f := range b.files {
		all = append(all, *f)
	}
	if err := outdir.Write(ctx, dir, all); err != nil {
		return err
	}
	return b.removeOtherCharts(dir)
}

// removeOtherCharts clears away the charts of an earlier report that were not drawn again, which would pass for this one's.
func (b *batch) removeOtherCharts(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, e := range entries {
		path, written := filepath.Join(dir, e.Name()), slices.ContainsFunc(b.files, func(f *outdir.File) bool { return f.Name == e.Name() })
		if !written && b.marks[e.Name()] == chart.Mark && outdir.CheckReplaceable(path, chart.Mark) == nil {
			if err := os.Remove(path); err != nil {
				return err
			}
		}
	}
	return nil
}
