package cli

import (
	"context"
	"fmt"
	"net"
	"net/netip"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/proxy"
	"github.com/netlab/netlab/internal/view/web"
)

// controlPort is where --control listens. Without that flag it has no listener, and does nothing.
type controlPort struct {
	addr     netip.AddrPort
	listener net.Listener
	page     string
	stop     context.CancelFunc
}

func listenForControl(flag once, relay proxy.Config) (c *controlPort, err error) {
	c = &controlPort{stop: func() {}}
	if !flag.given {
		return c, nil
	}
	c.addr, err = addressOf("--control", flag)
	if err != nil {
		return nil, err
	}
	if relay.TCP && c.addr.Port() != 0 && (c.addr == relay.Listen || c.addr == relay.To) {
		return nil, fmt.Errorf("--control %s is also --listen or --to; give it a port of its own", c.addr)
	}
	c.listener, c.page, err = listenForPages("--control", c.addr)
	return c, err
}

// serve answers in the background until close is called.
func (c *controlPort) serve(cmd *cobra.Command, relay *proxy.Proxy, players []plan.Player, source *scenario.Scenario) error {
	if c.listener == nil {
		return nil
	}
	server, err := web.NewProxyControl(relay, players, source)
	if err != nil {
		return err
	}
	if !c.addr.Addr().IsLoopback() {
		say(cmd.ErrOrStderr(), "warning: Anyone who can reach %s can change the links and read the clients' addresses.", c.listener.Addr())
	}
	say(cmd.ErrOrStderr(), "control page and API at %s", c.page)
	var ctx context.Context
	ctx, c.stop = context.WithCancel(cmd.Context())
	go func() {
		if err := server.Serve(ctx, c.listener); err != nil && ctx.Err() == nil {
			say(cmd.ErrOrStderr(), "warning: --control has stopped: %v", err)
		}
	}()
	return nil
}

func (c *controlPort) close() {
	c.stop()
	if c.listener != nil {
		_ = c.listener.Close() // serve may never have run
	}
}
