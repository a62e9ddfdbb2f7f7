package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/playtest"
)

// unfinished starts the name of a folder with the logs of a playtest that has no report.
const unfinished = "unfinished-"

// temporaryLogs starts the name of a temporary folder with logs, where there is no output folder.
const temporaryLogs = "netlab-playtest-"

// gameLogs are a playtest's logs, which cannot be made again. They grow in a subfolder that no list has and no command
// removes, and leave it only with their report. So however the playtest ends, nothing has to be done to save them.
type gameLogs struct {
	*stagedLogs
	cmd  *cobra.Command
	plan *plan.Plan
	// temporary is whether the folder was made for want of a report's.
	temporary bool
}

// newGameLogs takes the report's folder, or nil if there is none.
func newGameLogs(cmd *cobra.Command, folder *outdir.Folder, p *plan.Plan) (*gameLogs, error) {
	g := &gameLogs{cmd: cmd, plan: p, temporary: folder == nil}
	if g.temporary {
		dir, err := os.MkdirTemp("", temporaryLogs)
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

// gameLogStem gives each of several seeds a folder, so that measure can still take a player's name from the file's.
func gameLogStem(p *plan.Plan, seed uint64, machine string) string {
	if p.Seeds == 1 {
		return fileSafe(machine)
	}
	return fmt.Sprintf("seed-%d/%s", seed, fileSafe(machine))
}

// gameLogNames returns the names that a playtest's logs can have in its report.
func gameLogNames(p *plan.Plan) (names []string) {
	for i := range uint64(p.Seeds) {
		for machine := range len(p.Players) + 1 {
			names = append(names, playtestLogs.name(gameLogStem(p, p.Seed+i, p.Machine(machine))))
		}
	}
	return names
}

func (g *gameLogs) filesOf(seed uint64) (playtest.Files, error) {
	create := func(machine string) (*os.File, error) {
		stem := gameLogStem(g.plan, seed, machine)
		if err := os.MkdirAll(filepath.Dir(g.folder.Path(g.aside+"/"+stem)), 0o777); err != nil {
			return nil, err
		}
		return g.createNamed(stem)
	}
	return playtest.Files{CreateLog: create, Packets: g.folder.Path(g.folder.Work(fmt.Sprint("packets-", seed)))}, nil
}

// makeSubfolder is called just before the report is written, which makes only the last folder of a file's name.
func (g *gameLogs) makeSubfolder() {
	_ = os.Mkdir(g.folder.Path(g.subfolder), 0o777) // the report says if it is missing
}

// finish takes the playtest's outcome, and adds where the logs are if it failed.
func (g *gameLogs) finish(err error) error {
	dir := g.folder.Path(g.aside)
	_ = os.Remove(dir) // it is empty if no program was started
	_, absent := os.Stat(dir)
	g.folder.Close()
	judged := err == nil || errors.As(err, new(missed)) || errors.As(err, new(inDoubt))
	switch {
	case absent == nil && !judged && g.cmd.Context().Err() != nil: // the error of an interrupt is not printed
		say(g.cmd.ErrOrStderr(), "the logs so far are in %s", dir)
	case absent == nil && !judged:
		return withLogsIn(dir, err)
	case g.temporary:
		_ = os.RemoveAll(g.folder.Dir)
	}
	return err
}

func withLogsIn(dir string, err error) error {
	return fmt.Errorf("%w\nThe logs are kept in %s", err, dir)
}
