//go:build unix

package cli

import (
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// startRecording returns once a run in dir has begun a log.
func startRecording(t *testing.T, dir string, command ...string) *exec.Cmd {
	t.Helper()
	// A child inherits an ignored signal, as when these tests run under nohup, but not a handled one.
	handled := make(chan os.Signal, 1)
	signal.Notify(handled, syscall.SIGHUP)
	defer signal.Stop(handled)
	run := exec.CommandContext(t.Context(), command[0], append(command[1:], "--record", "--variants=naive", "--out", dir)...)
	if err := run.Start(); err != nil {
		t.Fatal(err)
	}
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(2 * time.Millisecond) {
		if logs, _ := filepath.Glob(filepath.Join(dir, ".*", "*", "*"+replayLogs.extension)); len(logs) > 0 {
			return run
		}
	}
	t.Fatal("no log was begun")
	return nil
}

func TestEachSignalEndsARecordingAndLeavesNoLog(t *testing.T) {
	for _, sent := range [][]os.Signal{{os.Interrupt}, {syscall.SIGTERM}, {syscall.SIGHUP}, {syscall.SIGHUP, syscall.SIGHUP}} {
		dir := t.TempDir()
		run := startRecording(t, dir, "netlab", "run", "--duration=24h")
		for _, s := range sent {
			_ = run.Process.Signal(s) // it may have ended by the second
			time.Sleep(time.Millisecond)
		}
		err := run.Wait()
		if left, _ := os.ReadDir(dir); run.ProcessState.ExitCode() != exitInterrupted || len(left) > 0 {
			t.Errorf("%v: ended with %v, and left %v", sent, err, left)
		}
	}
}

func TestARunUnderNohupOutlivesItsTerminal(t *testing.T) {
	needProgram(t, "nohup")
	run := startRecording(t, t.TempDir(), "nohup", "netlab", "run", "--duration=1m")
	if err := run.Process.Signal(syscall.SIGHUP); err != nil {
		t.Fatal(err)
	}
	if err := run.Wait(); err != nil {
		t.Error(err)
	}
}

func TestTheNextCommandClearsWhatAKilledOneLeftAndKeepsAPlaytestsLogs(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	killed := exec.CommandContext(t.Context(), "netlab", "playtest", "--server", "walker says 'my last words'", "--client", "walker dies", "--out", dir)
	if err := killed.Start(); err != nil {
		t.Fatal(err)
	}
	logged := func() bool {
		text, _ := os.ReadFile(filepath.Join(dir, "unfinished-1", "server.log"))
		return strings.Contains(string(text), "my last words")
	}
	for start := time.Now(); !logged() && time.Since(start) < 15*time.Second; {
		time.Sleep(2 * time.Millisecond)
	}
	_ = killed.Process.Kill()
	_ = killed.Wait()
	_, stderr := netlab(t.Context(), io.Discard, "playtest", "--server", "walker dies", "--client", "walker dies", "--out", dir)
	if hidden, _ := filepath.Glob(filepath.Join(dir, ".*")); len(hidden) > 0 || !logged() || !strings.Contains(stderr, "was killed") {
		t.Errorf("%v are left; the log is kept: %v; it said %q", hidden, logged(), stderr)
	}
}
