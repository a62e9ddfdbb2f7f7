package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/replay"
)

func newReplay(games []game.Definition) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay",
		Short: "Check, compare and watch the logs of recorded matches",
		Long:  `Work with the .netlog files that "netlab run --record" writes.`,
		Example: `  netlab run --record
  netlab replay verify reports/compare/replays`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			return spell.Check("replay command", args[0], commandNames(cmd))
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newReplayVerify(games), newReplayDiff(games), newReplayShow(games), newReplayDebug(games))
	return cmd
}

// printVerdict prints a result as JSON, or else its lines, which may quote a file's name or a log's text.
func printVerdict(w io.Writer, asJSON bool, result any, lines []string) error {
	if asJSON {
		return printJSON(w, result)
	}
	for _, line := range lines {
		if _, err := fmt.Fprintln(w, oneLine(line)); err != nil {
			return err
		}
	}
	return nil
}

func extent(log replay.Log) string {
	if log.Cut {
		return fmt.Sprintf("cut short after tick %d", log.Ticks)
	}
	return fmt.Sprintf("%d ticks", log.Ticks)
}

func describeField(f *replay.Field, first, second string) string {
	return fmt.Sprintf("%s.%s is %s in the %s and %s in the %s", f.Entity, f.Name, f.Values[0], first, f.Values[1], second)
}
