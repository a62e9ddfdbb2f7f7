package web

import (
	"context"
	"embed"
	"net"
	"net/http"
	"slices"
	"sync"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/proxy"
	"github.com/netlab/netlab/internal/view/web/assets"
)

//go:embed page proxypage
var proxyFiles embed.FS

// ProxyControl serves a page and an API that watch and change a running proxy. All who use them share the one proxy.
type ProxyControl struct {
	relay  *proxy.Proxy
	routes http.ServeMux
	// players are the proxy's, and inScenario has the index of each among all of the scenario's.
	players    []plan.Player
	inScenario []int
	start      *scenario.Links
	// presetLinks has the link that each preset stands for.
	presetLinks map[string]plan.Link

	mu    sync.Mutex
	links *scenario.Links
	// presets has the preset that each player was last given, or "". It tells apart presets that are the same link.
	presets []string
}

// NewProxyControl takes a proxy that was opened with some of a scenario's players.
func NewProxyControl(relay *proxy.Proxy, players []plan.Player, source *scenario.Scenario) (*ProxyControl, error) {
	p, err := source.Plan()
	if err != nil {
		return nil, err
	}
	links, err := source.Links()
	if err != nil {
		return nil, err
	}
	c := &ProxyControl{relay: relay, players: players, start: links, links: links, presets: make([]string, len(players))}
	for _, player := range players {
		c.inScenario = append(c.inScenario, slices.IndexFunc(p.Players, func(q plan.Player) bool { return q.Name == player.Name }))
	}
	c.presetLinks, err = linksOfPresets(links)
	if err != nil {
		return nil, err
	}
	c.routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, proxyFiles, "proxypage/index.html")
	})
	// The folders keep their places in the repository, so that a module's relative imports hold.
	c.routes.Handle("GET /page/", http.FileServerFS(proxyFiles))
	c.routes.Handle("GET /proxypage/", http.FileServerFS(proxyFiles))
	c.routes.Handle("GET /assets/", http.StripPrefix("/assets", http.FileServerFS(assets.Files)))
	c.routes.Handle("GET /panel", inJSON(c.panel))
	c.routes.Handle("GET /api/results", inJSON(func(*http.Request) (any, error) { return relay.Results(), nil }))
	c.routes.Handle("POST /api/link", inJSON(c.setLink))
	c.routes.Handle("POST /api/outage", inJSON(c.outage))
	c.routes.Handle("POST /api/cut", c.setCut(true))
	c.routes.Handle("POST /api/restore", c.setCut(false))
	c.routes.Handle("POST /api/reset", inJSON(c.reset))
	return c, nil
}

// Serve answers on a listener until the context ends.
func (c *ProxyControl) Serve(ctx context.Context, listener net.Listener) error {
	return serveUntil(ctx, listener, c, defaultPatience)
}

func (c *ProxyControl) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	refusal := guard(w, r)
	switch _, route := c.routes.Handler(r); {
	case refusal != "":
		writeError(w, http.StatusForbidden, refusal)
	case route == "":
		writeError(w, http.StatusNotFound, "there is no such route; use GET /api/results, "+
			"or POST to /api/link, /api/outage, /api/cut, /api/restore or /api/reset")
	default:
		r.Body = http.MaxBytesReader(w, r.Body, maxBodyBytes)
		c.routes.ServeHTTP(w, r)
	}
}

// names returns those of the groups and players.
func (c *ProxyControl) names() (names []string) {
	for _, p := range c.players {
		if p.Group != "" && p.Group != p.Name && !slices.Contains(names, p.Group) {
			names = append(names, p.Group)
		}
		names = append(names, p.Name)
	}
	return names
}

// choose returns the indexes of the players that a name stands for. No name stands for everyone.
func (c *ProxyControl) choose(name string) (chosen []int, err error) {
	for i, p := range c.players {
		if name == "" || name == p.Name || name == p.Group {
			chosen = append(chosen, i)
		}
	}
	if chosen == nil {
		return nil, spell.Check("player or group", name, c.names())
	}
	return chosen, nil
}
