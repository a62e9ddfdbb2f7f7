package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/replay"
)

func newReplayDiff(games []game.Definition) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff LOG LOG",
		Short: "Name the first tick, entity and field in which two logs differ",
		Long: `Compare the ticks that two logs both hold, and say whether their inputs differ
or only their states.

The exit status is 1 if they differ, and 2 if one is refused.`,
		Example: `  netlab replay diff reports/compare/replays/lockstep-1-p[12].netlog`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return fmt.Errorf("diff compares two logs, and got %d; give two", len(args))
			}
			return nil
		},
	}
	asJSON := cmd.Flags().Bool("json", false, "print the comparison as JSON")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, err := replay.Diff(cmd.Context(), args[0], args[1], games...)
		if err != nil {
			return badInput{err}
		}
		result := struct {
			Format int `json:"format"`
			*replay.Comparison
		}{1, c}
		if err := printVerdict(cmd.OutOrStdout(), *asJSON, result, describeComparison(c)); err != nil {
			return err
		}
		if c.Inputs != nil || c.States != nil {
			return missed{errors.New("the logs differ")}
		}
		return nil
	}
	return cmd
}

func describeComparison(c *replay.Comparison) (lines []string) {
	add := func(label, format string, args ...any) {
		lines = append(lines, fmt.Sprintf("%-8s", label)+fmt.Sprintf(format, args...))
	}
	add("first", "%s: %s", c.Logs[0].Path, extent(c.Logs[0]))
	add("second", "%s: %s", c.Logs[1].Path, extent(c.Logs[1]))
	if c.Setup != nil {
		add("setup", "%s", strings.Join(c.Setup, ", "))
	}
	compared := func(label string, d *replay.Difference) {
		switch {
		case d == nil:
			add(label, "the same through tick %d", min(c.Logs[0].Ticks, c.Logs[1].Ticks))
		case d.Field == nil:
			add(label, "differ at tick %d; this build cannot simulate both again, and no keyframe shows a field", d.Tick)
		case d.Field.Tick != d.Tick:
			add(label, "differ at tick %d, which this build cannot simulate again; at tick %d %s", d.Tick, d.Field.Tick, describeField(d.Field, "first", "second"))
		default:
			add(label, "differ at tick %d: %s", d.Tick, describeField(d.Field, "first", "second"))
		}
	}
	compared("inputs", c.Inputs)
	compared("states", c.States)
	if c.States != nil && c.Setup == nil && (c.Inputs == nil || c.Inputs.Tick > c.States.Tick) {
		lines = append(lines, "The same inputs gave different states: a desync.")
	}
	return lines
}
