// Package outdir decides what a command may write, replace and remove in its output folder.
//
// A report lists its files, each with a hash. The next report replaces or removes a file only if the list has both its
// name and its content. Every other file is the user's.
package outdir

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// workName is the folder in which files wait for their place. It is inside the output folder, since a rename cannot
// cross file systems.
const workName = ".netlab-work"

// Claim is a command's request for a folder.
type Claim struct {
	Dir, Command string
	// Names has the files that the report may have, as far as they are known before the work.
	Names []string
	// Unlisted, if set, says what netlab wrote in a folder that has no list. The hashes are left out.
	Unlisted func(fs.FS) List
	// Waiting, if set, is called once if another command holds the folder.
	Waiting func()
}

// Folder is an output folder, which one command holds from before its work until its report is written.
// Call Write at most once, and Close in any case.
type Folder struct {
	Claim
	// Abandoned is whether the last command to hold the folder was killed.
	Abandoned bool
	// Spent, if set, names a file that the report makes needless, such as a journal. It goes once the report is written.
	Spent string

	lock *lock
	// root keeps every name inside the folder, whatever a list says and wherever a link leads.
	root    *os.Root
	earlier List
	// listed has the entries of `earlier`, for looking up.
	listed map[Entry]bool
	// stranded is whether the work folder has the only copy of an earlier file.
	stranded bool
	closing  sync.Once
}

// Open makes the folder if need be, waits until no other command holds it, and clears what a killed one left.
// It refuses a folder that holds another command's report, or a file of the user's under one of the Names.
func (c Claim) Open(ctx context.Context) (*Folder, error) {
	held, err := lockFolder(ctx, c.Dir, c.Waiting)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(c.Dir)
	if err != nil {
		held.release()
		return nil, err
	}
	f := &Folder{Claim: c, lock: held, root: root}
	if err := f.prepare(); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

func (f *Folder) prepare() (err error) {
	f.Abandoned = f.has(workName)
	if err := errors.Join(f.root.RemoveAll(workName), f.root.Mkdir(workName, 0o777)); err != nil {
		return err
	}
	f.earlier, err = f.readList()
	if err != nil {
		return err
	}
	f.listed = map[Entry]bool{}
	for _, e := range f.earlier.Files {
		if f.earlier.Command != f.Command && !e.Lasting && f.has(e.Name) {
			return fmt.Errorf("it holds the report of netlab %.20s; give %s a folder of its own with --out, or move that report away", f.earlier.Command, f.Command)
		}
		f.listed[e.key()] = true
	}
	for _, name := range f.Names {
		if err := f.Check(name); err != nil {
			return err
		}
	}
	return nil
}

func (f *Folder) has(name string) bool {
	_, err := f.root.Lstat(name)
	return err == nil
}

// Check returns an error if writing a file of this name would destroy one of the user's. Calls may overlap.
func (f *Folder) Check(name string) error {
	info, err := f.root.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return fmt.Errorf("%s: %w", name, withoutPath(err))
	case info.Mode().IsRegular() && info.Size() == 0: // as the shell makes it for `> results.json`
		return nil
	case f.listed[Entry{Name: name, Hash: f.hash(name)}.key()]:
		return nil
	}
	return inTheWay(name)
}

func inTheWay(name string) error {
	return fmt.Errorf("%s is in the way: netlab did not write it, or it has been changed since; move it, or choose another folder with --out", name)
}

// Work returns the name of a place for a file that is still being made. What is left there goes with Close.
func (f *Folder) Work(file string) string { return workName + "/" + file }

// Path returns the path of one of the folder's names.
func (f *Folder) Path(name string) string { return filepath.Join(f.Dir, name) }

// Close lets the next command have the folder. If Open made the folder and it is still empty, it goes.
// Close does nothing the second time, or on nil.
func (f *Folder) Close() {
	if f == nil {
		return
	}
	f.closing.Do(func() {
		if !f.stranded {
			_ = f.root.RemoveAll(workName) // the next command tries again
		}
		f.root.Close()
		f.lock.release()
	})
}

// withoutPath drops a path that the user never gave, and that would only puzzle.
func withoutPath(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}
