package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/base/jsonout"
	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/tool/population"
	"github.com/netlab/netlab/internal/view/populationreport"
	"github.com/netlab/netlab/lab/game"
)

func newPopulation(games []game.Definition) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "population SCENARIO SESSIONS.csv",
		Short: "Find the share of your players who get an acceptable game",
		Long: `Draw matches from a CSV of players' sessions, play them, and judge each player by
the budgets. The file needs a round trip, and may have jitter, loss and a weight.

It says how many get an acceptable game, which --by group is worst off, and which
ping limit is worth setting, if any.

` + realGameHelp + `

An interrupted run keeps its finished parts; the same command carries on.
With a program in it, it starts afresh unless --resume is given.`,
		Example: `  netlab population compare sessions.csv --budget 'input_delay_ms.p95 <= 100' --by region
  netlab population my.toml sessions.csv --vary interp_delay=50ms,100ms --loss-as one-way`,
	}
	var (
		reading population.Reading
		matches int
		limits  []time.Duration
	)
	flags := cmd.Flags()
	flags.StringArrayVar(&reading.By, "by", nil, "give a share for each value of this `COLUMN`; several form a product")
	flags.IntVar(&matches, "matches", 0, "play `N` matches for each setting (default: enough for ± 2 points)")
	flags.DurationSliceVar(&limits, "ping-limits", nil, "try these `TIMES` as matchmaking's limit, such as 60ms,100ms; unset, they follow the sessions")
	flags.StringToStringVar(&reading.Columns, "column", nil, "read rtt, jitter, loss, sent or weight from a column, by `ROLE=HEADING`; none ignores it, and status=none says that no round trip marks a timeout")
	flags.StringToStringVar(&reading.Units, "unit", nil, "give a column's unit, by `ROLE=UNIT`: s, ms, us or ns, and for loss percent, fraction or count")
	addTableFlags(cmd, &reading.Options)
	flags.StringVar(&reading.JitterAs, "jitter-as", "", "the jitter's `MEANING`: sd (of the round trip; the default), difference, one-way-sd or range")
	flags.StringVar(&reading.LossAs, "loss-as", "", "the loss's `MEANING`: round-trip (the default) or one-way")
	f := addGridFlags(cmd, games)
	f.mayVaryNothing, f.files = true, populationreport.Files()
	shardFlag := addShardFlag(cmd)
	flags.Lookup("seeds").Hidden = true // refused below
	for _, name := range []string{"ping-limits", "column", "unit"} {
		flags.Lookup(name).DefValue = "" // or help would print "(default [])"
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) != 2 {
			return errors.New("population takes a scenario and a file; write netlab population SCENARIO SESSIONS.csv")
		}
		return oneScenario(cmd, args[:1])
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		const mostMatches = 1_000_000
		switch {
		case flags.Changed("matches") && (matches < 1 || matches > mostMatches):
			return badInput{fmt.Errorf("--matches is %d; give a number from 1 to %d", matches, mostMatches)}
		case flags.Changed("seeds"):
			return badInput{errors.New("each match that population draws has its own seed; give --matches in place of --seeds")}
		}
		shard, err := f.shard(shardFlag)
		if err != nil {
			return err
		}
		g, err := f.grid(cmd, args[:1])
		if err != nil {
			return err
		}
		sessions, err := readSessions(cmd, args[1], reading)
		var list jobs.List
		if err == nil {
			list, err = sessions.Jobs(g, matches, limits, f.options)
		}
		if err != nil {
			return cmp.Or(cmd.Context().Err(), error(badInput{err}))
		}
		return f.play(cmd, g.Name, list, shard, func(played *grid.Played, folder *outdir.Folder) (bool, error) {
			if shardFlag.given {
				return false, nil
			}
			return showPopulation(cmd, played, folder, f.output.json)
		})
	}
	return cmd
}

func readSessions(cmd *cobra.Command, path string, reading population.Reading) (*population.Sessions, error) {
	if err := reading.Check(); err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	sessions, err := reading.Read(cmd.Context(), file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return sessions, nil
}

func showPopulation(cmd *cobra.Command, played *grid.Played, folder *outdir.Folder, asJSON bool) (written bool, err error) {
	results, err := population.ResultsOf(played)
	if err != nil {
		return false, err
	}
	warn(cmd.ErrOrStderr(), results.Doubts...)
	written, err = publish(cmd, folder, func() error { return populationreport.Write(cmd.Context(), folder, played.Setup, results) }, func(w io.Writer) error {
		if asJSON {
			return jsonout.Indented(w, results)
		}
		return populationreport.Print(w, played.Setup, results)
	})
	err = cmp.Or(err, doubtedIf(results.Doubts))
	return written, err
}
