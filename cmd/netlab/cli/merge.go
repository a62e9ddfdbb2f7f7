package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/view/populationreport"
	"github.com/netlab/netlab/internal/view/sweepreport"
	"github.com/netlab/netlab/lab/game"
)

func newMerge(games []game.Definition) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge DIR... --out DIR",
		Short: "Join the shards of a sweep into its report",
		Long: `Join the shards that sweep or population --shard I/N left in one directory or several.
The table and every file have the same bytes as those of one whole sweep.`,
		Example: "  netlab merge parts --out whole\n  netlab merge part-1 part-2 part-3 --out whole",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("merge needs the directories that hold the shards; write netlab merge DIR... --out DIR")
			}
			return nil
		},
	}
	output := addOutputFlags(cmd, "<scenario>-sweep or -population")
	cmd.Flags().Lookup("jobs").Hidden = true // refused below
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if output.jobs.given {
			return badInput{errors.New("merge plays no matches; remove --jobs")}
		}
		merged, done, err := jobs.Merge(args)
		defer done()
		if err != nil {
			return badInput{err}
		}
		played, err := grid.Read(merged)
		if err == nil && played.Setup == nil {
			played.Setup, err = rebuiltSetup(cmd, &played.Header, games)
		}
		if err != nil {
			return badInput{err}
		}
		// The report is the one that the whole run would have written.
		command, files, show := "sweep", sweepreport.Files(), showSweep
		if played.Study != nil {
			command, files, show = "population", populationreport.Files(), showPopulation
		}
		folder, err := output.claim(cmd, command, ownFolder(played.Name, command), files)
		if err != nil {
			return err
		}
		defer folder.Close()
		_, err = show(cmd, played, folder, output.json)
		return err
	}
	return cmd
}

// rebuiltSetup is for a stored shard that keeps only the scenario's text.
func rebuiltSetup(cmd *cobra.Command, h *grid.Header, games []game.Definition) (*grid.Setup, error) {
	setup, err := setupOf(h, games)
	if bare := h.BareSetup(); err != nil && bare != nil {
		warn(cmd.ErrOrStderr(), fmt.Sprintf("the figures are whole, but the report's heading cannot describe the links: %v", err))
		return bare, nil
	}
	return setup, err
}
