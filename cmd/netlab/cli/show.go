package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/lab/game"
)

func newShow(games []game.Definition) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show [SCENARIO]",
		Short: "Print a scenario as commented TOML, ready to edit",
		Long: `Print a scenario, with any flags applied, as a TOML file that runs exactly as it
does. Inherited values are comments.

SCENARIO is a TOML file or a built-in's name; without one, "compare" is shown.`,
		Example: `  netlab show outage
  netlab show outage --changed
  netlab show mobile --players 8 > my.toml`,
	}
	changed := cmd.Flags().Bool("changed", false, "print only the keys that are set, without comments")
	input := addScenarioFlags(cmd, games)
	input.programMayJoin, input.playsNoVariant = true, true
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		source, _, err := input.load(cmd, args)
		if err != nil {
			return err
		}
		write := source.TOML
		if *changed {
			write = (*scenario.Scenario)(source).BareTOML
		}
		text, err := write()
		if err != nil {
			return badInput{err}
		}
		_, err = io.WriteString(cmd.OutOrStdout(), text)
		return err
	}
	return cmd
}
