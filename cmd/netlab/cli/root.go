package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/lab/game"
)

// Help and hints name the commands in the order added, so run comes first.
func init() { cobra.EnableCommandSorting = false }

func newRoot(games []game.Definition) *cobra.Command {
	root := &cobra.Command{
		Use:   "netlab",
		Short: "Compare game netcodes on a simulated network",
		Long: `netlab plays several netcodes with the same players, the same inputs and the
same network, and measures what each player would have seen. A scenario, which is
a TOML file or a built-in's name, says who plays and on which network. Each netcode
that it compares, with its settings, is a variant.

Results go to standard output and messages to standard error. The exit status is
0 when done; 1 for a missed budget, a change beyond --fail-on, a desync, logs that
differ or nothing that fits; 2 for bad input; 3 for any other failure; and 130
when interrupted.`,
		Example: `  netlab run                         compare the netcodes on a typical link
  netlab run --rtt 200ms --loss 5%   and on a worse one
  netlab show mobile > my.toml       start a scenario of your own
  netlab run my.toml                 and run it
  netlab run --netcode mine='python3 mine.py'
                                     add a netcode of your own
  netlab playtest --server './server {port}' --client './bot {port} {player}'
                                     measure your real game`,
		Version:       buildVersion(),
		Args:          knownCommand,
		RunE:          func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("netlab {{.Version}}\n")
	root.SetFlagErrorFunc(explainFlag)
	root.AddCommand(newRun(games), newSweep(games), newTune(games), newPopulation(games), newMerge(games), newList(games), newShow(games), newReplay(games), newImport(), newExport(games), newProxy(games), newPlaytest(games), newMeasure(), newCompare(), newServe(games), newLessons(games))
	addCompletions(root, games)

	root.InitDefaultHelpCmd()
	for _, cmd := range root.Commands() {
		cmd.Flags().SortFlags = false
		if cmd.Name() == "help" {
			cmd.Args = knownCommand
		}
	}
	return root
}

// knownCommand refuses a first argument that names no command.
func knownCommand(cmd *cobra.Command, args []string) error {
	commands := commandNames(cmd.Root())
	// The commands come first, since "compare" is also a scenario.
	if len(args) == 0 || slices.Contains(commands, args[0]) {
		return nil
	}
	if filepath.Ext(args[0]) == ".toml" || slices.Contains(scenario.BuiltIn(), args[0]) {
		return fmt.Errorf("%q is a scenario, not a command; put run or show before it", args[0])
	}
	return spell.Check("command", args[0], commands)
}

func commandNames(parent *cobra.Command) (names []string) {
	for _, sub := range parent.Commands() {
		if !sub.Hidden {
			names = append(names, sub.Name())
		}
	}
	return names
}

// explainFlag answers an unknown flag with the nearest known one.
func explainFlag(cmd *cobra.Command, err error) error {
	var unknown *pflag.NotExistError
	if !errors.As(err, &unknown) {
		return err
	}
	// In `netlab rnu --rtt 1ms` the mistake is the command, not its flag.
	if !cmd.HasParent() {
		if err := knownCommand(cmd, cmd.Flags().Args()); err != nil {
			return err
		}
	}
	typed := "--" + unknown.GetSpecifiedName()
	if letters := unknown.GetSpecifiedShortnames(); letters != "" {
		typed = "-" + letters
	}
	for _, other := range cmd.Root().Commands() {
		if slices.Contains(flagNames(other), typed) {
			return fmt.Errorf("%s is a flag of %q, not of %q", typed, other.CommandPath(), cmd.CommandPath())
		}
	}
	return spell.Check("flag", typed, flagNames(cmd))
}

func flagNames(cmd *cobra.Command) (names []string) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if !flag.Hidden {
			names = append(names, "--"+flag.Name)
		}
	})
	return names
}
