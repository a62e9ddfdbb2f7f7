package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/base/outdir"
)

// unfinished starts the name of a folder with the logs of a playtest that has no report.
const unfinished = "unfinished-"

// gameLogs are a playtest's logs, which cannot be made again. They grow in a subfolder that no list has and no command
// removes, and leave it only with their report. So however the playtest ends, nothing has to be done to save them.
type gameLogs struct {
	*stagedLogs
	cmd *cobra.Command
	// temporary is whether the folder was made for want of a report's.
	temporary bool
}

// newGameLogs takes the report's folder, or nil if there is none.
func newGameLogs(cmd *cobra.Command, folder *outdir.Folder) (*gameLogs, error) {
	g := &gameLogs{cmd: cmd, temporary: folder == nil}
	if g.temporary {
		dir, err := os.MkdirTemp("", "netlab-playtest-")
		if err != nil {
			return nil, err
		}
		folder, err = outdir.Claim{Dir: dir}.Open(cmd.Context())
		if err != nil {
			return nil, err
		}
	}
	if left, _ := fs.Glob(os.DirFS(folder.Dir), unfinished+"*"); folder.Abandoned && len(left) > 0 {
		say(cmd.ErrOrStderr(), "the last command in this folder was killed; the logs of unfinished playtests are in %s", folder.Path(unfinished+"*"))
	}
	dir := outdir.Unused(folder.Path(unfinished))
	g.stagedLogs = &stagedLogs{logKind: playtestLogs, folder: folder, aside: filepath.Base(dir)}
	return g, os.Mkdir(dir, 0o777)
}

// finish takes the playtest's outcome, and adds where the logs are if it failed.
func (g *gameLogs) finish(err error) error {
	dir := g.folder.Path(g.aside)
	_ = os.Remove(dir) // it is empty if no program was started
	_, absent := os.Stat(dir)
	g.folder.Close()
	judged := err == nil || errors.As(err, new(missed))
	switch {
	case absent == nil && !judged && g.cmd.Context().Err() != nil: // the error of an interrupt is not printed
		say(g.cmd.ErrOrStderr(), "the logs so far are in %s", dir)
	case absent == nil && !judged:
		return fmt.Errorf("%w\nThe logs are kept in %s", err, dir)
	case g.temporary:
		_ = os.RemoveAll(g.folder.Dir)
	}
	return err
}
