package lessons

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"html/template"
	"net/http"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/view/player"
	"github.com/netlab/netlab/internal/view/web/assets"
	"github.com/netlab/netlab/lab/game"
)

// FileName is the name of the page that [Write] makes.
const FileName = "lessons.html"

//go:embed page
var files embed.FS

var layout = template.Must(assets.NewTemplate("lessons.html").
	Funcs(template.FuncMap{"next": func(i int) int { return i + 1 }, "words": strings.Fields}).
	ParseFS(files, "page/lessons.html", "page/lessons.css"))

// Write runs the experiments and puts the lessons into dir, as one page that needs nothing else.
// The program must have called quic.ServeChild.
func Write(ctx context.Context, dir string, games ...game.Definition) error {
	views, err := runLessons(ctx, games)
	if err != nil {
		return err
	}
	html, err := render(views, false)
	if err != nil {
		return err
	}
	return outdir.Write(ctx, dir, []outdir.File{{Name: FileName, Data: html, Mark: outdir.PageMark}})
}

// CheckReplaceable refuses a path that holds a file which [Write] would not replace.
func CheckReplaceable(path string) error { return outdir.CheckReplaceable(path, outdir.PageMark) }

// Handler serves the lessons at any path, with links to a live lab at "/". The first request runs
// the experiments, and later ones share the result. The program must have called quic.ServeChild.
func Handler(games ...game.Definition) http.Handler {
	page := sync.OnceValues(func() ([]byte, error) {
		// Not the request's context: others may be waiting when its tab closes.
		views, err := runLessons(context.Background(), games)
		if err != nil {
			return nil, err
		}
		return render(views, true)
	})
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		html, err := page()
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = w.Write(html) // it fails only for a tab that has gone
	})
}

func runLessons(ctx context.Context, games []game.Definition) ([]view, error) {
	views := make([]view, len(allLessons))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, l := range allLessons {
		group.Go(func() error {
			b, err := l.experiment(ctx, games)
			if err == nil {
				views[i], err = l.view(b)
			}
			if err != nil {
				return fmt.Errorf("the lesson on %s: %w", l.id, err)
			}
			return nil
		})
	}
	return views, group.Wait()
}

func render(views []view, served bool) ([]byte, error) {
	script, err := assets.Inline("lessons.js", files, player.Modules)
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	err = layout.Execute(&html, map[string]any{"Lessons": views, "Served": served, "Script": script})
	return html.Bytes(), err
}
