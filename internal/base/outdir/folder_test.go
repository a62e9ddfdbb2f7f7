package outdir

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/cespare/xxhash/v2"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// report returns files that all hold one text.
func report(text string, names ...string) (files []File) {
	for _, name := range names {
		files = append(files, File{Name: name, Data: []byte(text)})
	}
	return files
}

func write(ctx context.Context, dir, command string, files []File) error {
	f, err := Claim{Dir: dir, Command: command}.Open(ctx)
	if err != nil {
		return err
	}
	defer f.Close()
	return f.Write(ctx, files)
}

func put(t *testing.T, dir, name, text string) {
	t.Helper()
	check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
}

// contents maps each path under dir to its text; a directory's is "/".
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		data := []byte("/")
		if !d.IsDir() {
			data, err = os.ReadFile(filepath.Join(dir, path))
		}
		found[path] = string(data)
		return err
	}))
	return found
}

func wantBesideTheList(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	got := contents(t, dir)
	delete(got, ListName)
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// earlier returns a folder with a report of run, and a file of the user's.
func earlier(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	check(t, write(t.Context(), dir, "run", report("old", "a", "b", "logs/c")))
	put(t, dir, "notes", "the user's")
	return dir
}

func TestTheNextReportRemovesOnlyWhatTheLastOneWrote(t *testing.T) {
	dir := earlier(t)
	put(t, dir, "copy-of-a", "old")
	put(t, dir, "b", "edited")
	put(t, dir, "empty", "")
	check(t, write(t.Context(), dir, "run", report("new", "a", "empty")))
	wantBesideTheList(t, dir, map[string]string{"a": "new", "empty": "new", "b": "edited", "copy-of-a": "old", "notes": "the user's"})
}

func TestALastingFileOutlivesReportsUntilOneHasItsName(t *testing.T) {
	dir := t.TempDir()
	check(t, write(t.Context(), dir, "run", []File{{Name: "log", Data: []byte("first"), Lasting: true}}))
	check(t, write(t.Context(), dir, "run", report("second", "a")))
	wantBesideTheList(t, dir, map[string]string{"a": "second", "log": "first"})
	check(t, write(t.Context(), dir, "run", report("third", "log")))
	wantBesideTheList(t, dir, map[string]string{"log": "third"})
}

func TestAFileOfTheUsersIsRefusedBeforeTheWorkAndAfterIt(t *testing.T) {
	for _, name := range []string{"notes", "b", "copy-of-a", "logs"} {
		dir := earlier(t)
		put(t, dir, "b", "edited")
		put(t, dir, "copy-of-a", "old")
		before := contents(t, dir)
		_, early := Claim{Dir: dir, Command: "run", Names: []string{"a", name}}.Open(t.Context())
		for _, err := range []error{early, write(t.Context(), dir, "run", report("new", "a", name))} {
			if err == nil || !strings.Contains(err.Error(), name+" is in the way") {
				t.Fatalf("got %v, want a refusal that names %s", err, name)
			}
		}
		if got := contents(t, dir); !maps.Equal(got, before) {
			t.Errorf("got %v, want %v", got, before)
		}
	}
}

func TestAnotherCommandIsRefusedWhileAnyOfTheReportIsThere(t *testing.T) {
	dir := earlier(t)
	for _, name := range []string{"a", "b", "logs/c"} {
		if err := write(t.Context(), dir, "sweep", report("new", "d")); err == nil || !strings.Contains(err.Error(), "netlab run") {
			t.Fatalf("got %v, want a refusal that names the command", err)
		}
		check(t, os.Remove(filepath.Join(dir, name)))
	}
	check(t, write(t.Context(), dir, "sweep", report("new", "d")))
}

func TestNoListReachesOutsideTheFolder(t *testing.T) {
	outside := t.TempDir()
	dir := filepath.Join(outside, "out")
	check(t, os.Mkdir(dir, 0o777))
	put(t, outside, "thesis", "mine")
	for _, link := range []string{"up", workName} {
		if err := os.Symlink("..", filepath.Join(dir, link)); err != nil {
			t.Skip(err)
		}
	}
	for _, name := range []string{"up/thesis", "../thesis", "a/../../thesis", `..\thesis`, filepath.Join(outside, "thesis"), "up", ".", ""} {
		put(t, dir, ListName, fmt.Sprintf(`{"format": 1, "command": "run", "files": [{"name": %q, "xxh64": "%016x"}]}`, name, xxhash.Sum64String("mine")))
		err := write(t.Context(), dir, "run", report("new", "a"))
		if text, _ := os.ReadFile(filepath.Join(dir, "up", "thesis")); string(text) != "mine" {
			t.Fatalf("a list with %q removed a file outside, or the link to it (%v)", name, err)
		}
		check(t, os.RemoveAll(filepath.Join(dir, "a")))
	}
}

func FuzzList(f *testing.F) {
	f.Add(`{"format": 1, "command": "run", "files": [{"name": "logs/a", "xxh64": "1", "lasting": true}]}`)
	f.Add(`{"format": 1, "files": [{"name": "a/../../b", "xxh64": "1"}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		list, _ := parseList([]byte(text))
		for _, e := range list.Files {
			if !strings.HasPrefix(filepath.ToSlash(filepath.Join("out", e.Name)), "out/") {
				t.Errorf("%q is taken", e.Name)
			}
		}
	})
}

// steps is a context that calls a function before each move of a file.
type steps struct {
	context.Context
	before func() error
}

func (s steps) Err() error { return s.before() }

func TestAnInterruptAtAnyStepLeavesTheEarlierReportAndTheNewLogs(t *testing.T) {
	files := append(report("new", "a", "more/d"), File{Name: "logs/c", From: "notes"})
	const moves = 6 // three out, and three in
	for allowed := range moves {
		dir := earlier(t)
		before := contents(t, dir)
		ctx := steps{t.Context(), func() error {
			if allowed--; allowed < 0 {
				return context.Canceled
			}
			return nil
		}}
		if err := write(ctx, dir, "run", files); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want the context's error", err)
		}
		if got := contents(t, dir); !maps.Equal(got, before) {
			t.Errorf("got %v, want %v", got, before)
		}
	}
}

func TestTheNextReportClearsUpAfterAKillAtAnyStep(t *testing.T) {
	dir := earlier(t)
	// A copy is the folder as a kill would leave it: with a lock file that nothing holds.
	var killed []string
	ctx := steps{t.Context(), func() error {
		killed = append(killed, t.TempDir())
		return os.CopyFS(killed[len(killed)-1], os.DirFS(dir))
	}}
	check(t, write(ctx, dir, "run", report("new", "a", "d", "logs/c")))
	for _, dir := range killed {
		check(t, write(t.Context(), dir, "run", report("last", "a")))
		wantBesideTheList(t, dir, map[string]string{"a": "last", "notes": "the user's"})
	}
}

func TestACommandThatWritesNothingLeavesNoFolder(t *testing.T) {
	dir := t.TempDir()
	f, err := Claim{Dir: filepath.Join(dir, "reports", "compare")}.Open(t.Context())
	check(t, err)
	f.Close()
	wantBesideTheList(t, dir, map[string]string{})
}

func TestASecondCommandWaitsAndLeavesTheFirstOnesWorkAlone(t *testing.T) {
	dir := t.TempDir()
	first, err := Claim{Dir: dir}.Open(t.Context())
	check(t, err)
	defer first.Close()
	put(t, dir, first.Work("log"), "growing")
	ctx, interrupt := context.WithCancel(t.Context())
	if _, err := (Claim{Dir: dir, Waiting: interrupt}).Open(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want it to wait", err)
	}
	check(t, first.Write(t.Context(), []File{{Name: "log", From: first.Work("log")}}))
}

func TestReportsAtOnceAllSucceedAndNeverMix(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	var writers sync.WaitGroup
	for i := range 4 {
		writers.Go(func() {
			for range 20 {
				if err := write(t.Context(), dir, "run", report(fmt.Sprint(i), "a", fmt.Sprint("logs/", i))); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	last := contents(t, dir)["a"]
	wantBesideTheList(t, dir, map[string]string{"a": last, "logs": "/", "logs/" + last: last})
}
