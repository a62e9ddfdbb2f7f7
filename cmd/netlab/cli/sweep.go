package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/report"
	"github.com/netlab/netlab/internal/sweep"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/quic"
	"github.com/netlab/netlab/lab/scenarios"
)

func newSweep(games []game.Definition) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep [SCENARIO] --vary KEY=VALUES...",
		Short: "Play a scenario at every combination of some keys' values",
		Long: `Play every variant and seed of a scenario at each combination of the --vary
values, and write a report with charts, sweep.csv and sweep.json.

An interrupted sweep keeps its finished points; the same command carries on.`,
		Example: `  netlab sweep --vary link.rtt=0ms..300ms:50ms --seeds 5
  netlab sweep mobile --variants reconciled --vary snapshot_rate=10,20,30 --vary interp_delay=50ms,100ms
  netlab sweep --vary link.loss=0%..10%:1% --shard 2/8 --out parts`,
	}
	f := addGridFlags(cmd, games)
	var shardFlag once
	cmd.Flags().Var(&shardFlag, "shard", "play only part `I/N`, from 1; netlab merge joins the parts")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		var shard sweep.Shard
		if shardFlag.given {
			if shard, err = sweep.ParseShard(shardFlag.text); err == nil && f.output.noReport {
				err = errors.New("a shard is a file, and --no-report writes none; keep one of the two")
			}
			if err != nil {
				return badInput{fmt.Errorf("--shard %s: %w", shardFlag.text, err)}
			}
		}
		grid, err := f.grid(cmd, args)
		if err != nil {
			return err
		}
		return f.play(cmd, grid, shard, func(played *sweep.Played, dir string, _ match.Options) (bool, error) {
			if !shardFlag.given {
				return showSweep(cmd, played, games, dir, f.output.json)
			}
			results, err := played.Results(cmd.Context())
			if err == nil && f.output.json {
				err = results.JSON(cmd.OutOrStdout())
			}
			say(cmd.ErrOrStderr(), "shard %v is in %s; netlab merge joins the shards", shard, dir)
			return false, cmp.Or(err, faults(results))
		})
	}
	return cmd
}

// gridFlags are what sweep and tune share.
type gridFlags struct {
	input         *scenarioFlags
	output        *outputFlags
	vary, forEach []string
}

func addGridFlags(cmd *cobra.Command, games []game.Definition) *gridFlags {
	f := new(gridFlags)
	cmd.Flags().StringArrayVar(&f.vary, "vary", nil, "try `KEY=VALUES`, as a,b,c or FROM..TO:STEP; several form a product")
	f.input, f.output = addScenarioFlags(cmd, games), addOutputFlags(cmd)
	return f
}

// grid returns the scenario with its axes, those of --for-each first, and prints its warnings.
func (f *gridFlags) grid(cmd *cobra.Command, args []string) (*sweep.Grid, error) {
	build, err := sweep.Build()
	if err != nil {
		return nil, err
	}
	// Only its points are planned, as the scenario may be legal at those alone.
	scenario, err := scenarios.Load(strings.Join(args, ""), f.input.games...)
	if err == nil {
		err = f.input.apply(scenario)
	}
	axes, badAxis := f.axes()
	if err = cmp.Or(err, badAxis); err != nil {
		return nil, badInput{err}
	}
	grid, err := sweep.NewGrid(cmd.Context(), scenario, axes, build)
	if err != nil {
		return nil, badInput{err}
	}
	for _, warning := range grid.Warnings {
		say(cmd.ErrOrStderr(), "warning: %s", warning)
	}
	return grid, nil
}

func (f *gridFlags) axes() (axes []sweep.Axis, err error) {
	if len(f.vary) == 0 {
		return nil, errors.New("nothing is varied; add --vary KEY=VALUES, such as --vary tick_rate=30,60")
	}
	setBy := map[string]string{}
	for name, value := range f.input.shorthands {
		if value.given {
			setBy[settingOf(keyOfShorthand(name))] = "--" + name
		}
	}
	for _, set := range f.input.sets {
		key, _, _ := strings.Cut(set, "=")
		setBy[settingOf(strings.TrimSpace(key))] = "--set " + set
	}
	for i, text := range append(f.forEach, f.vary...) {
		flag := "--vary " + text
		if i < len(f.forEach) {
			flag = "--for-each " + text
		}
		axis, err := sweep.ParseAxis(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", oneLine(flag), err)
		}
		if other, ok := setBy[settingOf(axis.Key)]; ok {
			return nil, fmt.Errorf("%s would undo %s; keep one of the two", flag, other)
		}
		setBy[settingOf(axis.Key)], axes = flag, append(axes, axis)
	}
	return axes, nil
}

func keyOfShorthand(name string) string {
	switch name {
	case "rtt", "delay", "jitter", "loss":
		return "link." + name
	case "link":
		return "link.preset"
	case "game":
		return "game.name"
	}
	return strings.ReplaceAll(name, "-", "_")
}

// play plays what the journal lacks, and hands the points to show, which reports
// whether files now hold them. Only then is the journal removed.
func (f *gridFlags) play(cmd *cobra.Command, grid *sweep.Grid, shard sweep.Shard, show func(played *sweep.Played, dir string, options match.Options) (bool, error)) error {
	jobs, err := f.output.jobCount()
	if err != nil {
		return err
	}
	dir, err := f.output.sweepDir(grid.Name)
	if err != nil {
		return err
	}
	home := dir
	if dir == "" { // the points may not fit in memory
		if home, err = os.MkdirTemp("", "netlab-"); err != nil {
			return err
		}
		defer os.RemoveAll(home)
	}
	work, err := grid.Open(home, shard)
	if err != nil {
		return badInput{err}
	}
	defer work.Close()
	if work.Kept > 0 {
		say(cmd.ErrOrStderr(), "resuming with %d finished points from %s", work.Kept, work.Path())
	}

	options := quic.Isolate(match.Options{Jobs: jobs})
	bar, watched := newProgress(cmd.ErrOrStderr()), options
	watched.Progress = bar.update
	played, err := work.Play(cmd.Context(), watched)
	bar.clear()
	if err != nil {
		if dir != "" {
			say(cmd.ErrOrStderr(), "finished points are kept in %s; the same command carries on", work.Path())
		}
		return err
	}
	written, err := show(played, dir, options)
	if written {
		err = cmp.Or(errors.Join(work.Close(), os.Remove(work.Path())), err)
	}
	return err
}

// sweepDir is reportDir for the files of a sweep.
func (f *outputFlags) sweepDir(scenario string) (string, error) {
	dir, err := f.reportDir(scenario)
	if dir == "" {
		return "", err
	}
	if err := report.CheckSweep(dir); err != nil {
		return "", badInput{fmt.Errorf("cannot write a report to %q (set by --out): %w", dir, err)}
	}
	return dir, nil
}

func showSweep(cmd *cobra.Command, played *sweep.Played, games []game.Definition, dir string, asJSON bool) (written bool, err error) {
	p, err := played.Plan(games...)
	if err != nil {
		return false, err
	}
	results, err := played.Results(cmd.Context())
	if err != nil {
		return false, err
	}
	output := func(w io.Writer) error { return report.SweepTable(w, p, results) }
	if asJSON {
		output = results.JSON
	}
	written, err = publish(cmd, dir, func() error { return report.WriteSweep(cmd.Context(), dir, p, results) }, output)
	return written, cmp.Or(err, faults(results))
}

// publish writes the files first, since a closed pipe ends the process, and prints the results even if they fail.
func publish(cmd *cobra.Command, dir string, write func() error, output func(io.Writer) error) (written bool, err error) {
	if dir != "" {
		err = write()
		written = err == nil
	}
	err = errors.Join(err, output(cmd.OutOrStdout()))
	if written {
		say(cmd.ErrOrStderr(), "wrote %s", filepath.Join(dir, "report.html"))
	}
	return written, err
}

// faults gives a broken game or a desync the exit status that run gives it.
func faults(results *sweep.Results) error {
	switch failed, desynced := results.Faults(); {
	case strings.Contains(failed, match.ErrGame.Error()): // a journal keeps only the text
		return badInput{errors.New(failed)}
	case failed != "":
		return errors.New(failed)
	case desynced != "":
		return missed{errors.New(desynced)}
	}
	return nil
}
