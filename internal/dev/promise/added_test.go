package promise

import (
	"archive/zip"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/lab/replay"
)

// unzipped returns a directory with the files of a bulky fixture.
func unzipped(t *testing.T, name string) string {
	archive, dir := must(zip.OpenReader(added+name)), t.TempDir()
	defer archive.Close()
	if err := os.CopyFS(dir, archive); err != nil {
		t.Fatal(err)
	}
	return dir
}

// keepsValues checks that a document has every value of a stored one, except in the given fields.
func keepsValues(t *testing.T, document []byte, stored string, except ...string) {
	t.Helper()
	got := leaves(document)
	for path, value := range leaves(must(os.ReadFile(stored))) {
		if again, ok := got[path]; !slices.Contains(except, general(path)) && (!ok || again != value) {
			t.Errorf("%s is %v in %s, and now %v", path, value, stored, again)
		}
	}
}

func TestAScenarioWithTheAddedKeysStillMeansTheSame(t *testing.T) {
	holds(t, netlab(t, "", "run", added+"scenario.toml", "--json", "--no-report"), map[string]string{
		"scenario.":             "game.size=8000 param.buffer=0.05 players[1].input_delay_ticks=5 events[0].every=1s",
		"scenario.variants[0].": "input_rate=30 predict=all blend_ticks=true relevancy_radius=none snapshot_budget=none",
		"scenario.variants[1].": "relevancy_radius=800 snapshot_budget=600B",
		"scenario.variants[2].": "route=merged",
		"variants[0].":          "events[0].at_s=0.2 events[0].times=2",
	})
}

func TestStoredResultsCompareAsTheyDid(t *testing.T) {
	out := netlab(t, "", "compare", filepath.Clean(fixtures), filepath.Clean(added), "--fail-on", "rtt_ms -10%", "--json", "--no-report")
	keepsValues(t, out, added+"comparison.json", "differences[].text", "notes[]", "verdicts[].why")
	holds(t, out, map[string]string{"verdicts[1].": "variant=lockstep before=200 after=120 passed=false"})
}

func TestAPopulationsShardsMergeAndItsSessionsReadAsTheyDid(t *testing.T) {
	keepsValues(t, netlab(t, "", "merge", added+"population", "--json", "--no-report"), added+"population/population.json")
	// Three quarters of the weight is near.
	holds(t, netlab(t, "", append(smallPopulation, "--json", "--no-report")...), map[string]string{
		"":                       "sessions=3 groups[0].name=near groups[0].sessions=2",
		"points[0].variants[0].": "ok_pct=75 groups[0].ok_pct=100 groups[1].ok_pct=0 ping_limits[0].let_in_pct=75",
	})
}

var smallPopulation = []string{
	"population", "compare", added + "sessions.csv", "--variants=naive", "--duration=1s", "--by=region", "--matches=4", "--ping-limits=100ms", "--budget=rtt_ms<=100",
}

func TestAShardInBatchesMergesWholeWithoutItsTrace(t *testing.T) {
	dir := unzipped(t, "batches.zip")
	merged := leaves(netlab(t, "", "merge", dir, "--json", "--no-report"))
	for i := range 101 {
		if seed := merged[fmt.Sprintf("points[0].variants[0].matches[%d].seed", i)]; seed != float64(i+1) {
			t.Errorf("match %d has seed %v", i, seed)
		}
	}
	if table := string(netlab(t, "", "merge", dir, "--no-report")); !strings.Contains(table, "50 ms mean round trip") {
		t.Errorf("the heading lacks the trace's round trip:\n%s", table)
	}
}

func TestAPlaytestsFolderIsMeasuredAndCompared(t *testing.T) {
	dir := unzipped(t, "playtest.zip")
	logs := must(filepath.Glob(filepath.Join(dir, "logs", "*.log")))
	holds(t, netlab(t, "", append([]string{"measure", "--json", "--no-report"}, logs...)...), map[string]string{
		"scenario.":            "warmup=1s duration=3s players[0].name=p1 players[1].name=p2",
		"variants[0].metrics.": "input_delay_ms.n=18 own_error.mean=0 missing_pct=0",
	})
	holds(t, netlab(t, "", "compare", dir, dir, "--fail-on", "input_delay_ms.n +1%", "--json", "--no-report"), map[string]string{
		"verdicts[0].": "variant=game before=10 passed=true",
	})
}

func TestLogsOfSoccerAndOfTheAddedKeysOpenWithAllTheirInputs(t *testing.T) {
	for input, want := range map[string]replay.Log{
		"lunge=1 aim_x=-0.598 aim_y=0.797": {Path: added + "soccer.netlog", Game: "soccer", Variant: "reconciled", Seed: 1, Machine: "server", Ticks: 179},
		"move_x=0.902 move_y=-0.43":        {Path: added + "merged.netlog", Game: "arena", Variant: "lockstep", Seed: 1, Machine: "far", Ticks: 133},
	} {
		got := must(replay.Verify(t.Context(), want.Path, replay.Options{})).Log
		got.Hash = ""
		if got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
		if queue := string(netlab(t, "goto 60\nqueue\n", "replay", "debug", want.Path)); !strings.Contains(queue, input) {
			t.Errorf("%s lacks the input %s after tick 60:\n%s", want.Path, input, queue)
		}
	}
}
