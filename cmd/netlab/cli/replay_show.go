package cli

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/tool/logfilm"
	"github.com/netlab/netlab/internal/view/page"
	"github.com/netlab/netlab/internal/view/replayreport"
	"github.com/netlab/netlab/lab/game"
)

func newReplayShow(games []game.Definition) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show LOG",
		Short: "Write a page that plays a log",
		Long: `Write replay.html, which plays a log in a browser and needs no network.

With --ghost, a second log is drawn over the first as dashed rings, and the page
can jump to the tick at which the two part.`,
		Example: `  netlab replay show reports/compare/replays/reconciled-1-server.netlog
  netlab replay show rollback-1-p1.netlog --ghost rollback-1-p2.netlog --out desync`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("show plays one log, and got %d; give one, and a second with --ghost", len(args))
			}
			return nil
		},
	}
	ghost := cmd.Flags().String("ghost", "", "lay a second `LOG` over the first")
	from := cmd.Flags().Duration("from", 0, "start at this `TIME` of a log that is too long for one page")
	out := cmd.Flags().String("out", "", "write the page to `DIR` (default reports/<log>/)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case *from < 0:
			return badInput{fmt.Errorf("--from is %v; give a time from the start of the log, such as 90s", *from)}
		case cmd.Flags().Changed("ghost") && *ghost == "":
			return badInput{errors.New("--ghost is empty; give a log")}
		case cmd.Flags().Changed("out") && *out == "":
			return badInput{errors.New("--out is empty; give a directory")}
		case *out == "":
			*out = filepath.Join("reports", outdir.NameAfter(args[0], "replay"))
		}
		file := outdir.Single{Path: filepath.Join(*out, replayreport.PageName), Mark: page.Mark}
		if err := file.Check(); err != nil {
			return cannotWrite("the page", *out, err)
		}
		log, err := logfilm.Film(cmd.Context(), args[0], *ghost, *from, games...)
		if err != nil {
			return badInput{err}
		}
		for _, warning := range log.Warnings {
			say(cmd.ErrOrStderr(), "%s", warning)
		}
		html, err := replayreport.Render(log)
		if err != nil {
			return err
		}
		return writePage(cmd, file, html)
	}
	return cmd
}
