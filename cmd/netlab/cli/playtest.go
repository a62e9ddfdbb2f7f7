package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/runner"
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
	junit  *junitFlag
}

func newPlaytest(games []game.Definition) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "playtest [SCENARIO] (--server|--host COMMAND --client COMMAND | --peer COMMAND)",
		Short: "Play your own game on a scenario's network, and write a report",
		Long: fmt.Sprintf(`Start your game's server, and a client for each player on that player's link.
Judge the telemetry lines that they print, and write the report that run would.

In a command, {port} is where the server listens or the client connects, on
127.0.0.1; {player} is the client's name; and {param.KEY} is that value. A peer
listens on {port}, and {peers} lists the others as NAME=HOST:PORT,... No shell
reads a command. The warm-up starts when every client has drawn itself.

Each program's output is saved in logs/ beside the report, or with several seeds
in logs/seed-N/: up to %d MiB of telemetry, and %d MiB of other lines. A playtest
that fails or is interrupted leaves it in unfinished-1/, unfinished-2/ and so on,
and replaces nothing.

Without SCENARIO, two players play for 30s on a 120ms round trip, with 5ms of
jitter and 1%% loss.`, playtest.MaxTelemetry>>20, playtest.MaxOwn>>20),
		Example: `  netlab playtest --server './game --server --port {port}' --client './game --bot --name {player} --connect 127.0.0.1:{port}'
  netlab playtest mobile --tcp --server 'node server.js {port}' --client 'node bot.js {port} {player}' --out after
  netlab playtest --virtual --seeds 10 --peer './game --bot --name {player} --port {port} --peers {peers}'`,
	}
	f, flags := new(playtestFlags), cmd.Flags()
	f.game = addRealGameFlags(cmd)
	f.scenarioFlags = addScenarioFlags(cmd, games)
	f.junit = addJUnitFlag(cmd, "budget")
	f.output = addOutputFlags(cmd, ownFolder("<scenario>", cmd.Name()))
	flags.Lookup("duration").Usage = "measured `TIME`, after the warm-up"
	flags.Lookup("seeds").Usage = "play `N` matches"
	flags.Lookup("tick-rate").Usage = realTickRateUsage
	flags.Lookup("jobs").Usage = "with --virtual, play at most `N` matches at once (default and limit: one a core)"
	flags.Lookup("game").Hidden, flags.Lookup("variants").Hidden = true, true // refused with a reason
	cmd.RunE = f.run
	return cmd
}

func (f *playtestFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.junit.check(); err != nil {
		return err
	}
	pool, err := f.game.pool(f.output)
	if err != nil {
		return err
	}
	source, p, warnings, err := f.load(args)
	if err != nil {
		return badInput{err}
	}
	name := cmd.Name()
	if len(args) > 0 {
		name = ownFolder(p.Name, cmd.Name())
	}
	folder, err := f.output.claim(cmd, cmd.Name(), name, append(runreport.Files(), gameLogNames(p)...))
	if err != nil {
		return err
	}
	defer folder.Close()
	warn(cmd.ErrOrStderr(), append(warnings, p.Warnings...)...)
	logs, err := newGameLogs(cmd, folder, p)
	if err != nil {
		return err
	}
	f.game.announce(p.Seeds, "", float64(p.Seeds)*(p.Warmup+p.Duration).Seconds())
	r := reporter{cmd: cmd, plan: p, json: f.output.json, junit: f.junit, folder: folder, staged: []*stagedLogs{logs.stagedLogs}}
	return logs.finish(r.playtest(source, pool, logs))
}

func (f *playtestFlags) load(args []string) (source *scenario.Scenario, p *plan.Plan, warnings []string, err error) {
	if !f.game.given() {
		return nil, nil, nil, errNoGame
	}
	source, warnings, err = f.game.scenario(f.scenarioFlags, args)
	if err == nil {
		p, err = source.Plan()
	}
	return source, p, warnings, err
}

// playtest plays the game, and reports on it.
func (r reporter) playtest(source *scenario.Scenario, pool *jobs.Pool, logs *gameLogs) error {
	ctx, stderr := r.cmd.Context(), r.cmd.ErrOrStderr()
	driver := &playtest.Driver{FilesOf: logs.filesOf, ForFilm: r.folder != nil}
	defer driver.Close()
	if r.plan.Seeds == 1 {
		driver.Stage = func(stage string) { say(stderr, "%s", stage) }
	}
	r.filmed = func() {
		driver.Close()
		logs.makeSubfolder()
	}

	bar := newProgress(stderr)
	bar.doing = "playing"
	options := runner.Options{Pool: pool, Progress: bar.update, RealGames: driver.Play}
	results, err := runner.Run(ctx, source, options)
	bar.clear()
	if err != nil {
		return err
	}
	warn(stderr, results.Variants[0].Doubts...)
	return r.report(results, func(progress jobs.Progress, clips []film.Clip) error {
		options.Progress = progress
		return runner.Film(ctx, source, options, clips)
	})
}
