package oracles

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The links of the matches. A run's delays include shots, which its logs do not print as presses. So the outage is short
// beside the match, or the few presses that fall in it would set the two means apart.
const (
	lossy  = "link = {rtt = '100ms', jitter = '10ms', loss = '3%'}\n"
	cutOff = "link.rtt = '80ms'\nevent = [{at = '9s', for = '500ms', player = 'p1', link.loss = '100%'}]\n"
)

// netcodes returns the variants of a scenario: each model with each `remote`, or with -short a few.
func netcodes() string {
	tables := []string{"{model = 'lockstep'}", "{model = 'rollback'}"}
	for i, model := range []string{"naive", "predicted", "reconciled"} {
		for j, remote := range []string{"snap", "extrapolate", "interpolate"} {
			if i == j || !testing.Short() {
				tables = append(tables, fmt.Sprintf("{name = '%s-%s', model = '%[1]s', remote = '%[2]s'}", model, remote))
			}
		}
	}
	return "variant = [" + strings.Join(tables, ", ") + "]\n"
}

// withoutShows saves a copy of a log that has only positions to go by.
func withoutShows(t *testing.T, path string) string {
	var log []byte
	for line := range bytes.Lines(must(os.ReadFile(path))) {
		if _, object, _ := bytes.Cut(line, []byte("netlab:")); bytes.Contains(object, []byte(`"shows"`)) {
			members := decode[map[string]json.RawMessage](string(object))
			delete(members, "shows")
			line = fmt.Appendln(nil, "netlab:", encode(members))
		}
		log = append(log, line...)
	}
	return save(t, filepath.Base(path), log)
}

func TestOracleJ4PositionsAloneMeasureAsTheRunDid(t *testing.T) {
	matches := []struct {
		game    string
		players int
		name    string
		link    string
	}{
		{"arena", 2, "loss", lossy}, {"arena", 2, "an outage", cutOff}, {"arena", 4, "loss", lossy},
		{"duel", 2, "loss", lossy}, {"duel", 2, "an outage", cutOff},
		{"soccer", 2, "loss", lossy}, {"soccer", 4, "an outage", cutOff}, {"soccer", 2, "an outage", cutOff},
	}
	if testing.Short() {
		matches = matches[:1]
	}
	var given share
	for i, m := range matches {
		t.Run(fmt.Sprintf("%s for %d with %s", m.game, m.players, m.name), func(t *testing.T) {
			seed, dir := 40+i, t.TempDir()
			scenario := fmt.Sprintf("seed = %d\nseeds = 1\nduration = '30s'\ngame.name = '%s'\nplayers = %d\n", seed, m.game, m.players)
			path := save(t, "match.toml", []byte(scenario+m.link+netcodes()))
			for _, run := range variants(t, "run", path, "--telemetry", "--out", dir) {
				t.Run(run.Name, func(t *testing.T) {
					var logs []string
					for _, log := range must(filepath.Glob(filepath.Join(dir, "telemetry", fmt.Sprintf("%s-%d-*.log", run.Name, seed)))) {
						logs = append(logs, withoutShows(t, log))
					}
					wantAsRun(t, measure(t, logs).Metrics, run.Metrics, &given)
				})
			}
		})
	}
	given.want(t, 10*len(given.exceptions) < given.cases, "mean delays given, want over 90%")
}

func wantAsRun(t *testing.T, logs, run metrics, given *share) {
	const tick = 1000.0 / 60
	ofRun := func(name string) float64 {
		figure, ok := run.get(name)
		if !ok {
			t.Fatalf("the run has no %s", name)
		}
		return figure
	}
	for _, name := range meanDelays {
		_, ok := logs.get(name)
		given.count(ok, fmt.Sprintf("%s: %s, and the run's is %g", t.Name(), logs.say(name), ofRun(name)))
		if ok {
			logs.wantNear(t, name, ofRun(name), tick)
		}
	}
	frozen, jump := ofRun("frozen_pct"), ofRun("remote_jump.mean")
	logs.wantNear(t, "frozen_pct", frozen, max(1, frozen/3))
	logs.wantNear(t, "remote_jump.mean", jump, max(0.1, jump/4))
}
