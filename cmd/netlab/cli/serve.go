package cli

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/view/web"
	"github.com/netlab/netlab/lab/game"
)

const defaultLabAddress = "127.0.0.1:8060"

func newServe(games []game.Definition) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve [SCENARIO]",
		Short: "Play every netcode at once in a browser, and take the lessons",
		Long: `Serve the live lab, and print its address. One keyboard drives the player with
the longest round trip in every variant, on the same network, which sliders change
as you play. It runs until it is interrupted.

SCENARIO is a TOML file or a built-in's name; without one, "compare" is used.
Its warm-up, duration, seeds and budgets matter only to the scenario that the
page downloads. Variants over QUIC are left out.`,
		Example: `  netlab serve
  netlab serve duel --rtt 200ms
  netlab serve my.toml --listen 9000`,
	}
	var listen once
	cmd.Flags().Var(&listen, "listen", "serve at `ADDR`; a bare port is on loopback (default "+defaultLabAddress+")")
	flags := addScenarioFlags(cmd, games)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		addr, err := addressOf("--listen", cmp.Or(listen, once{text: defaultLabAddress}))
		if err != nil {
			return badInput{err}
		}
		scenario, _, err := flags.load(cmd, args)
		if err != nil {
			return err
		}
		server, err := web.New(scenario, games...)
		if err != nil {
			return badInput{err}
		}
		listener, page, err := listenForPages("--listen", addr)
		if err != nil {
			return badInput{err}
		}
		warn(cmd.ErrOrStderr(), server.Notes()...)
		if !addr.Addr().IsLoopback() {
			say(cmd.ErrOrStderr(), "warning: anyone who can reach %s can open labs and read the scenario", addr)
		}
		fmt.Fprintln(cmd.OutOrStdout(), page)
		say(cmd.ErrOrStderr(), "open that address in a browser; Ctrl+C stops the lab")
		return server.Serve(cmd.Context(), listener)
	}
	return cmd
}

// listenForPages takes the port that a flag gives, and returns the address for a browser on this machine.
func listenForPages(flag string, addr netip.AddrPort) (listener net.Listener, page string, err error) {
	listener, err = net.Listen("tcp", addr.String())
	if err != nil {
		return nil, "", fmt.Errorf("%w; choose another port with %s, or %[2]s 0 for any free one", err, flag)
	}
	at := *listener.Addr().(*net.TCPAddr)
	if at.IP.IsUnspecified() {
		at.IP = net.IPv4(127, 0, 0, 1)
	}
	return listener, fmt.Sprintf("http://%s/", &at), nil
}
