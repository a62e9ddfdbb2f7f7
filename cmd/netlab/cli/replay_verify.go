package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/replay"
)

func newReplayVerify(games []game.Definition) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify LOG...",
		Short: "Simulate logs again and name the first tick that differs",
		Long: `Play each log's inputs again, and compare every tick with its recorded hash.
A LOG that is a folder stands for every .netlog file under it.

The exit status is 1 if a log differs, and 2 if one is refused.`,
		Example: `  netlab replay verify reports/compare/replays
  netlab replay verify reports/compare/replays/rollback-1-p1.netlog --bug variable-dt`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New(`give a log or a folder of logs; "netlab run --record" writes them`)
			}
			return nil
		},
	}
	var bug once
	cmd.Flags().Var(&bug, "bug", fmt.Sprintf("replay with the mistake `NAME`, %s or %s, and measure the drift", replay.VariableDT, replay.UnseededRandom))
	asJSON := cmd.Flags().Bool("json", false, "print the verdicts as JSON")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options := replay.Options{Games: games, Bug: replay.Bug(bug.text)}
		if err := options.Bug.Check(); bug.given && err != nil {
			return badInput{fmt.Errorf("--bug: %w", err)}
		}
		paths, err := findLogs(args)
		if err != nil {
			return badInput{err}
		}
		return verify(cmd, paths, options, *asJSON)
	}
	return cmd
}

func findLogs(args []string) (paths []string, err error) {
	for _, arg := range args {
		if info, err := os.Stat(arg); err != nil || !info.IsDir() {
			paths = append(paths, arg)
			continue
		}
		before := len(paths)
		// The separator makes the walk enter a folder that is named by a link.
		err := filepath.WalkDir(arg+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && filepath.Ext(path) == replayLogs.extension {
				paths = append(paths, path)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		if len(paths) == before {
			return nil, fmt.Errorf(`%s holds no %s file; "netlab run --record" writes them`, arg, replayLogs.extension)
		}
	}
	return paths, nil
}

// verify goes on past a log that it refuses, so that one bad file hides nothing about the others.
func verify(cmd *cobra.Command, paths []string, options replay.Options, asJSON bool) error {
	type refusal struct {
		Path  string `json:"path"`
		Error string `json:"error"`
	}
	result := struct {
		Format  int               `json:"format"`
		Logs    []*replay.Verdict `json:"logs"`
		Refused []refusal         `json:"refused"`
	}{1, []*replay.Verdict{}, []refusal{}}
	var (
		lines     []string
		refusals  []error
		differing int
	)
	for _, path := range paths {
		v, err := replay.Verify(cmd.Context(), path, options)
		if cmd.Context().Err() != nil {
			return cmd.Context().Err()
		}
		if err != nil {
			refusals, result.Refused = append(refusals, err), append(result.Refused, refusal{path, err.Error()})
			continue
		}
		if v.Difference != nil {
			differing++
		}
		result.Logs, lines = append(result.Logs, v), append(lines, describeVerdict(v)...)
	}
	switch err := printVerdict(cmd.OutOrStdout(), asJSON, result, lines); {
	case err != nil:
		return err
	case refusals != nil:
		return badInput{errors.Join(refusals...)}
	case differing > 0:
		return missed{fmt.Errorf("logs that do not replay as recorded: %d of %d", differing, len(paths))}
	}
	return nil
}

func describeVerdict(v *replay.Verdict) []string {
	d := v.Difference
	if d == nil {
		return []string{fmt.Sprintf("ok       %s: %s, hash %s", v.Path, extent(v.Log), v.Hash)}
	}
	what := "the replay's hash is not the log's, as when the game's rules have changed"
	if d.Field != nil {
		what = describeField(d.Field, "log", "replay")
	}
	const indent = "         "
	lines := []string{fmt.Sprintf("differs  %s: %s", v.Path, extent(v.Log)), fmt.Sprintf("%sfirst at tick %d: %s", indent, d.Tick, what)}
	switch drift := v.Drift; {
	case drift == nil:
	case drift.Max == 0:
		lines = append(lines, fmt.Sprintf("%sno player's position drifts, but up to %d fields of the state differ", indent, drift.Fields))
	default:
		lines = append(lines, fmt.Sprintf("%splayers drift %g units on average, %g at most (%s, tick %d) and up to %g at the end",
			indent, drift.Mean, drift.Max, drift.Player, drift.Tick, drift.Final))
	}
	return lines
}
