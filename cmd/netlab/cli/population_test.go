package cli

import (
	"encoding/json"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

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

func TestAPingLimitChangesWhomPeersMeet(t *testing.T) {
	// In lockstep both of two players must be near, which 49% of matches are.
	v := firstPoint(t, nearAndFar(t)("--variants", "lockstep", "--matches", "100", "--no-report")).Variants[0]
	if l := v.Limits[0]; *v.Low > 49 || *v.High < 49 || l.LetIn != 70 || *l.OK != 100 {
		t.Errorf("%g to %g%% are content, and %g%% of the %g%% let in", *v.Low, *v.High, *l.OK, l.LetIn)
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
