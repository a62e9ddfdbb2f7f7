package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/playtest"
	"github.com/netlab/netlab/internal/view/runreport"
	"github.com/netlab/netlab/lab/game"
)

type playtestFlags struct {
	*scenarioFlags
	game   *realGameFlags
	output *outputFlags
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
	f.game = addRealGameFlags(cmd)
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
	var config playtest.Config
	source, warnings, err := f.scenario(args)
	if err == nil {
		config.Plan, err = source.Plan()
	}
	if err != nil {
		return badInput{err}
	}
	config.Seed = config.Plan.Seed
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

func (f *playtestFlags) scenario(args []string) (_ *scenario.Scenario, warnings []string, err error) {
	if !f.game.given() {
		return nil, nil, errors.New("playtest needs your game's commands: " + gameShapes)
	}
	return f.game.scenario(f.scenarioFlags, args)
}
