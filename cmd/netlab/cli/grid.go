package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/engine/quic"
	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/internal/view/report"
	"github.com/netlab/netlab/lab/game"
)

// gridFlags are what sweep, tune and population share.
type gridFlags struct {
	input          *scenarioFlags
	output         *outputFlags
	vary, forEach  []string
	mayVaryNothing bool
	// checkDir finds a file in the way of the report.
	checkDir func(dir string) error
}

func addGridFlags(cmd *cobra.Command, games []game.Definition) *gridFlags {
	f := &gridFlags{checkDir: report.CheckSweep}
	cmd.Flags().StringArrayVar(&f.vary, "vary", nil, "try `KEY=VALUES`, as a,b,c or FROM..TO:STEP; several form a product")
	f.input, f.output = addScenarioFlags(cmd, games).withNetcode(cmd), addOutputFlags(cmd)
	return f
}

func addShardFlag(cmd *cobra.Command) *once {
	flag := new(once)
	cmd.Flags().Var(flag, "shard", "play only part `I/N`, from 1; netlab merge joins the parts")
	return flag
}

func (f *gridFlags) shard(flag *once) (shard sweep.Shard, err error) {
	if !flag.given {
		return shard, nil
	}
	shard, err = sweep.ParseShard(flag.text)
	if err == nil && f.output.noReport {
		err = errors.New("a shard is a file, and --no-report writes none; keep one of the two")
	}
	if err != nil {
		return shard, badInput{fmt.Errorf("--shard %s: %w", flag.text, err)}
	}
	return shard, nil
}

// grid returns the scenario with its axes, those of --for-each first, and prints its warnings.
func (f *gridFlags) grid(cmd *cobra.Command, args []string) (*sweep.Grid, error) {
	build, err := sweep.Build()
	if err != nil {
		return nil, err
	}
	// The scenario is planned only at the grid's points, since it may be illegal without their values.
	scenario, err := f.input.read(args)
	axes, badAxis := f.axes()
	err = cmp.Or(err, badAxis)
	if err != nil {
		return nil, badInput{err}
	}
	grid, err := sweep.NewGrid(cmd.Context(), scenario, axes, build)
	if err != nil {
		return nil, badInput{err}
	}
	warn(cmd.ErrOrStderr(), grid.Warnings...)
	grid.Setup, err = setupOf(&grid.Identity, f.input.games)
	return grid, err
}

func setupOf(id *sweep.Identity, games []game.Definition) (*sweep.Setup, error) {
	p, err := id.Plan(games...)
	if err != nil {
		return nil, err
	}
	return report.SetupOf(p, id.Axes)
}

func (f *gridFlags) axes() (axes []sweep.Axis, err error) {
	if len(f.vary) == 0 && !f.mayVaryNothing {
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

// play plays what the journal lacks, and hands the points to show, which reports
// whether files now hold them. Only then is the journal removed.
func (f *gridFlags) play(cmd *cobra.Command, grid *sweep.Grid, shard sweep.Shard, show func(played *sweep.Played, dir string, options runner.Options) (bool, error)) error {
	pool, err := f.output.pool()
	if err != nil {
		return err
	}
	dir, err := f.output.sweepDir(grid.Name, f.checkDir)
	if err != nil {
		return err
	}
	home := dir
	if dir == "" { // the points may not fit in memory
		home, err = os.MkdirTemp("", "netlab-")
		if err != nil {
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

	options := runner.Options{Pool: pool, Driver: quic.PlayInChild}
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
		work.Close()
		_ = os.Remove(work.Path()) // an equal sweep may have removed it, or hold it open; one that stays does no harm
	}
	return err
}
