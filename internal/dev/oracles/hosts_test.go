package oracles

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/base/argv"
)

// telemetryOf plays a scenario's one variant, and returns its results and a function that reads a machine's log.
func telemetryOf(t *testing.T, scenario string) (run variant, log func(machine string) []byte) {
	dir := t.TempDir()
	run = variants(t, "run", save(t, "match.toml", []byte(scenario)), "--telemetry", "--out", dir)[0]
	return run, func(machine string) []byte {
		return must(os.ReadFile(filepath.Join(dir, "telemetry", run.Name+"-1-"+machine+".log")))
	}
}

// merged returns the telemetry lines of some logs as one, in order of time.
func merged(logs ...[]byte) []byte {
	lines := slices.Collect(bytes.Lines(slices.Concat(logs...)))
	lines = slices.DeleteFunc(lines, func(line []byte) bool { return !bytes.Contains(line, []byte("{")) })
	slices.SortStableFunc(lines, func(a, b []byte) int { return cmp.Compare(timeOf(a), timeOf(b)) })
	return bytes.Join(lines, nil)
}

func TestOracleV6AHostsLogMeasuresAsAServerAndAPlayerWithNoLink(t *testing.T) {
	const (
		players = "player = [{name = 'host', link.rtt = '0ms'}, {name = 'guest', link = {rtt = '120ms', jitter = '10ms'}}]\n"
		outage  = "event = [{at = '4s', for = '600ms', player = 'guest', link.loss = '100%'}]\n"
	)
	models := []string{"model = 'naive'", "model = 'reconciled'", "model = 'naive', remote = 'snap', snapshot_rate = 60"}
	if testing.Short() {
		models = models[:1]
	}
	for _, model := range models {
		t.Run(model, func(t *testing.T) {
			hosted := func(log func(string) []byte) variant {
				return measure(t, []string{save(t, "host.log", merged(log("server"), log("host"))), save(t, "guest.log", log("guest"))})
			}
			scenario := walkers + players + "variant = [{" + model + "}]\n"
			run, log := telemetryOf(t, scenario)
			for i, player := range hosted(log).Players {
				for _, name := range meanDelays {
					right, _ := run.Players[i].Metrics.get(name)
					player.Metrics.wantNear(t, name, right, tickMS/2)
				}
			}
			_, log = telemetryOf(t, scenario+outage)
			served := measure(t, []string{save(t, "host.log", log("host")), save(t, "guest.log", log("guest")), save(t, "server.log", log("server"))})
			if got := hosted(log); !reflect.DeepEqual(got, served) {
				t.Errorf("in an outage a host's log gives\n%+v\nwant what it gives apart from the server's:\n%+v", got, served)
			}
		})
	}
}

func TestOracleV6AHostThatBuffersItsOwnInputsOrNumbersNoneIsStillAHost(t *testing.T) {
	const (
		rough  = "{rtt = '120ms', jitter = '10ms'}"
		steady = "{rtt = '120ms', jitter = '0ms', loss = '0%'}"
		buffer = "{up.delay = '30ms', down.delay = '0ms', jitter = '0ms', loss = '0%'}"
		deaf   = "event = [{at = '4s', for = '600ms', player = 'guest', link.down.loss = '100%'}]\n"
		outage = "event = [{at = '4s', for = '600ms', player = 'guest', link.loss = '100%'}]\n"
		snaps  = "model = 'naive', remote = 'snap', snapshot_rate = 60"
		window = `netlab: {"playtest_window": {"start": 0, "warmup": 2, "duration": 8, "shape": "host"}}` + "\n"
	)
	numbers := regexp.MustCompile(`,"input":\d+|,"inputs":\{.*?\}`)
	// The host's uplink stands for a buffer of its own inputs.
	cases := []struct {
		name, model, host, guest, event string
		unnumbered, stated              bool
	}{
		{"a buffer", "model = 'reconciled'", buffer, rough, outage, false, false},
		{"no numbers", snaps, "{rtt = '0ms'}", rough, outage, true, false},
		{"a playtest's word", snaps, buffer, steady, deaf, false, true},
		{"a buffer and few snapshots", "model = 'naive', remote = 'snap'", buffer, steady, deaf, false, false},
		{"a buffer and prediction", "model = 'reconciled', remote = 'extrapolate'", buffer, steady, deaf, false, false},
		{"a buffer on steady links", "model = 'reconciled'", buffer, steady, "", false, false},
		{"a buffer and no interpolation", snaps, buffer, rough, outage, false, false},
		{"a buffer and extrapolation", "model = 'naive', remote = 'extrapolate'", buffer, rough, outage, false, false},
	}
	if testing.Short() {
		cases = cases[:3]
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			players := fmt.Sprintf("player = [{name = 'host', link = %s}, {name = 'guest', link = %s}]\n", c.host, c.guest)
			_, whole := telemetryOf(t, walkers+players+"variant = [{"+c.model+"}]\n"+c.event)
			log := func(machine string) []byte {
				switch {
				case c.unnumbered:
					return numbers.ReplaceAll(whole(machine), nil)
				case c.stated && machine == "guest":
					return append(whole(machine), window...)
				}
				return whole(machine)
			}
			guest := save(t, "guest.log", log("guest"))
			served := measure(t, []string{save(t, "host.log", log("host")), guest, save(t, "server.log", log("server"))})
			got := measure(t, []string{save(t, "host.log", merged(log("server"), log("host"))), guest})
			if !reflect.DeepEqual(got, served) {
				t.Errorf("a host's log gives\n%+v\nwant what it gives apart from the server's:\n%+v", got, served)
			}
		})
	}
}

// playLoner is a real game of one player who stands still, and sends nothing.
func playLoner() {
	for now := range time.Tick(10 * time.Millisecond) {
		fmt.Printf(`netlab: {"t": %.6f, "draw": {%q: [0, 0]}, "truth": {%[2]q: [0, 0]}}`+"\n", float64(now.UnixMicro())/1e6, os.Args[2])
	}
}

func TestAPlaytestsLogsSayItsShape(t *testing.T) {
	loner := argv.Join(must(os.Executable()), "loner") + " {player} {port}"
	for shape, flags := range map[string][]string{"host": {"--host", loner, "--client", loner}, "peers": {"--peer", loner + " {peers}"}} {
		dir := t.TempDir()
		_, message := failing(t, append([]string{"playtest", "--duration", "1s", "--set", "warmup=0s", "--out", dir}, flags...)...)
		if log, _ := os.ReadFile(filepath.Join(dir, "logs", "p2.log")); !bytes.Contains(log, fmt.Appendf(nil, `"shape":%q}}`, shape)) {
			t.Errorf("the log's window does not say %q, after %s", shape, message)
		}
	}
}

func TestOracleV5LogsShowADesync(t *testing.T) {
	_, log := telemetryOf(t, walkers+"link.rtt = '60ms'\nvariant = [{model = 'rollback'}]")
	truth := regexp.MustCompile(`(?m)^.*"truth":.*"p2":\[[^,]*,(.*?)\].*"p2":(\d+).*\n`)
	for from, wantStatus := range map[int]int{300: 1, 1_000_000: 0} {
		var copied []byte
		for _, line := range truth.FindAllSubmatch(log("p1"), -1) {
			y := string(line[1])
			if decode[int](string(line[2])) >= from {
				y = fmt.Sprint(decode[float64](y) + 0.25)
			}
			copied = append(copied, bytes.Replace(line[0], fmt.Appendf(nil, ",%s]},", line[1]), []byte(","+y+"]},"), 1)...)
		}
		status, message := failing(t, "measure", "--no-report", save(t, "p1.log", merged(log("p1"))), save(t, "p2.log", merged(log("p2"), copied)))
		if named := strings.Contains(message, "measured desynced: after input 300 of p2, p1 and p2 differ"); status != wantStatus || named != (status == 1) {
			t.Errorf("with p2 off from input %d, the exit status is %d, with %q", from, status, message)
		}
	}
}
