package match

import (
	"context"

	"github.com/netlab/netlab/internal/bridge"
	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/engine/transport"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/lab/scenarios"
)

func init() {
	bridge.Film = func(ctx context.Context, s bridge.Scenario, options any, clips []film.Clip) error {
		return filmClips(ctx, s.(*scenarios.Scenario), options.(Options), clips)
	}
	bridge.Tap = func(hooks any, t tap.Tap) { hooks.(*Hooks).tap = t }
	transport.Play = playToEnd
	transport.Drive = func(options any, d transport.Driver) { options.(*Options).driver = d }
}
