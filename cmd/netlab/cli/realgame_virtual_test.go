package cli

import (
	"errors"
	"html"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"github.com/netlab/netlab/internal/tool/population"
)

func virtualWalkers(t *testing.T, command string, more ...string) []string {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("virtual time needs Linux on amd64")
	}
	return walkers(command, append(more, "--virtual")...)
}

func TestOneSeedsLogsReplaceThoseOfSeveralAndAFailureReplacesNone(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	args := virtualWalkers(t, "playtest", "--duration", "1s", "--out", dir)
	play := func(wantStatus int, more ...string) string {
		status, stderr := netlab(t.Context(), io.Discard, slices.Concat(args, more)...)
		if status != wantStatus {
			t.Fatalf("%q exited with %d: %s", more, status, stderr)
		}
		return stderr
	}
	play(exitDone, "--set", "param.buffer=0s", "--seeds", "2")
	stderr := play(exitBadInput, "--set", "param.buffer=crash", "--seeds", "2")
	if !strings.Contains(stderr, "with seed 1: ") || matching(dir, "unfinished-1/seed-1/server.log") == nil || len(matching(dir, "logs/seed-?/*")) != 6 {
		t.Errorf("a failure left %q, and said %q", matching(dir, "*/*/*"), stderr)
	}
	play(exitDone, "--set", "param.buffer=0s")
	if got := matching(dir, "logs/*"); !slices.Equal(got, []string{"logs/p1.log", "logs/p2.log", "logs/server.log"}) {
		t.Errorf("one seed left %q", got)
	}
}

func TestASweepOfARealGameVariesItsParamsAndLinksAndItsShardsMerge(t *testing.T) {
	t.Parallel()
	parts, whole := t.TempDir(), t.TempDir()
	args := virtualWalkers(t, "sweep", "--vary", "link=unity/fiber,unity/satellite", "--vary", "param.buffer=0ms,100ms",
		"--duration", "2s", "--budget", "input_delay_ms.mean <= 180", "--out", parts)
	stdoutOf(t, append(args, "--shard", "1/2")...)
	stdoutOf(t, append(args, "--shard", "2/2")...)
	printed := stdoutOf(t, "merge", parts, "--out", whole)
	// A press waits for the round trip and the buffer, and then for the next of the walker's frames of 13 ms.
	for i, least := range []float64{20, 120, 200, 300} {
		point := decoded[sweepJSON](t, filepath.Join(whole, "sweep.json")).Points[i]
		if got, _ := point.Variants[0].Metrics.Get("input_delay_ms.mean"); got < least || got > least+14 || point.Variants[0].Clock != "virtual" {
			t.Errorf("at %v the input delay is %v, want %v and up to a frame", point.Set, got, least)
		}
	}
	if !regexp.MustCompile(`(?s)in virtual time.*\ngame +100ms +input_delay_ms.mean <= 180 +met 1.*MISSED 3`).MatchString(printed) {
		t.Errorf("the merge lacks the clock or the grid:\n%s", printed)
	}
	if left := matching(parts, "*"); !slices.Equal(left, []string{"shard-1-of-2.journal", "shard-2-of-2.journal"}) {
		t.Errorf("the shards left %q", left)
	}
	if journal, _ := os.ReadFile(filepath.Join(parts, "shard-1-of-2.journal")); strings.Contains(string(journal), "walker") {
		t.Error("a journal holds a command")
	}
}

func TestAFailedMatchOfASweepKeepsItsLogsAndTheOtherPointsAreResumed(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	args := virtualWalkers(t, "sweep", "--vary", "param.buffer=0ms,crash", "--duration", "1s", "--out", dir)
	status, stderr := netlab(t.Context(), io.Discard, args...)
	kept := matching(dir, "unfinished-*")
	if status != exitBadInput || len(kept) != 1 || matching(dir, "*/packets") != nil {
		t.Fatalf("exited with %d, kept %q, and said %q", status, matching(dir, "*/*"), stderr)
	}
	for _, want := range []string{"playing 2 matches, or 3 s", "at param.buffer=crash", "no such buffer", filepath.Join(dir, kept[0]), "--resume"} {
		if !strings.Contains(stderr, want) {
			t.Errorf("%q lacks %q", stderr, want)
		}
	}
	if _, stderr := netlab(t.Context(), io.Discard, append(args, "--resume")...); !strings.Contains(stderr, "resuming with 1 finished") {
		t.Errorf("--resume said %q", stderr)
	}
}

func TestTuneFindsARealGamesBufferAndItsCommandPlaysTheWinner(t *testing.T) {
	if testing.Short() {
		t.Skip("plays fifteen matches of a real game")
	}
	t.Parallel()
	dir := t.TempDir()
	// The delay is the round trip and the buffer, and up to 13 ms more.
	stdoutOf(t, virtualWalkers(t, "tune", "--for-each", "link.rtt=20ms,140ms", "--vary", "param.buffer=0ms,120ms,240ms", "--duration", "2s",
		"--seed", "5", "--seeds", "1",
		"--budget", "input_delay_ms.mean >= 90", "--minimize", "input_delay_ms.mean", "--out", dir)...)
	found := decoded[sweepJSON](t, filepath.Join(dir, "sweep.json"))
	var got []string
	for _, winner := range append(found.Best, found.BestForAll...) {
		got = append(got, winner.Set["param.buffer"])
	}
	if want := []string{"120ms", "0ms", "120ms", "120ms"}; !slices.Equal(got, want) {
		t.Fatalf("the buffers for each link and for both are %q, want %q", got, want)
	}

	page, _ := os.ReadFile(filepath.Join(dir, "report.html"))
	toml := html.UnescapeString(regexp.MustCompile(`(?s)TOML for .*?<pre>(.*?)</pre>`).FindStringSubmatch(string(page))[1])
	file := filepath.Join(dir, "winner.toml")
	flags, err := shellquote.Split(regexp.MustCompile(`# netlab playtest FILE (.*)`).FindStringSubmatch(toml)[1])
	if err := errors.Join(err, os.WriteFile(file, []byte(toml), 0o666)); err != nil {
		t.Fatal(err)
	}
	again := onlyVariant(t, append([]string{"playtest", file, "--no-report"}, flags...)...)
	if got, _ := again.Metrics.Get("input_delay_ms.mean"); got < 140 || got > 154 || again.Clock != "virtual" {
		t.Errorf("the winner's command gives an input delay of %v on the clock %q, want 140 and up to a frame", got, again.Clock)
	}
}

func TestAPopulationOfARealGameSeatsEachPlayerOnASession(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	sessions := filepath.Join(dir, "sessions.csv")
	if err := os.WriteFile(sessions, []byte("region,rtt_ms\nnear,20\nfar,200\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	args := virtualWalkers(t, "population", "compare", sessions, "--players", "2", "--set", "param.buffer=0s", "--duration", "2s",
		"--budget", "input_delay_ms.mean <= 100", "--matches", "2", "--ping-limits", "50ms", "--out", dir)
	status, stderr := netlab(t.Context(), io.Discard, args...)
	if status != exitDone || !strings.Contains(stderr, "playing 4 matches, or 10 s of the game") {
		t.Fatalf("exited with %d, and said %q", status, stderr)
	}
	r := decoded[population.Results](t, filepath.Join(dir, "population.json"))
	if v := r.Points[0].Variants[0]; *v.OK != 50 || *v.Limits[0].OK != 100 || r.Clock != "virtual" {
		t.Errorf("%v%% are content, and %v%% under the limit, on the clock %q; want 50 and 100", *v.OK, *v.Limits[0].OK, r.Clock)
	}
}
