package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"github.com/netlab/netlab/internal/tool/population"
	"github.com/netlab/netlab/lab/result"
)

func TestCommandsThatMakeNoGameAreRefused(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]string{
		"":                               "needs your game's commands",
		"--virtual":                      "--server and --client",
		"--server s":                     "the players need --client",
		"--host h":                       "the players need --client",
		"--client c":                     "--client needs --server",
		"--server s --host h --client c": "both start the server",
		"--peer p --client c":            "--peer starts every player",
		"--peer p --server s":            "--peer starts every player",
		"--peer 'p":                      "--peer: ",
		"--peer p --wait soon":           `--wait is "soon"`,
		"--peer p --game duel":           "--game has no effect",
	} {
		status, stderr := netlab(t.Context(), io.Discard, append([]string{"playtest", "--no-report"}, strings.Fields(flags)...)...)
		if status != exitBadInput || !strings.Contains(stderr, want) {
			t.Errorf("%q exited with %d and said %q; want %q", flags, status, stderr, want)
		}
	}
}

// walkers returns a command that plays the walker game on a steady link, with a buffer that is the param of that name.
func walkers(command string, more ...string) []string {
	return append([]string{
		command, "--server", "walker server udp {port}", "--client", "walker client udp {port} {player} {param.buffer}",
		"--set", "warmup=500ms", "--jitter", "0", "--loss", "0",
	}, more...)
}

func virtualWalkers(t *testing.T, command string, more ...string) []string {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("virtual time needs Linux on amd64")
	}
	return walkers(command, append(more, "--virtual")...)
}

func decoded[T any](t *testing.T, path string) (value T) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &value)
	}
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// matching returns the names in a folder that a pattern matches.
func matching(dir, pattern string) []string {
	names, _ := fs.Glob(os.DirFS(dir), pattern)
	return names
}

func TestRealTimeMatchesPlayOneAtATimeAndKeepEachSeedsLogs(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	args := walkers("playtest", "--set", "param.buffer=0s", "--duration", "1500ms", "--rtt", "20ms", "--out", dir, "--jobs", "2")
	printed := stdoutOf(t, append(args, "--seed", "7", "--seeds", "2")...)
	v := decoded[result.Results](t, filepath.Join(dir, "results.json")).Variants[0]
	if !strings.Contains(printed, "× 2 seeds · in real time") || v.Clock != "real" || v.MeasuredSeconds != 3 || v.Matches[1].Seed != 8 {
		t.Errorf("got %v s on the clock %q, the matches %v, and\n%s", v.MeasuredSeconds, v.Clock, v.Matches, printed)
	}
	var times [2][]string // they all have as many digits
	for i, m := range v.Matches {
		logs, _ := filepath.Glob(filepath.Join(dir, "logs", fmt.Sprint("seed-", m.Seed), "*.log"))
		again := onlyVariant(t, append([]string{"measure", "--no-report"}, logs...)...)
		want, _ := again.Metrics.Get("input_delay_ms.mean")
		if got, _ := m.Metrics.Get("input_delay_ms.mean"); len(logs) != 3 || got != want || again.Players[0].Name != "p1" {
			t.Fatalf("seed %d has the input delay %v, and its logs %q give %v", m.Seed, got, logs, want)
		}
		text, _ := os.ReadFile(logs[2])
		times[i] = regexp.MustCompile(`"t": [0-9.]+`).FindAllString(string(text), -1)
	}
	if end, start := slices.Max(times[0]), slices.Min(times[1]); start < end {
		t.Errorf("the second match began at %s, before the first ended at %s", start, end)
	}
	if left := matching(dir, "unfinished-*"); left != nil {
		t.Errorf("%q is left", left)
	}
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

type sweepJSON struct {
	Points []struct {
		Set      map[string]string
		Variants []result.Variant
	}
	Best       []struct{ For, Set map[string]string }
	BestForAll []struct{ For, Set map[string]string } `json:"best_for_all"`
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
	stdoutOf(t, virtualWalkers(t, "tune", "--for-each", "link.rtt=20ms,140ms", "--vary", "param.buffer=0ms,120ms,240ms", "--duration", "3s",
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

func TestAGridRefusesWhatCannotApplyToItsGame(t *testing.T) {
	t.Parallel()
	for want, args := range map[string][]string{
		"--vary interp_delay: this has no effect":  walkers("sweep", "--vary", "interp_delay=50ms,100ms"),
		"--vary tick_rate: this has no effect":     walkers("sweep", "--vary", "tick_rate=30,60"),
		"--vary player.p1.frame_rate: this has no": walkers("sweep", "--vary", "player.p1.frame_rate=30,60"),
		"--vary route: this has no effect":         walkers("sweep", "--vary", "route=relay,direct"),
		"no command has {param.bufer}":             walkers("tune", "--vary", "param.bufer=1,2", "--minimize", "up_kbps"),
		"--netcode has no effect":                  walkers("sweep", "--vary", "link.rtt=1ms,2ms", "--netcode", "mine=walker"),
		"would undo --link":                        walkers("sweep", "--vary", "link=unity/4g,unity/5g", "--link", "unity/3g"),
		"--virtual is for a real game":             {"sweep", "--vary", "link.rtt=1ms,2ms", "--virtual"},
	} {
		status, stderr := netlab(t.Context(), io.Discard, append(args, "--no-report")...)
		if status != exitBadInput || !strings.Contains(stderr, want) {
			t.Errorf("%q exited with %d and said %q; want %q", args, status, stderr, want)
		}
	}
}

func TestVaryingWholeLinksPlaysWhatTheLinkFlagDoes(t *testing.T) {
	t.Parallel()
	flags := []string{"one-slow-player", "--variants", "naive", "--duration", "2s", "--loss", "9%", "--set", "link.jitter=3ms", "--no-report"}
	var swept sweepJSON
	if err := json.Unmarshal([]byte(stdoutOf(t, append([]string{"sweep", "--json", "--vary", "link=unity/dsl,chrome/3g"}, flags...)...)), &swept); err != nil {
		t.Fatal(err)
	}
	for i, preset := range []string{"unity/dsl", "chrome/3g"} {
		if want := onlyVariant(t, append([]string{"run", "--link", preset}, flags...)...); !reflect.DeepEqual(swept.Points[i].Variants[0], want) {
			t.Errorf("%s has the links %v, want %v", preset, swept.Points[i].Variants[0].Links, want.Links)
		}
	}
	if _, stderr := netlab(t.Context(), io.Discard, append([]string{"sweep", "--vary", "link.preset=chrome/3g"}, flags...)...); !strings.Contains(stderr, "stay on top") {
		t.Errorf("a preset under the scenario's own keys gets no warning in %q", stderr)
	}
}
