package cli

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/netlab/netlab/internal/engine/quic"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/arena"
)

func TestMain(m *testing.M) {
	// A test that runs a command in this process starts this binary for each QUIC match. mylab serves its own, with its games.
	if !strings.HasPrefix(filepath.Base(os.Args[0]), "mylab") {
		quic.ServeChild()
	}
	testscript.Main(m, map[string]func(){
		"netlab":  func() { Main() },
		"relay":   relayGame,
		"walker":  walkerGame,
		"circler": circlerGame,
		"mylab-soccer": func() {
			own := arena.Definition()
			own.Name = "soccer"
			Main(own)
		},
		// mylab is a user's own program.
		"mylab": func() {
			tag, crash := arena.Definition(), arena.Definition()
			tag.Name, tag.Summary = "tag", "a game of one's own"
			crash.Name, crash.New = "crash", func(s game.Setup) game.Game { return crashing{tag.New(s)} }
			Main(tag, crash)
		},
	})
}

type crashing struct{ game.Game }

func (crashing) Step(*game.State, *game.Turn) { panic("a bug in the game") }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits":     exits,
			"refused":   refused,
			"playtests": playtests,
			"pad":       pad,
		},
	})
}

// exits STATUS PROGRAM ARGS... runs a program that must fail with that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

// refused MESSAGE ARGS... runs netlab, which must exit with 2, say why, print no result and write nothing.
func refused(ts *testscript.TestScript, _ bool, args []string) {
	files := func() (names []string) {
		entries, err := os.ReadDir(ts.MkAbs("."))
		ts.Check(err)
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		return names
	}
	before := files()
	exits(ts, false, append([]string{"2", "netlab"}, args[1:]...))
	if ts.ReadFile("stdout") != "" || !slices.Equal(files(), before) {
		ts.Fatalf("bad input left a result, or made %v into %v", before, files())
	}
	if !regexp.MustCompile(args[0]).MatchString(ts.ReadFile("stderr")) {
		ts.Fatalf("the message does not match %s", args[0])
	}
}

// pad FILE BYTES writes a scenario of that size which is one comment.
func pad(ts *testscript.TestScript, _ bool, args []string) {
	size, err := strconv.Atoi(args[1])
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), bytes.Repeat([]byte("#"), size), 0o644))
}

// netlab runs the command in this process.
func netlab(ctx context.Context, stdout io.Writer, args ...string) (status int, stderr string) {
	var messages strings.Builder
	root := newRoot(nil)
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(&messages)
	status = execute(ctx, root)
	return status, messages.String()
}

// onlyTooBusy reports whether a playtest went well, but for the machine that the tests share.
func onlyTooBusy(status int, stderr string) bool {
	return status == exitFailure && strings.Contains(stderr, "too busy") && strings.HasSuffix(stderr, "figures are in doubt\n")
}

// playtests ARGS... runs a playtest in real time, which must succeed unless the machine is too busy.
func playtests(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec("netlab", append([]string{"playtest"}, args...)...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || !onlyTooBusy(exit.ExitCode(), ts.ReadFile("stderr")) {
		ts.Check(err)
	}
}

func stdoutOf(t *testing.T, args ...string) string {
	t.Helper()
	var stdout strings.Builder
	if status, stderr := netlab(t.Context(), &stdout, args...); status != 0 && !onlyTooBusy(status, stderr) {
		t.Fatalf("%q exited with %d: %s", args, status, stderr)
	}
	return stdout.String()
}

func TestWhatShowPrintsRunsAsTheScenarioItShows(t *testing.T) {
	if testing.Short() {
		t.Skip("plays every built-in scenario twice")
	}
	cases := [][]string{
		{"one-slow-player", "--rtt=80ms", "--loss=3%", "--variants=reconciled,lockstep", "--set=snapshot_rate=30"},
		{"compare", "--link=unity/4g", "--players=2", "--tick-rate=30", "--set=link.up.loss=5%", "--set=game.speed=300"},
		{"lan", "--set=title=a \"quoted\"\\ # title", "--set=script=wait 1s; move right 1s"},
	}
	for _, builtIn := range builtInScenarios() {
		args := []string{builtIn.Name, "--set=warmup=200ms", "--duration=1s"}
		if builtIn.Name == "outage" { // its event comes later
			args = args[:1]
		}
		cases = append(cases, args)
	}
	for _, args := range cases {
		t.Run(strings.Join(args, " "), func(t *testing.T) {
			file := filepath.Join(t.TempDir(), args[0]+".toml")
			if err := os.WriteFile(file, []byte(stdoutOf(t, append([]string{"show"}, args...)...)), 0o644); err != nil {
				t.Fatal(err)
			}
			run := []string{"run", "--json", "--no-report"}
			if stdoutOf(t, append(run, file)...) != stdoutOf(t, append(run, args...)...) {
				t.Error("the results differ")
			}
		})
	}
}

func TestEveryFlagChangesTheResults(t *testing.T) {
	values := map[string]string{
		"link": "unity/4g", "rtt": "70ms", "delay": "70ms", "jitter": "1ms", "loss": "20%", "players": "3",
		"duration": "3s", "seed": "9", "seeds": "2", "tick-rate": "30", "variants": "naive", "set": "game.speed=100",
	}
	file := filepath.Join(t.TempDir(), "short.toml")
	if err := os.WriteFile(file, []byte("duration = '2s'\nplayers = 2\nlink.rtt = '40ms'"), 0o644); err != nil {
		t.Fatal(err)
	}
	figures := func(flags ...string) string {
		_, variants, _ := strings.Cut(stdoutOf(t, append([]string{"run", file, "--json", "--no-report"}, flags...)...), `"metrics"`)
		return variants
	}
	plain := figures()
	for flag, value := range values {
		if figures("--"+flag, value) == plain {
			t.Errorf("--%s %s changed no figure", flag, value)
		}
	}
}

func TestAnInterruptedRunExitsWith130AndWritesNothing(t *testing.T) {
	dir := t.TempDir()
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	var stdout strings.Builder
	status, stderr := netlab(ctx, &stdout, "run", "--duration=24h", "--out", filepath.Join(dir, "report"))
	if left, _ := os.ReadDir(dir); status != 130 || stdout.Len() > 0 || len(left) > 0 {
		t.Errorf("status %d, printed %q and %q, left %v", status, &stdout, stderr, left)
	}
}

func TestOutputThatCannotBeWrittenExitsWith3(t *testing.T) {
	_, closed := io.Pipe()
	closed.Close()
	for _, args := range [][]string{{"list"}, {"show"}, {"run", "--duration=1s", "--no-report"}, {"run", "--duration=1s", "--no-report", "--json"}} {
		if status, stderr := netlab(t.Context(), closed, args...); status != 3 {
			t.Errorf("%q exited with %d: %s", args, status, stderr)
		}
	}
}

func TestAVersionFromTheLinkerWins(t *testing.T) {
	version = "v1.2.3"
	defer func() { version = "" }()
	if got := stdoutOf(t, "--version"); got != "netlab v1.2.3\n" {
		t.Errorf("got %q", got)
	}
}
