package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/base/argv"
	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// shorthands are the flags that replace a key of the scenario, in the order in
// which they apply. A preset discards the link before it, so --link is first.
var shorthands = []struct{ name, usage string }{
	{"link", "start every link from this `PRESET`; netlab list names them"},
	{"rtt", "round-trip `TIME`, half each way, such as 120ms"},
	{"delay", "one-way `TIME`, in place of --rtt"},
	{"latency", ""}, // hidden: it is here to be refused with an offer of the two above
	{"jitter", "`TIME` by which the delay varies, in each direction"},
	{"loss", "`SHARE` of packets lost in each direction, such as 2%"},
	{"game", "play the game of this `NAME`"},
	{"players", "play with `N` alike players"},
	{"duration", "measured `TIME` of each match, after the warm-up"},
	{"seed", "seed the first match with `N`"},
	{"seeds", "play `N` matches for each variant"},
	{"tick-rate", "simulate `N` ticks a second"},
	{"variants", "keep only these `NAMES` of variants or models, such as naive,reconciled"},
}

// scenarioFlags is the SCENARIO argument and the flags that change it, for
// every command that takes one.
type scenarioFlags struct {
	games      []game.Definition
	shorthands map[string]*once
	sets       []string
	budgets    []string
	// netcodes has the values of --netcode, and peerNetcodes those of --peer-netcode.
	netcodes, peerNetcodes []string
	// linksOnly is for a command that plays no variant.
	linksOnly bool
	// programMayJoin is for a command whose scenario may be run with --netcode later.
	programMayJoin bool
	// playsNoVariant is for a command that simulates no machine.
	playsNoVariant bool
}

func addScenarioFlags(cmd *cobra.Command, games []game.Definition) *scenarioFlags {
	f := &scenarioFlags{games: games, shorthands: map[string]*once{}}
	for _, shorthand := range shorthands {
		f.shorthands[shorthand.name] = new(once)
		cmd.Flags().VarPF(f.shorthands[shorthand.name], shorthand.name, "", shorthand.usage).Hidden = shorthand.usage == ""
	}
	cmd.Flags().StringArrayVar(&f.sets, "set", nil, "set any `KEY=VALUE`, such as link.up.loss=5%; may be repeated")
	addBudgetFlag(cmd, &f.budgets)
	cmd.Args = oneScenario
	return f
}

// withNetcode adds --netcode and --peer-netcode, for a command that steps programs.
func (f *scenarioFlags) withNetcode(cmd *cobra.Command) *scenarioFlags {
	cmd.Flags().StringArrayVar(&f.netcodes, "netcode", nil, "add your own program as a variant, by `NAME=COMMAND`, such as mine='node mine.js'; may be repeated")
	cmd.Flags().StringArrayVar(&f.peerNetcodes, "peer-netcode", nil, "add a program with no server, by `NAME=COMMAND`; its peers take the scenario's route; may be repeated")
	return f
}

func addBudgetFlag(cmd *cobra.Command, budgets *[]string) {
	cmd.Flags().StringArrayVar(budgets, "budget", nil, "hold every player to a `BOUND`, such as 'input_delay_ms.p95 <= 100'; may be repeated")
}

func oneScenario(cmd *cobra.Command, args []string) error {
	switch {
	case len(args) > 1:
		return fmt.Errorf("%s takes one scenario, but got %q; a setting needs --set KEY=VALUE", cmd.Name(), args)
	case len(args) == 1 && args[0] == "":
		return errors.New("the scenario's name is empty; give a file or a built-in's name, or leave it out")
	}
	return nil
}

// read returns the scenario that the argument names, if there is one, with the flags applied.
func (f *scenarioFlags) read(args []string) (*scenario.Scenario, error) {
	source, err := scenario.Load(strings.Join(args, ""), f.games...)
	for _, flag := range f.programFlags() {
		if last := len(flag.values) - 1; err != nil && last >= 0 && !strings.Contains(flag.values[last], " ") && filepath.Ext(strings.Join(args, "")) != ".toml" {
			return nil, fmt.Errorf("%w; if that is part of the command of --%s, put the whole command in quotes", err, flag.name)
		}
	}
	if err != nil {
		return nil, err
	}
	if f.programMayJoin {
		source.AllowForProgram()
	}
	if f.playsNoVariant {
		source.PlayNoVariant()
	}
	return source, f.apply(source)
}

// load reads the scenario, plans it and prints its warnings.
func (f *scenarioFlags) load(cmd *cobra.Command, args []string) (*scenario.Scenario, *plan.Plan, error) {
	source, err := f.read(args)
	if err != nil {
		return nil, nil, badInput{err}
	}
	p, err := source.Plan()
	if err != nil {
		return nil, nil, badInput{err}
	}
	warnings := p.Warnings
	if f.linksOnly {
		warnings = p.LinkWarnings
	}
	warn(cmd.ErrOrStderr(), warnings...)
	return source, p, nil
}

func (f *scenarioFlags) apply(source *scenario.Scenario) error {
	if f.shorthands["rtt"].given && f.shorthands["delay"].given {
		return errors.New("--rtt and --delay are one setting; give the round trip or the one-way delay, not both")
	}
	for _, flag := range f.programFlags() {
		for _, text := range flag.values {
			if err := flag.addTo(source, text); err != nil {
				return fmt.Errorf("--%s %q: %w", flag.name, text, err)
			}
		}
	}
	for _, shorthand := range shorthands {
		if value := f.shorthands[shorthand.name]; value.given {
			if err := source.Override(shorthand.name, value.text); err != nil {
				return err
			}
		}
	}
	for _, text := range f.budgets {
		if err := source.AddBudget(text); err != nil {
			return err
		}
	}
	earlier := map[string]string{}
	for _, set := range f.sets {
		key, value, ok := strings.Cut(set, "=")
		if !ok {
			return fmt.Errorf("--set %q has no value; write KEY=VALUE, such as link.loss=5%%", set)
		}
		key = strings.TrimSpace(key)
		if first, ok := earlier[settingOf(key)]; ok {
			return fmt.Errorf("--set %q would undo --set %q; keep one of the two", set, first)
		}
		earlier[settingOf(key)] = set
		if err := source.Set(key, value); err != nil {
			return err
		}
	}
	return nil
}

// programFlag is a flag that adds programs to the variants.
type programFlag struct {
	name   string
	values []string
	add    func(s *scenario.Scenario, name string, command []string) error
}

func (f *scenarioFlags) programFlags() []programFlag {
	return []programFlag{
		{"netcode", f.netcodes, (*scenario.Scenario).AddProgram},
		{"peer-netcode", f.peerNetcodes, (*scenario.Scenario).AddPeerProgram},
	}
}

func (f programFlag) addTo(source *scenario.Scenario, text string) error {
	name, command, ok := strings.Cut(text, "=")
	if !ok {
		return errors.New("write NAME=COMMAND, such as mine='python3 mine.py'")
	}
	words, err := argv.Split(command)
	if err != nil {
		return err
	}
	return f.add(source, strings.TrimSpace(name), words)
}

// settingOf returns the same name for keys that change the same setting.
func settingOf(key string) string {
	if link, ok := strings.CutSuffix(key, ".delay"); ok {
		return link + ".rtt"
	}
	return strings.TrimPrefix(key, "netcode.")
}

// choosePlayers returns the players that a --player flag names, or all if it is not given.
func choosePlayers(all []plan.Player, flag once) (chosen []plan.Player, err error) {
	if !flag.given {
		return all, nil
	}
	var names []string
	for _, p := range all {
		for _, name := range []string{p.Group, p.Name} {
			if name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		if p.Name == flag.text || p.Group == flag.text {
			chosen = append(chosen, p)
		}
	}
	return chosen, spell.Check("player or group", flag.text, names)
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
