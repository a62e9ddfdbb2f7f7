package cli

import (
	"cmp"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/view/lessons"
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
		page := filepath.Join(dir, lessons.FileName)
		if err := cmp.Or(tryWriting(dir), lessons.CheckReplaceable(page)); err != nil {
			return cannotWrite("the lessons", dir, err)
		}
		if err := lessons.Write(cmd.Context(), dir, games...); err != nil {
			return err
		}
		say(cmd.ErrOrStderr(), "wrote %s", page)
		return nil
	}
	return cmd
}
