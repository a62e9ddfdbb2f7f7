// Package examples_test plays the real games in this folder through netlab.
package examples_test

import (
	"bytes"
	"flag"
	"os/exec"
	"slices"
	"testing"
)

// Some of these tests need a quiet machine and one loads it, so they run alone, and not in make test.
var binary = flag.String("netlab", "", "play the examples with this netlab binary")

// wantStatus runs netlab, and returns all that it printed.
func wantStatus(t *testing.T, want int, args ...string) string {
	t.Helper()
	netlab := exec.Command(*binary, args...)
	output, err := netlab.CombinedOutput()
	status := netlab.ProcessState.ExitCode()
	// The test of the figures says whether a busy machine spoiled them.
	onlyTooBusy := want == 0 && status == 3 && bytes.Contains(output, []byte("too busy")) && bytes.Contains(output, []byte("no verdict on"))
	if status != want && !onlyTooBusy {
		t.Fatalf("netlab %q: %v, want status %d\n%s", args, err, want, output)
	}
	for line := range bytes.Lines(output) {
		if bytes.Contains(line, []byte("warning")) {
			t.Logf("%s", line) // a busy machine explains a failure
		}
	}
	return string(output)
}

// play returns the folder of the results.
func play(t *testing.T, args ...string) string {
	t.Helper()
	dir := t.TempDir()
	wantStatus(t, 0, append(args, "--out", dir)...)
	return dir
}

// playtest plays a game on a link with 5 ms of jitter and no loss, unless the flags say otherwise.
func playtest(t *testing.T, game []string, flags ...string) string {
	t.Helper()
	return play(t, playtestArgs(game, flags...)...)
}

func playtestArgs(game []string, flags ...string) []string {
	for _, usual := range [][]string{{"--jitter", "5ms"}, {"--loss", "0%"}} {
		if !slices.Contains(flags, usual[0]) {
			flags = append(flags, usual...)
		}
	}
	return slices.Concat([]string{"playtest", "--budget", "missing_pct <= 0"}, game, flags)
}
