// Package examples_test plays the real games in this folder through netlab, in real time.
package examples_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

// Other tests would take the processor from the games, so these run alone, and not in make test.
var binary = flag.String("netlab", "", "play the examples in real time with this netlab binary")

const tick = 1000.0 / 60 // ms

var stageNames = []string{"frame_wait", "uplink", "to_authority", "downlink", "to_screen"}

var (
	// The players and links of godot/model.toml, but for the round trip.
	playtest = []string{"playtest", "--players", "3", "--jitter", "5ms", "--loss", "0%", "--set", "warmup=1s"}
	// Exact prediction, and every player drawn on every frame.
	soundNetcode = []string{"--budget", "own_error.p95 <= 0.01", "--budget", "missing_pct <= 0"}
)

func godotGame(rtt string) []string {
	return slices.Concat(playtest, soundNetcode, []string{
		"--rtt", rtt, "--duration", "10s",
		"--server", "godot3-server --path godot -s server.gd --port={port}",
		"--client", "godot3-server --path godot -s client.gd --port={port} --player={player} --buffer=0.1",
	})
}

func webSocketGame(buffer string) []string {
	return slices.Concat(playtest, soundNetcode, []string{
		"--tcp", "--rtt", "60ms", "--duration", "6s",
		"--server", "node websocket/server.js --port {port}",
		"--client", "node websocket/client.js --port {port} --player {player} --buffer " + buffer,
	})
}

func TestTheGodotGameFollowsTheRoundTripAndItsModel(t *testing.T) {
	_, err := exec.LookPath("godot3-server")
	need(t, "Godot 3", err)
	var delays []float64
	for _, rtt := range []string{"60ms", "160ms"} {
		played := play(t, godotGame(rtt)...)
		t.Logf("at %s the stages are %v", rtt, stages(t, played))
		game := remoteDelay(t, played)
		model := remoteDelay(t, play(t, "run", "godot/model.toml", "--rtt", rtt, "--seeds", "20"))
		t.Logf("at %s the game's remote delay is %.1f ms, and the model's %.1f", rtt, game, model)
		if math.Abs(game-model) > 2*tick {
			t.Errorf("at %s the game and the model are more than two ticks apart", rtt)
		}
		delays = append(delays, game)
	}
	if rise := delays[1] - delays[0]; math.Abs(rise-100) > 20 {
		t.Errorf("100 ms more round trip added %.1f ms of remote delay, want 100 ± 20", rise)
	}
}

func TestCompareCatchesADoubledBufferInTheWebSocketGame(t *testing.T) {
	need(t, "Node.js with ws, from npm ci", exec.Command("node", "--eval", "require('ws')").Run())
	const limit = "remote_delay_ms.p50 +10%"
	before := play(t, webSocketGame("0.1")...)
	again := play(t, webSocketGame("0.1")...)
	doubled := play(t, webSocketGame("0.2")...)
	t.Logf("remote delay is %.1f ms, then %.1f, and %.1f with the doubled buffer", remoteDelay(t, before), remoteDelay(t, again), remoteDelay(t, doubled))
	wantStatus(t, 0, "compare", before, again, "--fail-on", limit, "--no-report")
	wantStatus(t, 1, "compare", before, doubled, "--fail-on", limit, "--no-report")

	was, is := stages(t, before), stages(t, doubled)
	for _, stage := range stageNames {
		want := 0.0
		if stage == "to_screen" {
			want = 100
		}
		if rise := is[stage] - was[stage]; math.Abs(rise-want) > tick {
			t.Errorf("100 ms more buffer added %.1f ms to %s, want %g ± %.1f", rise, stage, want, tick)
		}
	}
}

// need skips a test if the search for something ended in an error. In CI that is a failure.
func need(t *testing.T, what string, err error) {
	t.Helper()
	if *binary == "" {
		t.Skip("plays in real time; run make examples")
	}
	if err != nil && os.Getenv("CI") != "" {
		t.Fatalf("needs %s: %v", what, err)
	} else if err != nil {
		t.Skipf("needs %s: %v", what, err)
	}
}

func wantStatus(t *testing.T, want int, args ...string) {
	t.Helper()
	netlab := exec.Command(*binary, args...)
	output, err := netlab.CombinedOutput()
	if netlab.ProcessState.ExitCode() != want {
		t.Fatalf("netlab %q: %v, want status %d\n%s", args, err, want, output)
	}
	for line := range bytes.Lines(output) {
		if bytes.Contains(line, []byte("warning")) {
			t.Logf("%s", line) // a busy machine explains a failure
		}
	}
}

// play returns the folder of the results.
func play(t *testing.T, args ...string) string {
	t.Helper()
	dir := t.TempDir()
	wantStatus(t, 0, append(args, "--out", dir)...)
	return dir
}

type spread struct{ N, Mean, P50 float64 }

type variant struct {
	Metrics struct {
		Input  spread `json:"input_delay_ms"`
		Remote spread `json:"remote_delay_ms"`
	}
	Stages map[string][]struct {
		Stage string
		Mean  float64 `json:"mean_ms"`
	}
}

// read returns the results in a folder, which must have both delays.
func read(t *testing.T, dir string) variant {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, "results.json"))
	if err != nil {
		t.Fatal(err)
	}
	var results struct{ Variants []variant }
	if err := json.Unmarshal(text, &results); err != nil {
		t.Fatal(err)
	}
	v := results.Variants[0]
	if v.Metrics.Input.N < 30 || v.Metrics.Remote.N < 60 {
		t.Fatalf("only %v input delays and %v remote ones were timed, want 30 and 60", v.Metrics.Input.N, v.Metrics.Remote.N)
	}
	return v
}

// remoteDelay is the median, which a few frames lost to a busy machine leave alone.
func remoteDelay(t *testing.T, dir string) float64 {
	t.Helper()
	return read(t, dir).Metrics.Remote.P50
}

// stages returns the parts of a playtest's remote delay by name. All must be there, and add up to the mean.
func stages(t *testing.T, dir string) map[string]float64 {
	t.Helper()
	v := read(t, dir)
	means, sum := map[string]float64{}, 0.0
	for _, s := range v.Stages["remote_delay_ms"] {
		means[s.Stage] = s.Mean
	}
	for _, stage := range stageNames {
		mean, given := means[stage]
		if !given {
			t.Errorf("the stages are %v, want %s among them", means, stage)
		}
		sum += mean
	}
	if math.Abs(sum-v.Metrics.Remote.Mean) > 0.01 {
		t.Errorf("the stages %v add up to %g, want the mean of %g", means, sum, v.Metrics.Remote.Mean)
	}
	return means
}
