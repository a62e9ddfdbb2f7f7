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
