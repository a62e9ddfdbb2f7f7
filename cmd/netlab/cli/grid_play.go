package cli

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/tool/grid"
)

// showPoints prints the points, and reports whether files now hold them. The folder is nil for a shard, or for no report.
type showPoints func(played *grid.Played, folder *outdir.Folder) (written bool, err error)

// play plays what the journal lacks, and hands the points to show. The journal is removed only once files hold them.
func (f *gridFlags) play(cmd *cobra.Command, scenario string, list jobs.List, shard jobs.Shard, show showPoints) error {
	name, isShard := ownFolder(scenario, cmd.Name()), shard != jobs.Shard{}
	dir, err := f.output.dir(name)
	f.logs.dir = dir
	var folder *outdir.Folder
	switch {
	case err != nil:
	case dir == "" && f.resume:
		err = badInput{errors.New("--resume reads a journal, and --no-report keeps none; keep one of the two")}
	case dir == "": // the points may not fit in memory
		dir, err = os.MkdirTemp("", "netlab-")
		defer os.RemoveAll(dir)
	case !isShard: // shards write only their own journals, so many may share a folder at once
		folder, err = f.output.claim(cmd, cmd.Name(), name, f.files)
		defer folder.Close()
	}
	if err != nil {
		return err
	}
	list.Resume = f.resume
	work, err := list.Open(dir, shard)
	if err != nil {
		return badInput{err}
	}
	defer work.Close()
	if folder != nil {
		folder.Spent = filepath.Base(work.Path())
	}
	stderr := cmd.ErrOrStderr()
	announceStart(stderr, list, work)
	if f.game.given() {
		f.announceGame(list, work)
	}

	finished, written, err := f.doAndShow(cmd, work, folder, show)
	switch {
	case written || f.output.noReport:
	case isShard && finished:
		say(stderr, "shard %v is in %s; netlab merge joins the shards", shard, dir)
	case list.NeedsResume():
		say(stderr, "finished points are kept in %s; if you leave the program as it is, the same command with --resume carries on", work.Path())
	default:
		say(stderr, "finished points are kept in %s; the same command carries on", work.Path())
	}
	return err
}

func (f *gridFlags) doAndShow(cmd *cobra.Command, work *jobs.Work, folder *outdir.Folder, show showPoints) (finished, written bool, err error) {
	bar := newProgress(cmd.ErrOrStderr())
	if f.game.given() {
		bar.doing = "playing"
	}
	done, err := work.Do(cmd.Context(), f.options.Pool, bar.update)
	bar.clear()
	if err != nil {
		return false, false, err
	}
	played, err := grid.Read(done)
	if err != nil {
		return false, false, err
	}
	written, err = show(played, folder)
	return true, written, err
}

// announceGame says how much of a real game is still to be played.
func (f *gridFlags) announceGame(list jobs.List, work *jobs.Work) {
	matches, bound, seconds := 0, "", 0.0
	for _, job := range work.Pending() {
		size := list.Size(job)
		matches, seconds = matches+size.Matches, seconds+float64(size.Matches)*size.Each.Seconds()
		if size.MayStopEarly {
			bound = "up to "
		}
	}
	f.game.announce(matches, bound, seconds)
}

// announceStart says what becomes of an earlier run's points.
func announceStart(w io.Writer, list jobs.List, work *jobs.Work) {
	switch {
	case work.Kept > 0:
		say(w, "resuming with %d finished points from %s", work.Kept, work.Path())
	case work.SetAside != "" && list.NeedsResume() && !list.Resume:
		say(w, "starting afresh, since the program may have changed; the earlier points are now in %s\n"+
			"To carry on with those, interrupt this run, move that file back to %s, and add --resume.", work.SetAside, work.Path())
	case work.SetAside != "":
		say(w, "starting afresh, since the earlier points are of another scenario, program or netlab; they are now in %s", work.SetAside)
	case list.Resume:
		say(w, "starting afresh, since no points of this scenario, program and netlab are kept in %s", filepath.Dir(work.Path()))
	}
}
