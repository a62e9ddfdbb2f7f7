package cli

import (
	"cmp"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/internal/view/sweepreport"
	"github.com/netlab/netlab/lab/game"
)

func newSweep(games []game.Definition) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep [SCENARIO] --vary KEY=VALUES...",
		Short: "Play a scenario at every combination of some keys' values",
		Long: `Play every variant and seed of a scenario at each combination of the --vary
values. Say which figures moved and where each budget turns, and write a report
with charts, sweep.csv and sweep.json. With budgets, a sweep over links prints
a grid of those that are met and missed.
--vary link=PRESETS replaces whole links, as --link does.

` + realGameHelp + `

An interrupted sweep keeps its finished points; the same command carries on.
With a program in it, it starts afresh unless --resume is given.`,
		Example: `  netlab sweep --vary link.rtt=0ms..300ms:50ms --seeds 5
  netlab sweep mobile --variants reconciled --vary snapshot_rate=10,20,30 --vary interp_delay=50ms,100ms
  netlab sweep --netcode mine='node mine.js' --variants mine --vary param.buffer=0.02..0.1:0.02
  netlab sweep --virtual --server './game --serve {port}' --client './game --bot {port} {player}' \
    --vary link=unity/cable,unity/4g --budget 'remote_delay_ms.p95 <= 300'
  netlab sweep --vary link.loss=0%..10%:1% --shard 2/8 --out parts`,
	}
	f := addGridFlags(cmd, games)
	shardFlag := addShardFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		shard, err := f.shard(shardFlag)
		if err != nil {
			return err
		}
		g, err := f.grid(cmd, args)
		if err != nil {
			return err
		}
		return f.play(cmd, g.Name, sweep.Jobs(g, f.options), shard, func(played *grid.Played, folder *outdir.Folder) (bool, error) {
			if !shardFlag.given {
				return showSweep(cmd, played, folder, f.output.json)
			}
			results, err := sweep.Read(cmd.Context(), played, f.options.Pool)
			warn(cmd.ErrOrStderr(), results.Doubts()...)
			if err == nil && f.output.json {
				err = results.JSON(cmd.OutOrStdout())
			}
			return false, cmp.Or(err, faults(results, results.Doubts()))
		})
	}
	return cmd
}

func showSweep(cmd *cobra.Command, played *grid.Played, folder *outdir.Folder, asJSON bool) (written bool, err error) {
	results, err := sweep.Read(cmd.Context(), played, jobs.NewPool(0))
	if err != nil {
		return false, err
	}
	warn(cmd.ErrOrStderr(), results.Doubts()...)
	output := func(w io.Writer) error { return sweepreport.Print(w, played.Setup, results) }
	if asJSON {
		output = results.JSON
	}
	written, err = publish(cmd, folder, func() error { return sweepreport.Write(cmd.Context(), folder, played.Setup, results) }, output)
	return written, cmp.Or(err, faults(results, results.Doubts()))
}

// faults gives a broken game or a desync the exit status that run gives it. Figures in doubt are neither a pass nor a miss.
func faults(results *sweep.Results, doubts []string) error {
	switch failure, desync := results.FirstFailure(), results.FirstDesync(); {
	case failure != nil:
		return failure
	case desync != "":
		return missed{errors.New(desync)}
	}
	return doubtedIf(doubts)
}
