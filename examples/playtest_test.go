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
	const twoTicks = 2 * 1000.0 / 60
	var delays []float64
	for _, rtt := range []string{"60ms", "160ms"} {
		game := remoteDelay(t, play(t, godotGame(rtt)...))
		model := remoteDelay(t, play(t, "run", "godot/model.toml", "--rtt", rtt, "--seeds", "20"))
		t.Logf("at %s the game's remote delay is %.1f ms, and the model's %.1f", rtt, game, model)
		if math.Abs(game-model) > twoTicks {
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

// remoteDelay is the median, which a few frames lost to a busy machine leave alone.
func remoteDelay(t *testing.T, dir string) float64 {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, "results.json"))
	if err != nil {
		t.Fatal(err)
	}
	var results struct {
		Variants []struct {
			Metrics struct {
				Delay struct{ N, P50 float64 } `json:"remote_delay_ms"`
			}
		}
	}
	if err := json.Unmarshal(text, &results); err != nil {
		t.Fatal(err)
	}
	delay := results.Variants[0].Metrics.Delay
	if delay.N < 30 {
		t.Fatalf("only %v remote delays were timed", delay.N)
	}
	return delay.P50
}
