package oracles

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/dev/gamegen"
)

func TestTheViewOfABuiltInNetcodeIsAsOldAsItsDownlinkAndBuffer(t *testing.T) {
	const scenario = `duration = '6s'
seeds = 8
link = {rtt = '80ms', jitter = '0ms', loss = '0%'}
variant = [
  {name = 'buffered', model = 'reconciled', interp_delay = '150ms'},
  {name = 'snap', model = 'reconciled', remote = 'snap'},
  {name = 'guess', model = 'reconciled', remote = 'extrapolate'},
]`
	// The newest snapshot is half their period old on average, and a guess does not make it newer.
	right := map[string]float64{"buffered": 40 + 150, "snap": 40 + 25, "guess": 40 + 25}
	for _, v := range variants(t, "run", "--no-report", save(t, "ages.toml", []byte(scenario))) {
		v.Metrics.wantNear(t, "view_age_ms.mean", right[v.Name], 3)
	}
}

// logsOf plays a game for a short while, and returns its logs without the lines that hold a member.
func logsOf(t *testing.T, g gamegen.Game, without string) []string {
	g.Duration = 8 * time.Second
	paths := must(gamegen.Play(g, 11).Write(t.TempDir()))
	for _, path := range paths {
		lines := slices.DeleteFunc(slices.Collect(bytes.Lines(must(os.ReadFile(path)))), func(line []byte) bool { return bytes.Contains(line, []byte(without)) })
		must(0, os.WriteFile(path, bytes.Join(lines, nil), 0o600))
	}
	return paths
}

func TestAGameThatPrintsNoPressesStillHasAViewAge(t *testing.T) {
	got := measure(t, logsOf(t, gamegen.Default(), `"press"`)).Metrics
	got.wantNear(t, "view_age_ms.mean", 50+100, 5)
	got.wantAbsent(t, remoteDelay+".mean")
}

func TestAGameHasASpeedOnlyWithTicksAndTheirRate(t *testing.T) {
	g := gamegen.Default()
	measure(t, append(logsOf(t, g, `"none"`), "--tick-rate=60")).Metrics.wantAbsent(t, "game_speed")
	g.Ticks, g.TickRate, g.SnapshotRate = true, 36, 12
	logs := logsOf(t, g, `"none"`)
	measure(t, logs).Metrics.wantAbsent(t, "game_speed")
	measure(t, append(logs, "--tick-rate=60")).Metrics.wantNear(t, "game_speed", 36.0/60, 0.01)
}

func TestAnErrorNamesItsAxisOnlyIfOneHasMostOfIt(t *testing.T) {
	for hands, named := range map[gamegen.Hands]bool{gamegen.StopAndGo: true, gamegen.Human: false} {
		g := gamegen.Default()
		g.Hands = hands
		if notes := strings.Join(measure(t, logsOf(t, g, `"none"`)).Notes, "\n"); strings.Contains(notes, "remote_error lies along x") != named {
			t.Errorf("the notes are %q; want the axis named: %t", notes, named)
		}
	}
}
