package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/base/jsonout"
	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/engine/quic"
	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/internal/view/player"
	"github.com/netlab/netlab/internal/view/runreport"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/result"
)

// maxRunMatches keeps a run within 2 GB, as it holds the figures of every match until the report is written.
const maxRunMatches = 100_000

func newRun(games []game.Definition) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [SCENARIO]",
		Short: "Play a scenario's variants, print a table and write a report",
		Long: `Play each variant of a scenario with the same inputs on the same network, say
which to take, and write a report with charts, JSON and CSV.

SCENARIO is a TOML file or a built-in's name; without one, "compare" runs.`,
		Example: `  netlab run
  netlab run mobile --seeds 10
  netlab run --rtt 200ms --jitter 20ms --loss 5% --variants reconciled,lockstep
  netlab run my.toml --set link.up.loss=5% --set snapshot_rate=30 --out lossy
  netlab run --variants reconciled --budget 'input_delay_ms.p95 <= 50'
  netlab run --json --no-report`,
	}
	input, output := addScenarioFlags(cmd, games).withNetcode(cmd), addOutputFlags(cmd, "<scenario>")
	junit := addJUnitFlag(cmd, "budget")
	record := cmd.Flags().Bool("record", false, "also write a log of the server, or of each peer, for netlab replay")
	telemetry := cmd.Flags().Bool("telemetry", false, "also write each built-in machine's telemetry lines, for netlab measure")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return run(cmd, args, input, output, junit, *record, *telemetry)
	}
	return cmd
}

func run(cmd *cobra.Command, args []string, input *scenarioFlags, output *outputFlags, junit *junitFlag, record, telemetry bool) error {
	if err := junit.check(); err != nil {
		return err
	}
	pool, err := output.pool()
	if err != nil {
		return err
	}
	source, p, err := input.load(cmd, args)
	if err != nil {
		return err
	}
	if n := len(p.Variants) * p.Seeds; n > maxRunMatches {
		return badInput{fmt.Errorf("%d variants and %d seeds make %d matches, past the limit of %d; use fewer --variants or --seeds", len(p.Variants), p.Seeds, n, maxRunMatches)}
	}
	folder, err := output.claim(cmd, cmd.Name(), p.Name, runreport.Files())
	if err != nil {
		return err
	}
	defer folder.Close()

	options := runner.Options{Pool: pool, Driver: quic.PlayInChild}
	var staged []*stagedLogs
	if record {
		logs := &stagedLogs{logKind: replayLogs, folder: folder}
		staged, options.Record = append(staged, logs), logs.create
	}
	if telemetry {
		logs := &stagedLogs{logKind: telemetryLogs, folder: folder}
		staged, options.Telemetry = append(staged, logs), logs.create
	}
	for _, logs := range staged {
		warn(cmd.ErrOrStderr(), logs.leftOut(p)...)
		if err := logs.prepare(); err != nil {
			return badInput{err}
		}
	}
	bar := newProgress(cmd.ErrOrStderr())
	options.Progress = bar.update
	results, err := runner.Run(cmd.Context(), source, options)
	bar.clear()
	if err != nil {
		return err
	}
	filmClips := func(progress jobs.Progress, clips []film.Clip) error {
		options.Progress = progress
		return runner.Film(cmd.Context(), source, options, clips)
	}
	return reporter{cmd: cmd, plan: p, json: output.json, junit: junit, folder: folder, staged: staged}.report(results, filmClips)
}

// reporter ends run, measure and playtest alike: it prints the results, and writes the report.
type reporter struct {
	cmd   *cobra.Command
	plan  *plan.Plan
	json  bool
	junit *junitFlag
	// folder is nil for no report. The staged logs go into it with the report.
	folder *outdir.Folder
	staged []*stagedLogs
	// filmed, if set, is called once the match is no longer needed.
	filmed func()
}

// filmer plays a match again, and stores what it films in the clips.
type filmer func(jobs.Progress, []film.Clip) error

// report returns the error that decides the exit status, such as a missed budget.
func (r reporter) report(results *result.Results, filmClips filmer) error {
	results.Netlab = versionFor(results, buildVersion())
	// This comes before the printing, since a closed pipe ends the process.
	junitErr := r.junit.write(r.plan.Name, runreport.Cases(r.plan, results))
	written, err := publish(r.cmd, r.folder, func() error { return r.write(results, filmClips) }, func(w io.Writer) error {
		if r.json {
			return jsonout.Indented(w, results)
		}
		return runreport.Print(w, r.plan, results)
	})
	for _, logs := range r.staged {
		if written && len(logs.files) > 0 {
			say(r.cmd.ErrOrStderr(), "wrote logs to %s", r.folder.Path(logs.subfolder))
		}
	}
	// A busy machine can make a game miss a budget, but is no excuse for a desync.
	return cmp.Or(err, junitErr, desynced(results), doubted(results), missedBudgets(results))
}

func (r reporter) write(results *result.Results, filmClips filmer) error {
	// The worst moments are known only now, so the matches are played again to film them.
	clips, bar := player.Clips(r.plan, results), newProgress(r.cmd.ErrOrStderr())
	err := filmClips(bar.update, clips)
	bar.clear()
	if r.filmed != nil {
		r.filmed()
	}
	if err != nil {
		return err
	}
	var files []outdir.File
	for _, logs := range r.staged {
		files = append(files, logs.files...)
	}
	return runreport.Write(r.cmd.Context(), r.folder, r.plan, results, clips, files...)
}

// inDoubt marks a run that finished, but whose figures cannot be trusted to pass or fail anything.
type inDoubt struct{ error }

// doubtedIf is for a command that has warned of its doubts.
func doubtedIf(doubts []string) error {
	if len(doubts) == 0 {
		return nil
	}
	return inDoubt{errors.New("the figures are in doubt; mend the cause that the warning gives, and play again")}
}

func doubted(results *result.Results) error {
	for _, v := range results.Variants {
		if len(v.Doubts) > 0 {
			return inDoubt{fmt.Errorf("no verdict on %s, since its figures are in doubt", v.Name)}
		}
	}
	return nil
}

// desynced names the first match whose peers disagreed, if any did.
func desynced(results *result.Results) error {
	for _, v := range results.Variants {
		for _, m := range v.Matches {
			switch {
			case m.Desync == nil:
			case !v.KnowsPackets(): // logs have no seed
				return missed{fmt.Errorf("%s desynced: %s", v.Name, verdict.DescribeDesync(m.Desync))}
			default:
				return missed{fmt.Errorf("%s desynced with seed %d: %s", v.Name, m.Seed, verdict.DescribeDesync(m.Desync))}
			}
		}
	}
	return nil
}

// missedBudgets names the first budget that was missed, if any was, and counts the rest.
func missedBudgets(results *result.Results) error {
	var misses []string
	for _, v := range results.Variants {
		for _, budget := range verdict.MissedBudgets(v) {
			misses = append(misses, fmt.Sprintf(`%s misses "%s"`, v.Name, budget))
		}
	}
	switch len(misses) {
	case 0:
		return nil
	case 1:
		return missed{errors.New(misses[0])}
	}
	return missed{fmt.Errorf("%d budgets are missed; first, %s", len(misses), misses[0])}
}
