package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/lab/result"
)

func onlyVariant(t *testing.T, args ...string) result.Variant {
	t.Helper()
	var results result.Results
	if err := json.Unmarshal([]byte(stdoutOf(t, append(args, "--json")...)), &results); err != nil {
		t.Fatal(err)
	}
	return results.Variants[0]
}

const walkersScenario = `warmup = "700ms"
duration = "8s"
[[player]]
name = "p1"
link.rtt = "40ms"
[[player]]
name = "p2"
link.rtt = "160ms"
[[event]]
at = "4s"
for = "300ms"
player = "p2"
link.down.loss = "100%"
`

// A busy machine only adds delay and takes away packets, so the bounds are on the other side.
func TestAPlaytestGivesEachPlayerTheirLinkAndMeasureAgrees(t *testing.T) {
	t.Parallel()
	for _, network := range []string{"udp", "tcp"} {
		t.Run(network, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			file := filepath.Join(dir, "walkers.toml")
			if err := os.WriteFile(file, []byte(walkersScenario), 0o666); err != nil {
				t.Fatal(err)
			}
			played := onlyVariant(t, "playtest", file, "--out", dir, fmt.Sprint("--tcp=", network == "tcp"), "--set", "param.network="+network,
				"--server", "walker server {param.network} {port}", "--client", "walker client {param.network} {port} {player}")
			logs, _ := filepath.Glob(filepath.Join(dir, "logs", "*"))
			measured := onlyVariant(t, append([]string{"measure", "--no-report"}, logs...)...)

			for i, rtt := range []float64{40, 160} {
				get := func(name string) float64 {
					value, ok := played.Players[i].Metrics.Get(name)
					if !ok {
						t.Errorf("p%d has no %s", i+1, name)
					}
					return value
				}
				for name, least := range map[string]float64{"input_delay_ms.mean": rtt, "remote_delay_ms.mean": 100, "missing_pct": 0} {
					again, _ := measured.Players[i].Metrics.Get(name)
					if get(name) < least || get(name) != again {
						t.Errorf("p%d: %s is %v, and %v from the logs; want them equal, and %v or more", i+1, name, get(name), again, least)
					}
				}
				if gap := 1000 / get("down_pps"); get("longest_silence_ms") < gap/2 {
					t.Errorf("p%d's longest silence is %v ms, though packets come %v apart", i+1, get("longest_silence_ms"), gap)
				}
				if get("rtt_ms") != rtt {
					t.Errorf("p%d's round trip is %v, want %v", i+1, get("rtt_ms"), rtt)
				}
				if bytes := get("up_kbps") * 1000 / 8 / get("up_pps"); network == "udp" && math.Abs(bytes-(walkerBytes+28)) > 0.1 {
					t.Errorf("p%d's packets have %v bytes, want %d and the headers", i+1, bytes, walkerBytes)
				}
			}
			for _, l := range played.Links {
				if l.Sent == 0 || (l.Lost > 0) != (l.To == "p2") {
					t.Errorf("%s to %s lost %d of %d; only the way to p2 has an outage", l.From, l.To, l.Lost, l.Sent)
				}
			}
			if text, _ := os.ReadFile(logs[0]); !strings.Contains(string(text), "hello from p1\n") {
				t.Errorf("%s lacks the client's standard error", logs[0])
			}
		})
	}
}

func TestAPlaytestThatCannotBePlayedSaysWhyAndLeavesOnlyItsLogs(t *testing.T) {
	t.Parallel()
	const server = "walker server udp {port}"
	for _, c := range []struct {
		server, client, flags string
		want                  []string
	}{
		{"walker dies", "walker dies", "", []string{"the server ended", "exit status 7", "no licence"}},
		{server, "walker dies", "--players 1", []string{"the client p1 ended", "no licence"}},
		{"walker waits", "walker dies", "--wait 50ms", []string{"the server printed no telemetry line in 50ms", "--wait", "It printed nothing."}},
		{server, `walker says 'netlab: {"t": NOW, "draw": {"other": [0, 0]}}'`, "--wait 3s", []string{"the client p1 did not draw itself in 3s", `"other"`}},
		{`walker says 'netlab: {"t": 0.5}'`, "walker dies", "", []string{"the server", "Unix time"}},
		{`walker says 'netlab: {"t": NOW'`, "walker dies", "", []string{"the server printed a broken"}},
		{"./no-such-game", "walker dies", "", []string{"--server", "cannot run"}},
		{server, "walker {param.x}", "", []string{"{param.x}", "no value"}},
		{server, "walker dies", "--tick-rate 0", []string{"--tick-rate 0", "give 1 to 1000"}},
		{server, "walker dies", "--set frame_rate=30", []string{"--set frame_rate=30", "no effect"}},
	} {
		t.Run(c.want[0], func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			args := append([]string{"playtest", "--server", c.server, "--client", c.client, "--out", dir}, strings.Fields(c.flags)...)
			status, stderr := netlab(t.Context(), io.Discard, args...)
			left, _ := filepath.Glob(filepath.Join(dir, "*"))
			var wantLeft []string
			if strings.Contains(stderr, "starting the server") {
				wantLeft = []string{filepath.Join(dir, "unfinished-1")}
			}
			for _, want := range append(c.want, wantLeft...) {
				if status != exitBadInput || !slices.Equal(left, wantLeft) || !strings.Contains(stderr, want) {
					t.Errorf("exited with %d, left %v, and said %q; want %q", status, left, stderr, want)
				}
			}
		})
	}
}

func TestAnInterruptedPlaytestStopsWhatItsProgramsStarted(t *testing.T) {
	t.Parallel()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	ctx, interrupt := context.WithCancel(t.Context())
	status, dir := make(chan int, 1), t.TempDir()
	go func() {
		server := fmt.Sprint("walker parent tcp ", listener.Addr().(*net.TCPAddr).Port)
		got, stderr := netlab(ctx, io.Discard, "playtest", "--out", dir, "--server", server, "--client", "walker dies")
		logs := filepath.Join(dir, "unfinished-1")
		if _, err := os.Stat(filepath.Join(logs, "server.log")); err != nil || !strings.Contains(stderr, logs) {
			t.Errorf("its log is not kept (%v), or %q does not say where", err, stderr)
		}
		status <- got
	}()
	deadline := time.Now().Add(30 * time.Second)
	_ = listener.SetDeadline(deadline)
	child, err := listener.Accept()
	interrupt()
	if err != nil {
		t.Fatal(err)
	}
	defer child.Close()
	_ = child.SetDeadline(deadline)
	if _, err := child.Read(make([]byte, 1)); os.IsTimeout(err) || <-status != exitInterrupted {
		t.Errorf("the server's child lives on (%v), or the status is not an interrupt's", err)
	}
}
