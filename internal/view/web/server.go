// Package web serves the live lab: every netcode of a scenario under one
// keyboard. Each page has matches of its own here; it only draws them and sends keys.
// It also serves the lab's network panel, and an API, for a running proxy.
package web

import (
	"cmp"
	"context"
	"embed"
	"io"
	"io/fs"
	"mime"
	"net"
	"net/http"
	"time"

	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/view/lessons"
	"github.com/netlab/netlab/internal/view/web/assets"
	"github.com/netlab/netlab/lab/game"
)

// Bounds on what pages can ask of the server.
const (
	maxLabs           = 8
	maxMessageBytes   = 1024
	maxHeaderBytes    = 64 << 10 // other programs on localhost share its cookies
	messagesPerSecond = 250
	// defaultPatience is how long a page may be silent, or leave a frame unread.
	defaultPatience = 10 * time.Second
)

// Content security policies. The lessons are one file that also works offline, so all that they need is inside it.
const (
	basePolicy    = "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
	labPolicy     = basePolicy + "default-src 'self'"
	lessonsPolicy = basePolicy + "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'"
)

//go:embed page
var embedded embed.FS

// Server gives each page that connects a lab of its own.
type Server struct {
	origin *origin
	routes http.ServeMux
	// labs holds a token for each open lab.
	labs     chan struct{}
	patience time.Duration
}

// New returns a server whose labs start from a scenario, or says why it cannot be played live.
func New(scenario *scenario.Scenario, games ...game.Definition) (*Server, error) {
	o, err := newOrigin(scenario, games)
	if err != nil {
		return nil, err
	}
	s := &Server{origin: o, labs: make(chan struct{}, maxLabs), patience: defaultPatience}
	page, _ := fs.Sub(embedded, "page") // embedded, so it is there
	s.routes.Handle("GET /", http.FileServerFS(page))
	s.routes.Handle("GET /assets/", http.StripPrefix("/assets", http.FileServerFS(assets.Files)))
	lessonsPage := lessons.Handler(games...)
	s.routes.HandleFunc("GET /lessons/{$}", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", lessonsPolicy)
		lessonsPage.ServeHTTP(w, r)
	})
	s.routes.HandleFunc("GET /live", s.live)
	s.routes.HandleFunc("GET /scenario.toml", s.download)
	return s, nil
}

// Notes say what of the scenario the lab leaves out.
func (s *Server) Notes() []string { return s.origin.notes }

// Serve answers on a listener until the context ends.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	return serveUntil(ctx, listener, s, s.patience)
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if refusal := guard(w, r); refusal != "" {
		http.Error(w, refusal, http.StatusForbidden)
		return
	}
	s.routes.ServeHTTP(w, r)
}

// download writes the scenario under the settings in the address.
func (s *Server) download(w http.ResponseWriter, r *http.Request) {
	changes, illegal := s.origin.settingsIn(r.URL.Query())
	scenario, err := s.origin.with(changes)
	text := ""
	err = cmp.Or(illegal, err)
	if err == nil {
		text, err = scenario.TOML()
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/toml")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": s.origin.name + "-live.toml"}))
	io.WriteString(w, text)
}
