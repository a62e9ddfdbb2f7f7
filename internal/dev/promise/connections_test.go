package promise

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/netlab/netlab/lab/replay"
)

// connections has the kinds of file, and the keys, that release 6311689 lacked. They are never written again.
const connections = "testdata/connections/"

func TestAScenarioWithConnectionsStillMeansTheSame(t *testing.T) {
	holds(t, netlab(t, "", "run", connections+"scenario.toml", "--json", "--no-report"), map[string]string{
		"scenario.":             "server.tick_time=4ms server.upload=10Mbit players[0].leave_at=2500ms players[1].join_at=1s events[0].random=true events[0].hold=true",
		"scenario.players[0].":  "device.input=10ms device.display=20ms link.up.cross_traffic=100kbit",
		"scenario.variants[0].": "timeout=500ms rejoin=true packet_overhead=24B entity_size=16B",
		"variants[0].":          "players[1].metrics.join_ms.n=1",
	})
}

func TestALogOfFormat2OpensWithAllItsInputs(t *testing.T) {
	want := replay.Log{Path: connections + "server.netlog", Game: "arena", Variant: "reconciled", Seed: 1, Machine: "server", Ticks: 209}
	got := must(replay.Verify(t.Context(), want.Path, replay.Options{})).Log
	if got.Hash = ""; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if queue := string(netlab(t, "goto 120\nqueue\n", "replay", "debug", want.Path)); !strings.Contains(queue, "late holds move_x=-0.98 move_y=0.176") {
		t.Errorf("the late joiner's input is missing after tick 120:\n%s", queue)
	}
}

func TestAShardWithTheGroupsOfEachPingLimitMergesAsItDid(t *testing.T) {
	keepsValues(t, netlab(t, "", "merge", connections+"population", "--json", "--no-report"), connections+"population/population.json")
}

func TestAReportWithAListOfItsFilesIsReadAndReplaced(t *testing.T) {
	readWhole(t, connections+"report/results.json")
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(connections+"report")); err != nil {
		t.Fatal(err)
	}
	netlab(t, "", "run", "--variants=naive", "--duration=1s", "--out", dir)
	holds(t, must(os.ReadFile(filepath.Join(dir, "results.json"))), map[string]string{"variants[0].": "name=naive"})
}
