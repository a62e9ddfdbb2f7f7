package cli

import (
	"cmp"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/view/lessons"
	"github.com/netlab/netlab/internal/view/page"
	"github.com/netlab/netlab/lab/game"
)

func newLessons(games []game.Definition) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lessons",
		Short: "Write twelve lessons on netcode as one page that works offline",
		Long: `Run the experiments of twelve lessons, from latency to rollback, and write them as
one page that needs no network. Each lesson asks for a prediction, and then shows
what was measured. netlab serve has the same lessons beside the live lab.`,
		Example: `  netlab lessons
  netlab lessons --out class`,
		Args: cobra.NoArgs,
	}
	var out once
	cmd.Flags().Var(&out, "out", "write the page to `DIR` (default reports/lessons)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if out.given && out.text == "" {
			return errEmptyOut
		}
		dir := cmp.Or(out.text, filepath.Join("reports", "lessons"))
		file := outdir.Single{Path: filepath.Join(dir, lessons.FileName), Mark: page.Mark}
		if err := file.Check(); err != nil {
			return cannotWrite("the lessons", dir, err)
		}
		html, err := lessons.Render(cmd.Context(), games...)
		if err != nil {
			return err
		}
		return writePage(cmd, file, html)
	}
	return cmd
}
