package outdir

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Single is a file that belongs to no report, and so to no list. It is known by a mark near its start.
type Single struct{ Path, Mark string }

// Check refuses a path that holds anything but an empty file, or one with the mark.
func (s Single) Check() error {
	info, err := os.Lstat(s.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return withoutPath(err)
	}
	dir, name := filepath.Dir(s.Path), filepath.Base(s.Path)
	if info.Mode().IsRegular() && (info.Size() == 0 || HasMark(os.DirFS(dir), name, s.Mark)) {
		return nil
	}
	return inTheWay(name)
}

// HasMark reports whether a file has a text within its first 512 bytes.
func HasMark(dir fs.FS, name, mark string) bool {
	file, err := dir.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 512))
	return bytes.Contains(head, []byte(mark))
}

// Write replaces the file in one step, and makes its folder if need be. If it fails, an earlier file stays whole.
func (s Single) Write(data []byte) (err error) {
	dir := filepath.Dir(s.Path)
	made := absentFolders(dir)
	staged := filepath.Join(dir, ".netlab-"+rand.Text())
	defer func() {
		if err != nil {
			_ = os.Remove(staged)
			removeIfEmpty(made)
			err = fmt.Errorf("cannot write %s: %w", s.Path, withoutPath(err))
		}
	}()
	if err := cmp.Or(s.Check(), os.MkdirAll(dir, 0o777)); err != nil {
		return err
	}
	if err := os.WriteFile(staged, data, 0o666); err != nil {
		return err
	}
	return os.Rename(staged, s.Path)
}
