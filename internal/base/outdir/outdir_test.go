package outdir

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
)

func marked(name, text string) File {
	return File{Name: name, Data: []byte("ours " + text), Mark: "ours"}
}

// contents maps each path under dir to its text; a directory's is "/".
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		data := []byte("/")
		if !d.IsDir() {
			data, err = os.ReadFile(filepath.Join(dir, path))
		}
		found[path] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// earlier returns a directory with a report and two files of the user's.
func earlier(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{"a": {Data: []byte("ours old")}, "empty": {}, "notes": {Data: []byte("the user's")}}); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestSecondWriteReplacesOnlyItsOwnFiles(t *testing.T) {
	dir := earlier(t)
	if err := Write(t.Context(), dir, []File{marked("a", "new"), marked("empty", "new"), marked("logs/b", "new")}); err != nil {
		t.Fatal(err)
	}
	want := map[string]string{"a": "ours new", "empty": "ours new", "logs": "/", "logs/b": "ours new", "notes": "the user's"}
	if got := contents(t, dir); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestUsersFileOfTheSameNameIsRefused(t *testing.T) {
	dir := earlier(t)
	before := contents(t, dir)
	err := Write(t.Context(), dir, []File{marked("a", "new"), marked("notes", "new")})
	if err == nil || !strings.Contains(err.Error(), "notes is in the way") {
		t.Errorf("got %v, want a refusal that names the file", err)
	}
	if got := contents(t, dir); !maps.Equal(got, before) {
		t.Errorf("got %v, want %v", got, before)
	}
}

func TestDirectoryInAFilesPlaceIsRefused(t *testing.T) {
	dir := t.TempDir()
	if err := Write(t.Context(), dir, []File{marked("a/b", "old")}); err != nil {
		t.Fatal(err)
	}
	if err := Write(t.Context(), dir, []File{marked("a", "new")}); err == nil || contents(t, dir)["a/b"] != "ours old" {
		t.Errorf("got %v and %v, want a refusal and the directory kept", err, contents(t, dir))
	}
}

// fuse is a context that ends after it has been asked a number of times.
type fuse struct {
	context.Context
	left int
}

func (f *fuse) Err() error {
	if f.left--; f.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestInterruptBetweenRenamesLeavesTheEarlierFiles(t *testing.T) {
	files := []File{marked("a", "new"), marked("logs/b", "new"), marked("c", "new")}
	for renamed := range files {
		dir := earlier(t)
		before := contents(t, dir)
		if err := Write(&fuse{t.Context(), renamed}, dir, files); !errors.Is(err, context.Canceled) {
			t.Errorf("after %d renames: got %v, want the context's error", renamed, err)
		}
		if got := contents(t, dir); !maps.Equal(got, before) {
			t.Errorf("after %d renames: got %v, want %v", renamed, got, before)
		}
	}
}

func TestFailedFirstWriteLeavesNoDirectory(t *testing.T) {
	dir := t.TempDir()
	err := Write(&fuse{t.Context(), 0}, filepath.Join(dir, "reports", "compare"), []File{marked("a", "new")})
	if got := contents(t, dir); err == nil || len(got) > 0 {
		t.Errorf("got %v and %v, want an error and nothing", err, got)
	}
}

func TestEqualWritesAtOnceAllSucceed(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	var writers sync.WaitGroup
	for range 8 {
		writers.Go(func() {
			for range 50 {
				if err := Write(t.Context(), dir, []File{marked("a", "new"), marked("logs/b", "new")}); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	if got, want := contents(t, dir), map[string]string{"a": "ours new", "logs": "/", "logs/b": "ours new"}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
