package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/engine/quic"
	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/tool/playtest"
	"github.com/netlab/netlab/internal/view/sweepreport"
	"github.com/netlab/netlab/lab/game"
)

// gridFlags are what sweep, tune and population share.
type gridFlags struct {
	input          *scenarioFlags
	game           *realGameFlags
	output         *outputFlags
	vary, forEach  []string
	mayVaryNothing bool
	resume         bool
	// options are set once the grid is.
	options runner.Options
	// logs are a real game's.
	logs failedLogs
	// files has the names that the report's files can have.
	files []string
}

func addGridFlags(cmd *cobra.Command, games []game.Definition) *gridFlags {
	f := &gridFlags{files: sweepreport.Files()}
	cmd.Flags().StringArrayVar(&f.vary, "vary", nil, "try `KEY=VALUES`, as a,b,c or FROM..TO:STEP; several form a product")
	f.input, f.output = addScenarioFlags(cmd, games).withNetcode(cmd), addOutputFlags(cmd, ownFolder("<scenario>", cmd.Name()))
	f.game = addRealGameFlags(cmd)
	cmd.Flags().BoolVar(&f.resume, "resume", false, "carry on an interrupted run that has a program or your game in it, if that is unchanged")
	return f
}

func addShardFlag(cmd *cobra.Command) *once {
	flag := new(once)
	cmd.Flags().Var(flag, "shard", "play only part `I/N`, from 1; netlab merge joins the parts")
	return flag
}

func (f *gridFlags) shard(flag *once) (shard jobs.Shard, err error) {
	if !flag.given {
		return shard, nil
	}
	shard, err = jobs.ParseShard(flag.text)
	if err == nil && f.output.noReport {
		err = errors.New("a shard is a file, and --no-report writes none; keep one of the two")
	}
	if err != nil {
		return shard, badInput{fmt.Errorf("--shard %s: %w", flag.text, err)}
	}
	return shard, nil
}

// grid returns the scenario with its axes, those of --for-each first, and prints its warnings.
func (f *gridFlags) grid(cmd *cobra.Command, args []string) (*grid.Grid, error) {
	build, err := jobs.Build()
	if err != nil {
		return nil, err
	}
	pool, err := f.game.pool(f.output)
	if err != nil {
		return nil, err
	}
	realGames := &playtest.Driver{FilesOf: f.logs.filesOf}
	f.options = runner.Options{Pool: pool, Driver: quic.PlayInChild, RealGames: realGames.Play}
	// The scenario is planned only at the grid's points, since it may be illegal without their values.
	source, warnings, err := f.scenario(args)
	axes, badAxis := f.axes()
	err = cmp.Or(err, badAxis)
	if err != nil {
		return nil, badInput{err}
	}
	warnings = append(warnings, varyWholeLinks(source, axes, len(args) == 0)...)
	g, err := grid.New(cmd.Context(), source, axes, build)
	if err != nil {
		return nil, badInput{err}
	}
	warn(cmd.ErrOrStderr(), append(warnings, g.Warnings...)...)
	if f.game.given() { // a stored scenario does not say that its program is a real game
		g.Setup, err = sweepreport.SetupOf(g.First, g.Axes)
	} else {
		g.Setup, err = setupOf(&g.Header, f.input.games)
	}
	return g, err
}

func (f *gridFlags) scenario(args []string) (source *scenario.Scenario, warnings []string, err error) {
	if f.game.given() {
		return f.game.scenario(f.input, args)
	}
	if err := f.game.checkNoneIsGiven(); err != nil {
		return nil, nil, err
	}
	source, err = f.input.read(args)
	return source, nil, err
}

// wholeLinkKey is varied as --link is set: each preset replaces the scenario's links. presetKey only lies under their keys.
const wholeLinkKey, presetKey = "link", "link.preset"

// varyWholeLinks turns an axis of whole links into one of presets, on a scenario that then has no links of its own.
// The default scenario's link is not the user's, so presets replace it however they are varied.
func varyWholeLinks(source *scenario.Scenario, axes grid.Axes, isDefault bool) (warnings []string) {
	for i, axis := range axes {
		switch {
		case axis.Key == wholeLinkKey, axis.Key == presetKey && isDefault:
			source.DropOwnLinks()
			axes[i].Key = presetKey
		case axis.Key == presetKey && source.HasOwnLinks():
			warnings = append(warnings, "The scenario's own link keys stay on top of each preset. "+
				"To replace whole links, vary link in place of link.preset.")
		}
	}
	return warnings
}

func setupOf(h *grid.Header, games []game.Definition) (*grid.Setup, error) {
	p, err := h.Plan(games...)
	if err != nil {
		return nil, err
	}
	return sweepreport.SetupOf(p, h.Axes)
}

func (f *gridFlags) axes() (axes grid.Axes, err error) {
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
		axis, err := grid.ParseAxis(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", oneLine(flag), err)
		}
		setting := settingOf(axis.Key)
		if setting == wholeLinkKey {
			setting = presetKey
		}
		if other, ok := setBy[setting]; ok {
			return nil, fmt.Errorf("%s would undo %s; keep one of the two", flag, other)
		}
		setBy[setting], axes = flag, append(axes, axis)
	}
	return axes, nil
}
