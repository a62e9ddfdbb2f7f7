package cli

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/base/argv"
	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/playtest"
	"github.com/netlab/netlab/internal/view/runreport"
	"github.com/netlab/netlab/lab/game"
)

const (
	defaultWait = 20 * time.Second
	// playtestScenario has the link of "compare", and the fewest players who can see each other.
	playtestScenario  = "title = 'Playtest'\nplayers = 2\n[link]\nrtt = '120ms'\njitter = '5ms'\nloss = '1%'\n"
	realTickRateUsage = "the game should run `N` ticks a second; if it prints tick, that gives it a game_speed"
)

// simulationFlags are the scenario flags that change nothing in a real game.
var simulationFlags = []string{"game", "seeds", "variants"}

type playtestFlags struct {
	*scenarioFlags
	server, client, name, wait once
	tcp                        bool
	output                     *outputFlags
}

func newPlaytest(games []game.Definition) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "playtest [SCENARIO] --server COMMAND --client COMMAND",
		Short: "Play your own game on a scenario's network, and write a report",
		Long: fmt.Sprintf(`Start your game's server, and a client for each player on that player's link.
Judge the telemetry lines that they print, and write the report that run would.

In a command, {port} is where the server listens or the client connects, on
127.0.0.1; {player} is the client's name; and {param.KEY} is that value. No shell
reads it. The warm-up starts when every client has drawn itself.

Each program's output is saved in logs/ beside the report: up to %d MiB of
telemetry, and %d MiB of other lines. A playtest that fails or is interrupted
leaves it in unfinished-1/, unfinished-2/ and so on, and replaces nothing.

Without SCENARIO, two players play for 30s on a 120ms round trip, with 5ms of
jitter and 1%% loss.`, playtest.MaxTelemetry>>20, playtest.MaxOwn>>20),
		Example: `  netlab playtest --server './game --server --port {port}' --client './game --bot --name {player} --connect 127.0.0.1:{port}'
  netlab playtest mobile --tcp --server 'node server.js {port}' --client 'node bot.js {port} {player}' --out after`,
	}
	f, flags := new(playtestFlags), cmd.Flags()
	flags.Var(&f.server, "server", "start the server with this `COMMAND`")
	flags.Var(&f.client, "client", "start each player's client with this `COMMAND`")
	flags.Var(&f.name, "name", "the `NAME` of the variant (default game)")
	flags.BoolVar(&f.tcp, "tcp", false, "carry TCP connections, such as WebSockets, in place of UDP")
	flags.Var(&f.wait, "wait", fmt.Sprintf("give a program this `TIME` to start, or to draw again (default %s)", units.FormatTime(defaultWait)))
	f.scenarioFlags = addScenarioFlags(cmd, games)
	f.output = addOutputFlags(cmd, ownFolder("<scenario>", cmd.Name()))
	flags.Lookup("duration").Usage = "measured `TIME`, after the warm-up"
	flags.Lookup("seed").Usage = "seed the links with `N`"
	flags.Lookup("tick-rate").Usage = realTickRateUsage
	flags.Lookup("jobs").Usage = "taken as by run, but `N` changes nothing: a playtest is one match"
	for _, name := range simulationFlags {
		flags.Lookup(name).Hidden = true
	}
	cmd.RunE = f.run
	return cmd
}

func (f *playtestFlags) run(cmd *cobra.Command, args []string) error {
	if _, err := f.output.pool(); err != nil { // only to check --jobs
		return err
	}
	real, err := f.config(cmd)
	var config playtest.Config
	if err != nil {
		return badInput{err}
	}
	source, warnings, err := f.scenario(args)
	if err == nil {
		config.Plan, err = source.Plan()
	}
	if err != nil {
		return badInput{err}
	}
	config.Plan.Variants[0].Real, config.Seed = &real, config.Plan.Seed
	name := cmd.Name()
	if len(args) > 0 {
		name = ownFolder(config.Plan.Name, cmd.Name())
	}
	folder, err := f.output.claim(cmd, cmd.Name(), name, playtestFiles(config.Plan))
	if err != nil {
		return err
	}
	defer folder.Close()
	warn(cmd.ErrOrStderr(), append(warnings, config.Plan.Warnings...)...)
	logs, err := newGameLogs(cmd, folder)
	if err != nil {
		return err
	}
	r := reporter{cmd: cmd, plan: config.Plan, json: f.output.json, folder: folder, staged: []*stagedLogs{logs.stagedLogs}}
	return logs.finish(r.playtest(config, logs))
}

func playtestFiles(p *plan.Plan) []string {
	names := append(runreport.Files(), playtestLogs.name(plan.Server))
	for _, player := range p.Players {
		names = append(names, playtestLogs.name(fileSafe(player.Name)))
	}
	return names
}

// playtest plays the game, and reports on it.
func (r reporter) playtest(config playtest.Config, logs *gameLogs) error {
	packets, err := os.Create(logs.folder.Path(logs.folder.Work("packets")))
	if err != nil {
		return err
	}
	defer packets.Close()
	r.filmed = func() { packets.Close() } // Windows removes no open file

	stderr := r.cmd.ErrOrStderr()
	bar := newProgress(stderr)
	bar.doing = "playing"
	config.Packets = packets
	config.CreateLog = func(machine string) (*os.File, error) { return logs.createNamed(fileSafe(machine)) }
	config.Stage, config.Progress = func(stage string) { say(stderr, "%s", stage) }, bar.update
	played, doubts, err := playtest.Play(r.cmd.Context(), config)
	bar.clear()
	if errors.Is(err, playtest.ErrGame) {
		return badInput{err}
	} else if err != nil {
		return err
	}
	warn(stderr, doubts...)
	return r.reportLogs(played)
}

// config checks all that needs no scenario.
func (f *playtestFlags) config(cmd *cobra.Command) (c plan.RealGame, err error) {
	for _, name := range simulationFlags {
		if cmd.Flags().Changed(name) {
			return c, fmt.Errorf("--%s has no effect on a real game, which has its own rules and netcode, and plays once; leave it out", name)
		}
	}
	if !f.server.given || !f.client.given {
		return c, errors.New("playtest needs --server and --client, such as --server './game --server --port {port}' --client './game --bot --connect 127.0.0.1:{port}'")
	}
	c = plan.RealGame{TCP: f.tcp, Wait: defaultWait}
	if f.wait.given {
		c.Wait, err = units.ParseTime(f.wait.text)
		if err != nil || c.Wait <= 0 {
			return c, fmt.Errorf("--wait is %q; give a time such as 60s", f.wait.text)
		}
	}
	c.Server, err = argv.Split(f.server.text)
	if err != nil {
		return c, fmt.Errorf("--server: %w", err)
	}
	c.Client, err = argv.Split(f.client.text)
	if err != nil {
		return c, fmt.Errorf("--client: %w", err)
	}
	return c, nil
}

func (f *playtestFlags) scenario(args []string) (_ *scenario.Scenario, warnings []string, err error) {
	var source *scenario.Scenario
	if len(args) == 0 {
		source, err = scenario.Parse("playtest", []byte(playtestScenario), f.games...)
	} else {
		source, err = scenario.Load(args[0], f.games...)
	}
	if err == nil {
		err = f.apply(source)
	}
	if err != nil {
		return nil, nil, err
	}
	name := "game"
	if f.name.given {
		name = f.name.text
	}
	warnings, err = source.ForRealGame(name)
	return source, warnings, err
}
