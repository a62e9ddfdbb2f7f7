package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/tool/tune"
	"github.com/netlab/netlab/internal/view/sweepreport"
	"github.com/netlab/netlab/lab/game"
)

func newTune(games []game.Definition) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tune [SCENARIO] --vary KEY=VALUES... --minimize|--maximize MEASURE",
		Short: "Find the settings that meet every budget and are best on one measure",
		Long: `Try the --vary values, rank the points and variants that have no flaw and meet
every budget by their worst player, check the best again on fresh seeds, and
print it as TOML. In a large search, those that a brief match shows cannot win
are played no further.
It also names the simplest setting that is as good within
sampling error: the one nearest to the values that you gave first.

A tie goes to the value given first. If nothing fits, tune shows the nearest miss
and exits with 1.

For smooth movement, minimize remote_jump.mean, and bound the worst leap with a
budget on remote_jump.max. A percentile of frames can miss the leaps.

` + realGameHelp,
		Example: `  netlab tune shooter --variants compensated --vary snapshot_rate=10..60:10 \
    --budget 'down_kbps <= 64' --minimize remote_jump.mean
  netlab tune --variants lockstep --for-each link.rtt=50ms,100ms,200ms --vary input_delay_ticks=1..15:1 \
    --budget 'stall_pct <= 1' --minimize input_delay_ms.p95
  netlab tune --virtual --server './game --serve {port}' --client './game --bot {port} {player} --buffer {param.buffer}' \
    --for-each link=unity/cable,unity/4g --vary param.buffer=0.05..0.2:0.05 --seeds 3 \
    --budget 'frozen_pct <= 1' --minimize remote_delay_ms.mean`,
	}
	var minimize, maximize once
	cmd.Flags().Var(&minimize, "minimize", "rank by the least `MEASURE`, such as input_delay_ms.p95")
	cmd.Flags().Var(&maximize, "maximize", "rank by the greatest `MEASURE`, such as hit_agreement_pct")
	f := addGridFlags(cmd, games)
	cmd.Flags().StringArrayVar(&f.forEach, "for-each", nil, "find a winner at each of `KEY=VALUES`, and one for them all")
	exhaustive := cmd.Flags().Bool("exhaustive", false, "play every setting in full, and drop none after a brief match")
	junitFile := addJUnitFlag(cmd, "budget")
	cmd.Flags().Lookup("junit").Usage = "also write a JUnit XML `FILE`, with a test case for each search and each budget of its winner"
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if minimize.given == maximize.given {
			return badInput{errors.New("give one of --minimize MEASURE and --maximize MEASURE")}
		}
		flag := "--minimize " + minimize.text
		if maximize.given {
			flag = "--maximize " + maximize.text
		}
		objective, err := tune.NewObjective(minimize.text+maximize.text, maximize.given)
		if err != nil {
			return badInput{fmt.Errorf("%s: %w", flag, err)}
		}
		if err := junitFile.check(); err != nil {
			return err
		}
		g, err := f.grid(cmd, args)
		if err != nil {
			return err
		}
		for _, axis := range g.Axes[len(f.forEach):] {
			if axis.Key == "seed" || axis.Key == "seeds" {
				return badInput{fmt.Errorf("--vary %s would pick the luckiest matches; use --seeds N", axis.Key)}
			}
		}
		if err := objective.Check(g); err != nil {
			return badInput{fmt.Errorf("%s: %w", flag, err)}
		}
		search := tune.Search{Objective: objective, ForEach: len(f.forEach), Exhaustive: *exhaustive, Games: games, Options: f.options}
		if f.game.given() {
			search.Checking = announceChecks(cmd.ErrOrStderr())
		}
		race := tune.NewRace(g, search)
		return f.play(cmd, g.Name, race.Jobs(), jobs.Shard{}, func(played *grid.Played, folder *outdir.Folder) (bool, error) {
			tuning, err := race.Tune(cmd.Context(), played)
			if err != nil {
				return false, err
			}
			warn(cmd.ErrOrStderr(), tuning.Doubts()...)
			output := func(w io.Writer) error { return sweepreport.PrintTuning(w, played.Setup, tuning) }
			if f.output.json {
				output = tuning.JSON
			}
			written, err := publish(cmd, folder, func() error { return sweepreport.WriteTuning(cmd.Context(), folder, played.Setup, tuning) }, output)
			err = cmp.Or(err, junitFile.write(g.Name, sweepreport.Cases(played.Setup, tuning)))
			return written, cmp.Or(err, faults(tuning.Results, tuning.Doubts()), nothingFits(tuning))
		})
	}
	return cmd
}

// announceChecks is for a real game, whose checks take long enough to look like a hang.
func announceChecks(w io.Writer) func(string, tune.Check) {
	var mu sync.Mutex
	return func(point string, check tune.Check) {
		mu.Lock()
		defer mu.Unlock()
		say(w, "checking %s on %d seeds from %d", point, check.Seeds, check.Seed)
	}
}

// nothingFits names the first search without a winner, if there is one.
func nothingFits(t *tune.Tuning) error {
	for _, choice := range t.Choices {
		if choice.Best != nil {
			continue
		}
		text := "nothing fits"
		if len(choice.For) > 0 {
			text += " at " + strings.Join(choice.For, ", ")
		}
		if miss := choice.Nearest; miss != nil {
			text += fmt.Sprintf("; the nearest is %s:\n  %s", t.Name(miss.Candidate), miss.Obstacle)
		}
		return missed{errors.New(text)}
	}
	return nil
}
