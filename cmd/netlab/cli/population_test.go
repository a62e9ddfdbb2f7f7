package cli

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/netlab/netlab/internal/tool/population"
)

// nearAndFar enters a folder where 70% of the players are at 40 ms and 30% at 200, and returns the command that plays them.
func nearAndFar(t *testing.T) func(more ...string) []string {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"s.csv": "where,rtt,weight\nnear,40,7\nfar,200,3\n", "s.toml": "duration = '4s'\nwarmup = '1s'\n"} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return func(more ...string) []string {
		return slices.Concat([]string{"population", "s.toml", "s.csv", "--json", "--by", "where", "--budget", "input_delay_ms.p95 <= 150"}, more)
	}
}

func firstPoint(t *testing.T, args []string) population.Point {
	var r population.Results
	if err := json.Unmarshal([]byte(stdoutOf(t, args...)), &r); err != nil {
		t.Fatal(err)
	}
	return r.Points[0]
}

func TestOracleU1SeventyPercentAreAcceptable(t *testing.T) {
	if testing.Short() {
		t.Skip("plays 500 matches")
	}
	command, held := nearAndFar(t), 0
	for seed := range 20 {
		v := firstPoint(t, command("--variants", "naive", "--matches", "25", "--seed", strconv.Itoa(seed), "--no-report")).Variants[0]
		if *v.Low <= 70 && 70 <= *v.High {
			held++
		}
		if *v.Groups[0].OK != 100 || *v.Groups[1].OK != 0 {
			t.Errorf("seed %d: %g%% of the near and %g%% of the far are content", seed, *v.Groups[0].OK, *v.Groups[1].OK)
		}
	}
	if held < 19 {
		t.Errorf("%d of 20 intervals hold 70%%", held)
	}
}

func TestPlayersOfASlowGameAreNotContent(t *testing.T) {
	// Rollback covers the way between near players, but not that between two far ones.
	v := firstPoint(t, nearAndFar(t)("--variants", "rollback", "--ping-limits", "50ms", "--matches", "20", "--no-report")).Variants[0]
	content := int(math.Round(*v.OK / 100 * float64(v.Players)))
	if v.Flawed == 0 || content == 0 || content+v.Flawed+v.Budgets[0].Missed != v.Players {
		t.Errorf("of %d players, %d are content, %d have a flaw and %d miss the budget", v.Players, content, v.Flawed, v.Budgets[0].Missed)
	}
}

func TestOracleD1ASlowGameDoesNotWinAPopulation(t *testing.T) {
	out := stdoutOf(t, nearAndFar(t)("--variants", "rollback,reconciled", "--matches", "30", "--duration", "2s", "--json=false", "--no-report")...)
	if !strings.Contains(out, "- With reconciled, 100.0%") {
		t.Errorf("reconciled does not win:\n%s", out)
	}
}

func TestAPingLimitChangesWhomPeersMeet(t *testing.T) {
	// In lockstep both of two players must be near, which 49% of matches are.
	v := firstPoint(t, nearAndFar(t)("--variants", "lockstep", "--matches", "100", "--no-report")).Variants[0]
	if l := v.Limits[0]; *v.Low > 49 || *v.High < 49 || l.LetIn != 70 || *l.OK != 100 {
		t.Errorf("%g to %g%% are content, and %g%% of the %g%% let in", *v.Low, *v.High, *l.OK, l.LetIn)
	}
	l, worth := v.LimitWorthSetting()
	if !worth || l.Millis != 40 || *l.Served != 70 || *l.Groups[0].Served != 100 || l.Groups[1].LetIn != 0 {
		t.Errorf("want 40 ms, which serves the near 70%% and shuts out the far, and got %+v", l)
	}
}

func TestAPopulationOpensWithItsAnswerAlsoWhenMerged(t *testing.T) {
	command := nearAndFar(t)("--variants", "lockstep", "--matches", "100", "--duration", "2s", "--json=false")
	terminal := stdoutOf(t, append(command, "--out", "whole")...)
	for line := range strings.Lines(terminal) {
		if utf8.RuneCountInString(strings.TrimSuffix(line, "\n")) > 100 {
			t.Errorf("too wide: %s", line)
		}
	}
	if !regexp.MustCompile(`(?m)^lockstep +none +100\.0 `).MatchString(terminal) {
		t.Errorf("no row is for no limit:\n%s", terminal)
	}
	netlab(t.Context(), io.Discard, append(command, "--shard", "1/1", "--out", "parts")...)
	stdoutOf(t, "merge", "parts", "--out", "merged")
	for name, text := range map[string]string{
		"the terminal": terminal, "summary.md": textOf(t, "whole/summary.md"), "the page": textOf(t, "whole/report.html"),
	} {
		for _, want := range []string{"worst off is far, at 0.0%", "40 ms is worth setting", "serves 70.0%", "30.0% of players: all of far", "more of near"} {
			if !strings.Contains(strings.Join(strings.Fields(text), " "), want) {
				t.Errorf("%s lacks %q", name, want)
			}
		}
	}
	if merged := textOf(t, "merged/summary.md"); merged != textOf(t, "whole/summary.md") {
		t.Errorf("the merged summary differs:\n%s", merged)
	}
}

func textOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// A test cannot make the machine busy at will, so this one writes the doubt into a shard.
func TestSharesInDoubtAreReportedAndExitWithThree(t *testing.T) {
	netlab(t.Context(), io.Discard, nearAndFar(t)("--variants", "naive", "--matches", "2", "--shard", "1/1", "--out", "parts")...)
	const path = "parts/shard-1-of-1.journal"
	var journal []byte
	for line := range strings.Lines(textOf(t, path)) {
		if _, entry, _ := strings.Cut(strings.TrimSpace(line), " "); strings.Contains(entry, `"Result":{`) {
			entry = strings.Replace(entry, `"Result":{`, `"Result":{"Doubted":1,"Doubt":"The machine was too busy.",`, 1)
			line = fmt.Sprintf("%08x %s\n", crc32.ChecksumIEEE([]byte(entry)), entry)
		}
		journal = append(journal, line...)
	}
	if err := os.WriteFile(path, journal, 0o600); err != nil {
		t.Fatal(err)
	}
	status, said := netlab(t.Context(), io.Discard, "merge", "parts", "--out", "merged")
	if summary := textOf(t, "merged/summary.md"); status != 3 || !strings.Contains(summary, "too busy") {
		t.Errorf("exited with %d, said %q, and wrote:\n%s", status, said, summary)
	}
}

func TestAPopulationIsTheSameInShardsAndAtAnyJobs(t *testing.T) {
	command := nearAndFar(t)
	small := func(more ...string) []string {
		return command(append(more, "--variants", "naive", "--matches", "10", "--vary", "tick_rate=30,60")...)
	}
	whole := stdoutOf(t, small("--jobs", "1", "--no-report")...)
	netlab(t.Context(), io.Discard, small("--shard", "1/2", "--out", "parts")...)
	netlab(t.Context(), io.Discard, small("--shard", "2/2", "--out", "parts")...)
	if merged := stdoutOf(t, "merge", "parts", "--json", "--no-report"); merged != whole {
		t.Errorf("the shards give %s, and the whole %s", merged, whole)
	}
	resumes := func() bool {
		_, said := netlab(t.Context(), io.Discard, small("--shard", "1/2", "--out", "parts")...)
		return strings.Contains(said, "resuming")
	}
	if !resumes() {
		t.Error("the same command starts afresh")
	}
	if err := os.WriteFile("s.csv", []byte("where,rtt,weight\nnear,40,7\nfar,201,3\n"), 0o600); err != nil || resumes() {
		t.Errorf("a changed file resumes (%v)", err)
	}
	if status, said := netlab(t.Context(), io.Discard, "merge", "parts", "--no-report"); status != 2 || !strings.Contains(said, "sessions files") {
		t.Errorf("shards of two files merge with %d: %s", status, said)
	}
}

func TestAPopulationNeedsABudget(t *testing.T) {
	nearAndFar(t)
	if status, said := netlab(t.Context(), io.Discard, "population", "s.toml", "s.csv"); status != 2 || !strings.Contains(said, "needs a budget") {
		t.Errorf("got %d: %s", status, said)
	}
}
