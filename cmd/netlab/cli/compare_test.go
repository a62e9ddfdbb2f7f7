package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/tool/compare"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/lab/result"
)

// storedResults runs a command, and returns a file that holds its results.
func storedResults(t *testing.T, args ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "stored.json")
	save(t, path, stdoutOf(t, slices.Concat(args, []string{"--json", "--no-report"})...))
	return path
}

func TestOracleD2LuckIsAlikeAndADoubledBufferComesFirst(t *testing.T) {
	t.Parallel()
	pairs := 50
	if testing.Short() {
		pairs = 1
	}
	for _, seeds := range []string{"1", "3"} {
		judged, called := 0, 0
		for n := range pairs {
			play := func(seed int, more ...string) string {
				return storedResults(t, append([]string{"run", "--duration", "10s", "--seeds", seeds, "--seed", fmt.Sprint(100*n + seed)}, more...)...)
			}
			c, err := loadComparison([]string{play(1), play(11), play(21, "--variants", "reconciled", "--set", "interp_delay=200ms")}, nil)
			if err != nil {
				t.Fatal(err)
			}
			reseeded, doubled := c.Pairs[:len(c.Pairs)-1], c.Pairs[len(c.Pairs)-1]
			for _, p := range reseeded {
				for _, change := range p.Changes {
					if change.Judged {
						judged++
					}
					if change.Verdict != verdict.Alike {
						called++
					}
				}
			}
			worse := doubled.Moved(verdict.Worse)
			if len(worse) == 0 || worse[0].Figure != "remote_delay_ms.mean" || doubled.Blamed(worse[0])[0].Stage != "interpolation" {
				t.Errorf("pair %d on %s seeds: a doubled buffer makes these worse: %+v", n, seeds, worse)
			}
		}
		t.Logf("on %s seeds, luck made %d of %d figures better or worse", seeds, called, judged)
		if 20*called >= judged {
			t.Error("that is not under 5%")
		}
	}
}

func TestARuleOnResultsInDoubtIsNoRegression(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for name, members := range map[string]string{
		"base": `{"up_kbps":100}`, "worse": `{"up_kbps":200}`,
		"busy": `{"up_kbps":100},"doubts":["Too busy."]`, "busy-worse": `{"up_kbps":200},"doubts":["Too busy."]`,
	} {
		save(t, filepath.Join(dir, name), `{"format":1,"scenario":{"duration":"1s"},"variants":[{"name":"game","metrics":`+members+`}]}`)
	}
	for _, c := range []struct {
		results string
		status  int
		counts  string
	}{
		{"base base", exitDone, `tests="1" failures="0" errors="0"`},
		{"base worse", exitMissed, `tests="1" failures="1" errors="0"`},
		{"base busy-worse", exitFailure, `tests="1" failures="0" errors="1"`},
		{"busy base", exitFailure, `tests="1" failures="0" errors="1"`},
		{"base busy worse", exitMissed, `tests="2" failures="1" errors="1"`},
	} {
		args, file := []string{"compare", "--no-report"}, filepath.Join(dir, "junit.xml")
		for name := range strings.FieldsSeq(c.results) {
			args = append(args, filepath.Join(dir, name))
		}
		if printed := stdoutOf(t, args...); strings.Contains(printed, "Too busy.") != strings.Contains(c.results, "busy") {
			t.Errorf("%s, with no rule, prints\n%s", c.results, printed)
		}
		status, stderr := netlab(t.Context(), io.Discard, append(args, "--fail-on", "up_kbps +10%", "--junit", file)...)
		if cases, _ := os.ReadFile(file); status != c.status || !strings.Contains(string(cases), c.counts) {
			t.Errorf("%s: exited with %d, said %q and wrote %s; want %d and %s", c.results, status, stderr, cases, c.status, c.counts)
		}
	}
}

func TestCompareNoticesAPlaytestOverTCP(t *testing.T) {
	if testing.Short() {
		t.Skip("plays a real game twice")
	}
	t.Parallel()
	udp := storedResults(t, virtualWalkers(t, "playtest", "--duration", "1s", "--set", "param.buffer=0s")...)
	tcp := storedResults(t, "playtest", "--virtual", "--tcp", "--duration", "1s", "--set", "warmup=500ms", "--jitter", "0", "--loss", "0",
		"--server", "walker server tcp {port}", "--client", "walker client tcp {port} {player}")
	var c struct{ Differences []compare.Difference }
	if err := json.Unmarshal([]byte(stdoutOf(t, "compare", udp, tcp, "--json", "--no-report")), &c); err != nil {
		t.Fatal(err)
	}
	if len(c.Differences) != 1 || c.Differences[0].Kind != "transport" || c.Differences[0].Text != "udp → tcp" {
		t.Errorf("the differences are %+v", c.Differences)
	}
}

func TestAComparisonsAnswerTellsOfAllThatTurnedAndFitsATerminal(t *testing.T) {
	t.Parallel()
	args := []string{"run", "outage", "--variants", "rollback", "--budget", "remote_delay_ms.mean <= 200"}
	before := storedResults(t, args...)
	var results strings.Builder
	netlab(t.Context(), &results, append(args, "--rtt", "300ms", "--json", "--no-report")...)
	after := filepath.Join(t.TempDir(), "after.json")
	save(t, after, results.String())
	for heading, order := range map[string][]string{"- Worse: ": {before, after}, "- Better: ": {after, before}} {
		printed := stdoutOf(t, "compare", order[0], order[1], "--no-report")
		_, point, _ := strings.Cut(printed, heading)
		point, _, _ = strings.Cut(point, "\n- ")
		for _, want := range []string{"of full speed", "remote_delay_ms.mean <= 200", "uplink", `Recovery from "outage"`} {
			if !strings.Contains(strings.Join(strings.Fields(point), " "), want) {
				t.Errorf("%q lacks %q in\n%s", heading, want, printed)
			}
		}
		for line := range strings.SplitSeq(printed, "\n") {
			if len([]rune(line)) > table.Width {
				t.Errorf("%q is too wide", line)
			}
		}
	}
}

func TestResultsOfBuiltInNetcodesNameOnlyARelease(t *testing.T) {
	const commit = "v0.0.0-20260102030405-6311689abcde"
	for version, want := range map[string][2]string{
		"v1.2.3": {"v1.2.3", "v1.2.3"}, "v1.2.3-rc.1": {"v1.2.3-rc.1", "v1.2.3-rc.1"},
		commit: {"", commit}, "v1.2.3+dirty": {"", "v1.2.3+dirty"}, "(devel)": {"", ""},
	} {
		for i, model := range []string{"naive", "program"} {
			if got := versionFor(&result.Results{Variants: []result.Variant{{Model: model}}}, version); got != want[i] {
				t.Errorf("%s with %s records %q, want %q", version, model, got, want[i])
			}
		}
	}
}
