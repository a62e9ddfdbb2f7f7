package cli

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/tool/proxy"
	"github.com/netlab/netlab/lab/game"
)

const (
	defaultClients = 256
	mostClients    = 4096 // each has a socket and 64 kB to read into
	defaultIdle    = time.Minute
	proxyHeldBytes = 64_000_000
)

var (
	// matchOnlyFlags are the scenario flags that change nothing on a link.
	matchOnlyFlags = []string{"game", "seeds", "tick-rate", "variants", "budget"}
	// proxyKeys are the keys that do.
	proxyKeys = regexp.MustCompile(`^(seed|warmup|players|link\..*|event\..*|player\.[^.]*\.(name|count|link\..*))$`)
)

type proxyFlags struct {
	*scenarioFlags
	listen, to, player, maxClients, idle, control once
	tcp                                           bool
	json                                          bool
}

func newProxy(games []game.Definition) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "proxy [SCENARIO] --listen ADDR --to ADDR",
		Short: "Put a real game on a scenario's network",
		Long: `Relay UDP in real time through a scenario's links, or TCP with --tcp. Point the
game's clients at --listen, and --to at its server. Each client address or TCP
connection takes the next player's link.
Events and traces count from the first packet, which starts the warm-up.

An interrupt ends it, and prints each link as set and as measured.

SCENARIO is a TOML file or a built-in's name; without one, "compare" is used,
whose jitter and loss stay unless a flag replaces them.`,
		Example: `  netlab proxy mobile --listen 7778 --to 7777
  netlab proxy --rtt 80ms --jitter 0 --loss 5% --listen 7778 --to 7777
  netlab proxy mobile --listen 7778 --to 7777 --control 8061
  netlab proxy one-slow-player --player far --listen 7778 --to 7777 --duration 5m --json`,
	}
	f, flags := new(proxyFlags), cmd.Flags()
	flags.Var(&f.listen, "listen", "take clients' packets at `ADDR`; a bare port is on loopback")
	flags.Var(&f.to, "to", "pass them to the server at `ADDR`; a bare port is on loopback")
	flags.Var(&f.player, "player", "use only the links of the player or group of this `NAME`")
	f.scenarioFlags = addScenarioFlags(cmd, games)
	f.linksOnly, f.playsNoVariant = true, true
	flags.Var(&f.maxClients, "max-clients", fmt.Sprintf("serve at most `N` clients at a time (default %d)", defaultClients))
	flags.Var(&f.idle, "idle", fmt.Sprintf("forget a client that is silent for this `TIME` (default %s)", units.FormatTime(defaultIdle)))
	flags.BoolVar(&f.tcp, "tcp", false, "relay TCP connections, such as WebSockets, in place of UDP")
	flags.Var(&f.control, "control", "serve a page and an HTTP API that change the links at `ADDR`; a bare port is on loopback")
	flags.BoolVar(&f.json, "json", false, "print the results as JSON in place of the table")
	flags.Lookup("duration").Usage = "end after this `TIME` (default: when interrupted)"
	flags.Lookup("seed").Usage = "seed the links with `N`"
	for _, name := range matchOnlyFlags {
		flags.Lookup(name).Hidden = true
	}
	cmd.RunE = f.run
	return cmd
}

func (f *proxyFlags) run(cmd *cobra.Command, args []string) error {
	config, err := f.config(cmd)
	if err != nil {
		return badInput{err}
	}
	duration := f.shorthands["duration"]
	timed := duration.given
	if !timed { // the scenario's duration does not end the proxy, so it must not warn of events after it
		*duration = once{"24h", true}
	}
	source, p, err := f.load(cmd, args)
	if err != nil {
		return err
	}
	config.Seed = p.Seed
	config.Players, err = choosePlayers(p.Players, f.player)
	if err != nil {
		return badInput{err}
	}
	control, err := listenForControl(f.control, config)
	if err != nil {
		return badInput{err}
	}
	defer control.close()
	relay, err := proxy.Open(config)
	if err != nil {
		return badInput{err}
	}
	announceProxy(cmd.ErrOrStderr(), relay.Addr(), config, p, len(args) > 0)
	if err := control.serve(cmd, relay, config.Players, source); err != nil {
		return err
	}

	ctx := cmd.Context()
	if timed {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, p.Duration)
		defer cancel()
	}
	stopCounts := watchProxy(cmd.ErrOrStderr(), relay)
	results := relay.Run(ctx)
	stopCounts()
	if f.json {
		return printJSON(cmd.OutOrStdout(), results)
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), harmless(strings.Join(proxyLines(results, p), "\n")))
	return err
}

// config checks all that needs no scenario.
func (f *proxyFlags) config(cmd *cobra.Command) (c proxy.Config, err error) {
	const why = "has no effect on the proxy, which takes only links and events from a scenario; leave it out"
	for _, name := range matchOnlyFlags {
		if cmd.Flags().Changed(name) {
			return c, fmt.Errorf("--%s %s", name, why)
		}
	}
	for _, set := range f.sets {
		switch key, _, ok := strings.Cut(set, "="); {
		case !ok || proxyKeys.MatchString(strings.TrimSpace(key)):
		case strings.TrimSpace(key) == "duration":
			return c, errors.New("a scenario's duration does not end the proxy; give --duration in place of --set")
		default:
			return c, fmt.Errorf("--set %q %s, or set a key such as link.loss", set, why)
		}
	}
	if !f.listen.given || !f.to.given {
		return c, errors.New("proxy needs --listen, where clients send, and --to, where the server listens; such as --listen 7778 --to 7777")
	}
	c = proxy.Config{MaxClients: defaultClients, MaxHeld: proxyHeldBytes, Idle: defaultIdle, TCP: f.tcp}
	if f.tcp && f.idle.given {
		return c, errors.New("--idle has no effect with --tcp, where a client lasts as long as its connection; leave it out")
	}
	if f.maxClients.given {
		c.MaxClients, err = strconv.Atoi(f.maxClients.text)
		if err != nil || c.MaxClients < 1 || c.MaxClients > mostClients {
			return c, fmt.Errorf("--max-clients is %q; give a whole number from 1 to %d", f.maxClients.text, mostClients)
		}
	}
	if f.idle.given {
		c.Idle, err = units.ParseTime(f.idle.text)
		if err != nil || c.Idle < time.Second {
			return c, fmt.Errorf("--idle is %q; give a time of 1s or more, such as 30s or 10m", f.idle.text)
		}
	}
	c.Listen, err = addressOf("--listen", f.listen)
	if err == nil {
		c.To, err = addressOf("--to", f.to)
	}
	return c, err
}

func addressOf(flag string, value once) (netip.AddrPort, error) {
	addr, err := proxy.ParseAddress(value.text)
	if err != nil {
		return addr, fmt.Errorf("%s: %w", flag, err)
	}
	return addr, nil
}
