package promise

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/replay"
)

// holds checks a JSON document against words of the form PATH=VALUE, where PATH follows a prefix.
func holds(t *testing.T, document []byte, want map[string]string) {
	t.Helper()
	got := leaves(document)
	for prefix, words := range want {
		for word := range strings.FieldsSeq(words) {
			path, value, _ := strings.Cut(word, "=")
			if found := fmt.Sprint(got[prefix+path]); found != value {
				t.Errorf("%s%s is %s, want %s", prefix, path, found, value)
			}
		}
	}
}

func TestAFormat1ScenarioStillMeansTheSame(t *testing.T) {
	holds(t, netlab(t, "", "run", fixtures+"scenario.toml", "--json", "--no-report"), map[string]string{
		"scenario.":             "duration=2s warmup=500ms seed=7 seeds=2 game.name=arena game.speed=200 game.collisions=false budgets[1].player=near budgets[2].variant=tuned",
		"scenario.players[0].":  "name=near count=2 frame_rate=120 clock.phase=3ms clock.drift_ppm=20",
		"scenario.players[1].":  "name=far frame_rate=50 clock.phase=9ms clock.drift_ppm=-150",
		"scenario.events[0].":   "name=outage at=500ms for=200ms player=far link.up.loss=100% link.down.loss=100%",
		"scenario.events[1].":   "at=1s for=100ms player=phone hitch=true",
		"scenario.paths[1].":    "between[0]=near between[1]=far link.up.delay=45ms",
		"scenario.variants[0].": "name=tuned model=reconciled tick_rate=64 snapshot_rate=15 input_copies=3 delta=false interp_delay=80ms server_inputs=buffered input_buffer_ticks=2 validate_inputs=false max_rewind=250ms smoothing=120ms bug=no-trim",
		"scenario.variants[1].": "model=predicted tick_rate=30 transport=quic-stream remote=extrapolate",
		"scenario.variants[2].": "name=rollback route=direct input_delay_ticks=3 max_prediction=9 time_sync=false",

		"variants[0].":                     "players[1].name=near2 matches[1].seed=8 budgets[0].met=true",
		"variants[0].links[0].configured.": "delay_ms=30 jitter_ms=4 jitter_shape=normal ordered=true loss_pct=5 burst_ms=40 duplicate_pct=1 rate_kbps=2000 queue_bytes=32000",
		"variants[0].links[1].configured.": "delay_ms=45 loss_pct=2",
		"variants[0].links[4].configured.": "delay_ms=70 jitter_ms=5 loss_pct=3 limit_packets=1000",
		// The preset's delay, and 1,500 bytes every 10 ms.
		"variants[0].links[6].configured.": "delay_ms=100 rate_kbps=1200 rate_traced=true",
		// Round trips of 38 and 42 ms, with 2 of 10 lost.
		"variants[0].links[8].configured.": "delay_ms=20 loss_pct=20 loss_model=trace",
		"variants[2].links[0].":            "from=near1 to=near2 configured.delay_ms=2",
	})
}

func readWhole(t *testing.T, file string) (results match.Results) {
	if err := json.Unmarshal(must(os.ReadFile(file)), &results); err != nil {
		t.Fatal(err)
	}
	keepsValues(t, must(json.Marshal(results)), file)
	return results
}

func TestFormat1ResultsAreReadWhole(t *testing.T) {
	readWhole(t, added+"results.json")
	results := readWhole(t, fixtures+"results.json")
	for name, want := range map[string]float64{"rtt_ms": 200, "input_delay_ms.n": 13, "input_delay_ms.p95": 147.455, "down_kbps": 21.942} {
		if got, _ := results.Variants[1].Metrics.Get(name); got != want {
			t.Errorf("lockstep's %s is %v, want %v", name, got, want)
		}
	}
}

func TestFormat1ShardsOfAnotherBuildMergeWhole(t *testing.T) {
	out := netlab(t, "", "merge", fixtures+"shards", "--json", "--no-report")
	holds(t, out, map[string]string{
		"points[0].": "set.link.rtt=40ms set.snapshot_rate=20 variants[0].metrics.rtt_ms=40 variants[0].budgets[0].met=true",
		"points[2].": "set.link.rtt=80ms set.snapshot_rate=20 variants[0].metrics.rtt_ms=80 variants[0].budgets[0].met=false",
	})
	merged, points := leaves(out), 0
	for _, shard := range []string{"1", "2"} {
		lines := strings.Split(strings.TrimSpace(string(must(os.ReadFile(fixtures+"shards/shard-"+shard+"-of-2.journal")))), "\n")
		for _, line := range lines[2:] { // after the mark and the header: CRC POINT JSON
			parts := strings.SplitN(line, " ", 3)
			points++
			for path, value := range leaves([]byte(parts[2])) {
				if path = "points[" + parts[1] + "]." + path; merged[path] != value {
					t.Errorf("%s is %v in its shard, and %v once merged", path, value, merged[path])
				}
			}
		}
	}
	if points != 4 {
		t.Errorf("the shards hold %d points, want 4", points)
	}
}

func TestAFormat1ShardMergesThoughItsTraceIsGone(t *testing.T) {
	table := string(netlab(t, "", "merge", fixtures+"traced", "--no-report"))
	// The links must not pass for the defaults.
	if !strings.HasPrefix(table, "Home\n") || !strings.Contains(table, " 108.8 ") || strings.Contains(table, "round trip") {
		t.Errorf("got:\n%s", table)
	}
}

// Nothing here depends on arena's rules or on a hash, which a later version may change.
func TestFormat1LogsOpenWithAllTheirInputs(t *testing.T) {
	server, peer := fixtures+"server.netlog", fixtures+"peer.netlog"
	for _, want := range []replay.Log{
		{Path: server, Game: "arena", Variant: "reconciled", Seed: 1, Machine: "server", Ticks: 239},
		{Path: peer, Game: "arena", Variant: "lockstep", Seed: 1, Machine: "p1", Ticks: 214},
	} {
		got := must(replay.Verify(t.Context(), want.Path, replay.Options{})).Log
		if got.Hash = ""; got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	// A peer runs every player's input at tick 1. None has reached the server by then.
	want := replay.Field{Tick: 1, Entity: "p1", Name: "inputs", Values: [2]string{"0", "1"}}
	if d := must(replay.Diff(t.Context(), server, peer)).Inputs; d == nil || *d.Field != want {
		t.Errorf("the inputs first differ in %+v, want %+v", d, want)
	}
	for _, log := range []string{server, peer} {
		queue := string(netlab(t, "goto 100\nqueue\n", "replay", "debug", log))
		for _, input := range []string{"move_x=0.238 move_y=0.969", "move_x=-0.867 move_y=-0.496"} {
			if !strings.Contains(queue, input) {
				t.Errorf("%s lacks the input %s after tick 100:\n%s", log, input, queue)
			}
		}
	}
}
