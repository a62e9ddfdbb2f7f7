package cli

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/tool/playtest"
)

// failedLogs gives each match of a real game's grid a folder, which stays only if the match fails.
type failedLogs struct {
	// dir is the output folder, or empty if there is none.
	dir string
}

func (l *failedLogs) filesOf(uint64) (playtest.Files, error) {
	dir, err := l.newFolder()
	if err != nil {
		return playtest.Files{}, err
	}
	create := func(machine string) (*os.File, error) {
		return os.Create(filepath.Join(dir, fileSafe(machine)+playtestLogs.extension))
	}
	done := func(err error) error {
		if err == nil || errors.Is(err, context.Canceled) {
			return errors.Join(err, os.RemoveAll(dir))
		}
		if os.Remove(dir) == nil { // it is empty if no program was started
			return err
		}
		return withLogsIn(dir, err)
	}
	return playtest.Files{CreateLog: create, Packets: filepath.Join(dir, "packets"), Done: done}, nil
}

func (l *failedLogs) newFolder() (string, error) {
	if l.dir == "" {
		return os.MkdirTemp("", temporaryLogs)
	}
	for {
		// Another match, or another shard's process, may take the name first.
		dir := outdir.Unused(filepath.Join(l.dir, unfinished))
		if err := os.Mkdir(dir, 0o777); !os.IsExist(err) {
			return dir, err
		}
	}
}
