package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/engine/quic"
	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/report"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/result"
)

// maxRunMatches keeps a run within 2 GB, as it holds the figures of every match until the report is written.
const maxRunMatches = 100_000

func newRun(games []game.Definition) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [SCENARIO]",
		Short: "Play a scenario's variants, print a table and write a report",
		Long: `Play each variant of a scenario with the same inputs on the same network, print
one table, and write a report with charts, JSON and CSV.

SCENARIO is a TOML file or a built-in's name; without one, "compare" runs.`,
		Example: `  netlab run
  netlab run mobile --seeds 10
  netlab run --rtt 200ms --jitter 20ms --loss 5% --variants reconciled,lockstep
  netlab run my.toml --set link.up.loss=5% --set snapshot_rate=30 --out lossy
  netlab run --variants reconciled --budget 'input_delay_ms.p95 <= 50'
  netlab run --json --no-report`,
	}
	input, output := addScenarioFlags(cmd, games).withNetcode(cmd), addOutputFlags(cmd)
	record := cmd.Flags().Bool("record", false, "also write a log of the server, or of each peer, for netlab replay")
	telemetry := cmd.Flags().Bool("telemetry", false, "also write each built-in machine's telemetry lines, for netlab measure")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return run(cmd, args, input, output, *record, *telemetry)
	}
	return cmd
}

func run(cmd *cobra.Command, args []string, input *scenarioFlags, output *outputFlags, record, telemetry bool) error {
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
	dir, err := output.reportDir(p.Name)
	if err != nil {
		return err
	}

	options := runner.Options{Pool: pool, Driver: quic.PlayInChild}
	var staged []*stagedLogs
	if record {
		logs := &stagedLogs{logKind: replayLogs, reportDir: dir}
		staged, options.Record = append(staged, logs), logs.create
	}
	if telemetry {
		logs := &stagedLogs{logKind: telemetryLogs, reportDir: dir}
		staged, options.Telemetry = append(staged, logs), logs.create
	}
	for _, logs := range staged {
		warn(cmd.ErrOrStderr(), logs.leftOut(p)...)
	}
	return playAndReport(cmd, source, p, options, output, dir, staged...)
}

// playAndReport prints a scenario's results. Unless dir is empty, it writes the report there, with the logs that the options stage.
func playAndReport(cmd *cobra.Command, source *scenario.Scenario, p *plan.Plan, options runner.Options, output *outputFlags, dir string, staged ...*stagedLogs) error {
	for _, logs := range staged {
		if err := logs.prepare(); err != nil {
			return badInput{err}
		}
		defer os.RemoveAll(logs.scratch)
	}
	bar := newProgress(cmd.ErrOrStderr())
	options.Progress = bar.update
	results, err := runner.Run(cmd.Context(), source, options)
	bar.clear()
	if err != nil {
		return err
	}

	// The files come first, since a closed pipe ends the process. If they fail, the results are still printed.
	var writeErr error
	if dir != "" {
		// The worst moments are known only now, so the matches are played again to film them.
		clips, filming := report.Clips(p, results), newProgress(cmd.ErrOrStderr())
		options.Progress = filming.update
		writeErr = runner.Film(cmd.Context(), source, options, clips)
		filming.clear()
		var files []outdir.File
		for _, logs := range staged {
			files = append(files, logs.files...)
		}
		if writeErr == nil {
			writeErr = report.Write(cmd.Context(), dir, p, results, clips, files...)
		}
		for _, logs := range staged {
			if writeErr == nil && logs.oneMatch {
				writeErr = logs.removeEarlier()
			}
			_ = os.RemoveAll(logs.scratch) // now, as the deferred call may never run
		}
	}
	if output.json {
		err = report.JSON(cmd.OutOrStdout(), results)
	} else {
		err = report.Table(cmd.OutOrStdout(), p, results)
	}
	if dir != "" && writeErr == nil {
		say(cmd.ErrOrStderr(), "wrote %s", filepath.Join(dir, report.PageName))
		for _, logs := range staged {
			if len(logs.files) > 0 {
				say(cmd.ErrOrStderr(), "wrote logs to %s", filepath.Join(dir, logs.folder))
			}
		}
	}
	return cmp.Or(errors.Join(writeErr, err), desynced(results), missedBudgets(results))
}

// desynced names the first match whose peers disagreed, if any did.
func desynced(results *result.Results) error {
	for _, v := range results.Variants {
		for _, m := range v.Matches {
			if d := m.Desync; d != nil {
				return missed{fmt.Errorf("%s desynced with seed %d: at tick %d, %s and %s differ in %s.%s", v.Name, m.Seed, d.Tick, d.Peers[0], d.Peers[1], d.Entity, d.Field)}
			}
		}
	}
	return nil
}

// missedBudgets names the first budget that was missed, if any was, and counts the rest.
func missedBudgets(results *result.Results) error {
	var misses []string
	for _, v := range results.Variants {
		for _, verdict := range v.Budgets {
			if verdict.Met != nil && !*verdict.Met {
				misses = append(misses, fmt.Sprintf(`%s misses "%s"`, v.Name, verdict.Budget))
			}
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
