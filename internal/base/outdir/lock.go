package outdir

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const lockName = ".netlab-lock"

// lock is one command's hold on a folder. The system ends it with the process, even after kill -9.
type lock struct {
	file *flock.Flock
	// made has the folders that were made for it, the innermost first.
	made []string
}

func lockFolder(ctx context.Context, dir string, waiting func()) (*lock, error) {
	const retry = 50 * time.Millisecond
	for {
		l := &lock{file: flock.New(filepath.Join(dir, lockName), flock.SetPermissions(0o666))}
		taken, err := l.try(dir)
		if err != nil {
			removeIfEmpty(l.made)
			return nil, withoutPath(err)
		}
		if taken {
			return l, nil
		}
		if waiting != nil {
			waiting()
			waiting = nil
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(retry):
		}
	}
}

// try reports false if another command holds the folder, or is just removing its lock or the folder.
func (l *lock) try(dir string) (taken bool, err error) {
	l.made = absentFolders(dir)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return false, err
	}
	taken, err = l.file.TryLock()
	if absent(dir) {
		return false, l.file.Unlock()
	}
	if !taken {
		return false, err
	}
	locked, _ := l.file.Stat()
	if current, _ := os.Stat(l.file.Path()); !os.SameFile(locked, current) {
		return false, l.file.Unlock()
	}
	return true, nil
}

func (l *lock) release() {
	// The file goes while it is locked, so that it cannot be the next command's. Windows removes no open file,
	// which also makes it safe to remove afterwards there.
	err := os.Remove(l.file.Path())
	_ = l.file.Unlock()
	if err != nil {
		_ = os.Remove(l.file.Path())
	}
	removeIfEmpty(l.made)
}

func absent(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// absentFolders returns those that must be made for dir to exist, the innermost first.
func absentFolders(dir string) (dirs []string) {
	for dir = filepath.Clean(dir); absent(dir) && filepath.Dir(dir) != dir; dir = filepath.Dir(dir) {
		dirs = append(dirs, dir)
	}
	return dirs
}

func removeIfEmpty(dirs []string) {
	for _, dir := range dirs {
		_ = os.Remove(dir)
	}
}
