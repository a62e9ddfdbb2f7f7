package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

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

type sweepJSON struct {
	Points []struct {
		Set      map[string]string
		Variants []result.Variant
	}
	Best       []struct{ For, Set map[string]string }
	BestForAll []struct{ For, Set map[string]string } `json:"best_for_all"`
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
