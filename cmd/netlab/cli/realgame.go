package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/base/argv"
	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
)

const (
	// playtestScenario has the link of "compare", and the fewest players who can see each other.
	playtestScenario = "title = 'Playtest'\nplayers = 2\n[link]\nrtt = '120ms'\njitter = '5ms'\nloss = '1%'\n"
	realGameHelp     = `With the commands that playtest takes, your own game is the one variant, and gets
values through {param.KEY}. Without --virtual its matches play one at a time.`
	realTickRateUsage = "the game should run `N` ticks a second; if it prints tick, that gives it a game_speed"
)

var errNoGame = errors.New("netlab needs your game's commands: --server and --client, " +
	"or --host and --client if a player's program also serves, or --peer if none does")

// simulationFlags are the scenario flags that change nothing in a real game.
var simulationFlags = []string{"game", "variants", "netcode", "peer-netcode"}

// realGameFlags say how to start a real game, for every command that can play one.
type realGameFlags struct {
	cmd                        *cobra.Command
	server, host, client, peer once
	name, wait                 once
	tcp, virtual               bool
}

func addRealGameFlags(cmd *cobra.Command) *realGameFlags {
	f, flags := &realGameFlags{cmd: cmd}, cmd.Flags()
	flags.Var(&f.server, "server", "start your game's server with this `COMMAND`")
	flags.Var(&f.host, "host", "in place of --server: start the first player, who also serves, with this `COMMAND`")
	flags.Var(&f.client, "client", "start each player's client with this `COMMAND`")
	flags.Var(&f.peer, "peer", "for a game with no server: start each player with this `COMMAND`")
	flags.BoolVar(&f.virtual, "virtual", false, "play your game in virtual time, which is quicker and repeats, but hides slow frames")
	flags.BoolVar(&f.tcp, "tcp", false, "carry your game's TCP connections, such as WebSockets, in place of UDP")
	flags.Var(&f.wait, "wait", fmt.Sprintf("give each of your game's programs this `TIME` to start, or to draw again (default %s)", units.FormatTime(plan.DefaultWait)))
	flags.Var(&f.name, "name", "the `NAME` of your game's variant (default game)")
	return f
}

// given reports whether any command of a real game is.
func (f *realGameFlags) given() bool {
	return f.server.given || f.host.given || f.client.given || f.peer.given
}

// checkNoneIsGiven refuses the flags that say how to play a game, where no command gives one.
func (f *realGameFlags) checkNoneIsGiven() error {
	for _, name := range []string{"virtual", "tcp", "wait", "name"} {
		if f.cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s is for a real game; leave it out, or else %w", name, errNoGame)
		}
	}
	return nil
}

// pool returns the cores for the matches, and for all that is done between them.
// In real time that is one, since a match that shares the machine has worse figures.
func (f *realGameFlags) pool(output *outputFlags) (*jobs.Pool, error) {
	pool, err := output.pool()
	if f.given() && !f.virtual {
		pool = jobs.NewPool(1)
	}
	return pool, err
}

// announce says how long a real game is about to play. The bound is "up to ", or empty.
func (f *realGameFlags) announce(matches int, bound string, seconds float64) {
	how := "one at a time, in real time; --virtual is quicker"
	if f.virtual {
		how = "in virtual time"
	}
	if matches > 1 {
		say(f.cmd.ErrOrStderr(), "playing %s%d matches, or %s of the game, %s", bound, matches, roughly(seconds), how)
	}
}

func roughly(seconds float64) string {
	switch {
	case seconds < 120:
		return fmt.Sprintf("%.0f s", seconds)
	case seconds < 2*3600:
		return fmt.Sprintf("%.0f minutes", seconds/60)
	}
	return fmt.Sprintf("%.0f hours", seconds/3600)
}

// scenario returns the scenario that the argument names, with the flags applied and the game as its one variant.
func (f *realGameFlags) scenario(input *scenarioFlags, args []string) (_ *scenario.Scenario, warnings []string, err error) {
	game, err := f.game()
	if err != nil {
		return nil, nil, err
	}
	var source *scenario.Scenario
	if len(args) == 0 {
		source, err = scenario.Parse("playtest", []byte(playtestScenario), input.games...)
	} else {
		source, err = scenario.Load(args[0], input.games...)
	}
	if err == nil {
		err = input.apply(source)
	}
	if err != nil {
		return nil, nil, err
	}
	name := plan.DefaultRealName
	if f.name.given {
		name = f.name.text
	}
	warnings, err = source.ForRealGame(name, game)
	return source, warnings, err
}

// game checks all that needs no scenario.
func (f *realGameFlags) game() (g plan.RealGame, err error) {
	for _, name := range simulationFlags {
		if f.cmd.Flags().Changed(name) {
			return g, fmt.Errorf("--%s has no effect on a real game, which has its own rules and netcode, and plays alone; leave it out", name)
		}
	}
	if err := f.checkShape(); err != nil {
		return g, err
	}
	g = plan.RealGame{TCP: f.tcp, Virtual: f.virtual, Wait: plan.DefaultWait}
	if f.wait.given {
		g.Wait, err = units.ParseTime(f.wait.text)
		if err != nil || g.Wait <= 0 {
			return g, fmt.Errorf("--wait is %q; give a time such as 60s", f.wait.text)
		}
	}
	for _, role := range []struct {
		flag    string
		text    once
		command *[]string
	}{{"server", f.server, &g.Server}, {"host", f.host, &g.Host}, {"client", f.client, &g.Client}, {"peer", f.peer, &g.Peer}} {
		if !role.text.given {
			continue
		}
		*role.command, err = argv.Split(role.text.text)
		if err != nil {
			return g, fmt.Errorf("--%s: %w", role.flag, err)
		}
	}
	return g, nil
}

func (f *realGameFlags) checkShape() error {
	serves := f.server.given || f.host.given
	switch {
	case f.peer.given && (serves || f.client.given):
		return errors.New("--peer starts every player of a game that has no server; leave out --server, --host and --client, or else --peer")
	case f.server.given && f.host.given:
		return errors.New("--server and --host both start the server; keep --host if that program is also the first player, or else --server")
	case serves && !f.client.given:
		return errors.New("the players need --client, such as --client './game --bot --connect 127.0.0.1:{port}'")
	case f.client.given && !serves:
		return errors.New("--client needs --server, such as --server './game --server --port {port}', or --host if a player's program also serves")
	}
	return nil
}
