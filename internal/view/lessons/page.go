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

	"github.com/netlab/netlab/internal/view/player"
	"github.com/netlab/netlab/internal/view/web/assets"
	"github.com/netlab/netlab/lab/game"
)

// FileName is the name of the file for the page that [Render] makes.
const FileName = "lessons.html"

//go:embed page
var files embed.FS

var layout = template.Must(assets.NewTemplate("lessons.html").
	Funcs(template.FuncMap{"next": func(i int) int { return i + 1 }, "words": strings.Fields}).
	ParseFS(files, "page/lessons.html", "page/lessons.css"))

// Render runs the experiments and returns the lessons, as one page that needs nothing else.
// The program must have called quic.ServeChild.
func Render(ctx context.Context, games ...game.Definition) ([]byte, error) {
	views, err := runLessons(ctx, games)
	if err != nil {
		return nil, err
	}
	return render(views, false)
}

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
