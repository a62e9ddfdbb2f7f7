// Package outdir puts a set of files into a directory: all of them or none.
package outdir

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

// markWindow is how many bytes from a file's start are searched for its mark.
const markWindow = 512

// PageMark is the Mark of every HTML page.
const PageMark = `name="generator" content="netlab"`

// File is one file to write.
type File struct {
	// Name is relative to the directory, and may have directories of its own.
	Name string
	Data []byte
	// From, if set, is a file on the same file system that is moved here in place of Data.
	From string
	// Stream, if set, writes the file in place of Data, which then need not fit in memory.
	Stream func(io.Writer) error
	// Mark stands within the first 512 bytes of every such file that netlab
	// writes. A file of the same name without it is the user's, and is kept.
	Mark string
}

// Write stages the files, then renames them into dir, which it makes if need
// be. If it fails or ctx ends, dir is left as it was.
func Write(ctx context.Context, dir string, files []File) error {
	var c change
	if err := c.apply(ctx, dir, files); err != nil {
		return fmt.Errorf("cannot write to %s: %w", dir, errors.Join(err, c.revert()))
	}
	return os.RemoveAll(c.tempDir)
}

// change remembers how to take back each step of a Write.
type change struct {
	tempDir string
	undo    []func() error
}

func (c *change) apply(ctx context.Context, dir string, files []File) (err error) {
	if err := c.makeDir(dir); err != nil {
		return err
	}
	// A rename cannot cross file systems, so the temporary directory is inside dir.
	c.tempDir, err = os.MkdirTemp(dir, ".netlab-")
	if err != nil {
		return err
	}
	c.undo = append(c.undo, func() error { return os.RemoveAll(c.tempDir) })
	staged := func(i int) string { return filepath.Join(c.tempDir, strconv.Itoa(i)) }
	for i, f := range files {
		if err := CheckReplaceable(filepath.Join(dir, f.Name), f.Mark); err != nil {
			return err
		}
		if f.From != "" {
			err = c.move(f.From, staged(i))
		} else {
			err = f.create(staged(i))
		}
		if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Path == staged(i) {
			failed.Path = f.Name // the temporary directory's name would only puzzle
		}
		if err != nil {
			return err
		}
	}
	for i, f := range files {
		if err := ctx.Err(); err != nil {
			return err
		}
		target := filepath.Join(dir, f.Name)
		if err := c.makeDir(filepath.Dir(target)); err != nil {
			return err
		}
		if err := c.move(target, staged(i)+".old"); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err := c.move(staged(i), target); err != nil {
			return err
		}
	}
	return nil
}

func (f File) create(path string) error {
	if f.Stream == nil {
		return os.WriteFile(path, f.Data, 0o666)
	}
	out, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(f.Stream(out), out.Close())
}

// revert stops at the first failure, because the temporary directory may then hold the only
// copy of an earlier file.
func (c *change) revert() error {
	for _, undo := range slices.Backward(c.undo) {
		if err := undo(); err != nil {
			return err
		}
	}
	return nil
}

func (c *change) move(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	c.undo = append(c.undo, func() error { return os.Rename(to, from) })
	return nil
}

func (c *change) makeDir(dir string) error {
	dir = filepath.Clean(dir)
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) && filepath.Dir(dir) != dir {
		if err := c.makeDir(filepath.Dir(dir)); err != nil {
			return err
		}
		c.undo = append(c.undo, func() error {
			_ = os.Remove(dir) // it stays if it was never made, or another run has used it since
			return nil
		})
	}
	return os.MkdirAll(dir, 0o777)
}

// CheckReplaceable refuses a path that holds anything but an empty file or netlab's own.
func CheckReplaceable(path, mark string) error {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if info.Mode().IsRegular() {
		f, err := os.Open(path)
		if errors.Is(err, fs.ErrNotExist) { // another run is replacing it
			return nil
		} else if err != nil {
			return err
		}
		defer f.Close()
		head, err := io.ReadAll(io.LimitReader(f, markWindow))
		if err != nil || len(head) == 0 || bytes.Contains(head, []byte(mark)) {
			return err
		}
	}
	return fmt.Errorf("%s is in the way, and netlab did not write it; move it or choose another directory", filepath.Base(path))
}
