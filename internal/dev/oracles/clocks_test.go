package oracles

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/dev/gamegen"
)

const separateClocks = "--separate-clocks"

// wantAsOnOneClock compares each player's mean delays, and wants no figure that rests on the authority's clock.
func wantAsOnOneClock(t *testing.T, got, right variant, step float64) {
	t.Helper()
	for i, player := range right.Players {
		for _, name := range meanDelays {
			figure, given := player.Metrics.get(name)
			if !given {
				t.Fatalf("on one clock %s has no %s", player.Name, name)
			}
			got.Players[i].Metrics.wantNear(t, name, figure, step)
		}
	}
	got.Metrics.wantAbsent(t, "view_age_ms.mean")
	if notes := strings.Join(got.Notes, "\n"); len(got.Stages[inputDelay])+len(got.Stages[remoteDelay]) > 0 || !strings.Contains(notes, "asymmetry cannot be known") {
		t.Errorf("the stages are %v, and the notes:\n%s", got.Stages, notes)
	}
}

func TestOracleJ6SeparateClocksGiveTheDelaysOfOne(t *testing.T) {
	const ms = time.Millisecond
	unequal, crowd := gamegen.Default(), gamegen.Default()
	unequal.RTTs, unequal.Jitter, unequal.Loss = []time.Duration{60 * ms, 300 * ms}, 5*ms, 0.02
	crowd.Players, crowd.RTTs = 4, []time.Duration{40 * ms, 260 * ms, 120 * ms}
	games := []gamegen.Case{{Name: "unequal links", Game: unequal}, {Name: "four players", Game: crowd}}
	if !testing.Short() {
		for _, name := range []string{"stopgo", "quake-3d", "smooth", "outage", "rollback"} {
			games = append(games, gamegen.Case{Name: name, Game: gamegen.Named(name)})
		}
	}
	for seed, c := range games {
		logs := func(clocks []gamegen.Clock) []string {
			c.Clocks = clocks
			return must(gamegen.Play(c.Game, uint64(seed)).Write(t.TempDir()))
		}
		right := measure(t, logs(nil))
		for _, k := range []struct {
			clocks []gamegen.Clock
			flags  []string
		}{
			{[]gamegen.Clock{{Offset: 80 * ms}, {Offset: -80 * ms}}, []string{separateClocks}},
			{[]gamegen.Clock{{Offset: time.Hour}, {Offset: -3 * time.Second}}, []string{separateClocks}},
			{[]gamegen.Clock{{Offset: 3 * time.Second, Drift: 2000}, {Drift: -2000}}, []string{separateClocks}},
			{[]gamegen.Clock{{Offset: 80 * ms}}, nil},
			{[]gamegen.Clock{{Offset: -400 * ms}}, nil},
			{[]gamegen.Clock{{}, {Offset: -3 * time.Second}}, nil},
		} {
			t.Run(fmt.Sprint(c.Name, k), func(t *testing.T) {
				wantAsOnOneClock(t, measure(t, append(logs(k.clocks), k.flags...)), right, milliseconds(c.Step()))
			})
		}
	}
}

var timeMember = regexp.MustCompile(`"t": ?([^,}]+)`)

func timeOf(line []byte) float64 {
	return must(strconv.ParseFloat(string(timeMember.FindSubmatch(line)[1]), 64))
}

// setAhead saves a copy of a log from a clock that is some seconds ahead.
func setAhead(t *testing.T, path string, seconds float64) string {
	return save(t, filepath.Base(path), timeMember.ReplaceAllFunc(must(os.ReadFile(path)), func(member []byte) []byte {
		return fmt.Appendf(nil, `"t":%.6f`, seconds+timeOf(member))
	}))
}

func TestOracleJ6PeersNeedNoServersLog(t *testing.T) {
	const peers = "seeds = 1\nplayers = 3\nduration = '30s'\nlink.rtt = '100ms'\nnetcode.route = 'direct'\ngame.collisions = false\n"
	for _, model := range []string{"lockstep", "rollback"} {
		t.Run(model, func(t *testing.T) {
			dir := t.TempDir()
			netlab(t, "run", save(t, "peers.toml", fmt.Appendf(nil, "%svariant = [{model = '%s'}]", peers, model)), "--telemetry", "--out", dir)
			logs := must(filepath.Glob(filepath.Join(dir, "telemetry", "*.log")))
			got := measure(t, []string{setAhead(t, logs[0], 3), setAhead(t, logs[1], 3600), logs[2], separateClocks})
			wantAsOnOneClock(t, got, measure(t, logs), 1000.0/60)
		})
	}
}

func TestOracleJ6AHostIsBothClientAndAuthority(t *testing.T) {
	g := gamegen.Default()
	g.Players, g.RTTs = 3, []time.Duration{time.Microsecond, 80 * time.Millisecond, 280 * time.Millisecond}
	match := gamegen.Play(g, 1)
	logs := []string{save(t, "p1.log", merged(match.Logs["server"], match.Logs["p1"])), save(t, "p2.log", match.Logs["p2"]), save(t, "p3.log", match.Logs["p3"])}
	got := measure(t, []string{setAhead(t, logs[0], 3), logs[1], setAhead(t, logs[2], 3600), separateClocks})
	wantAsOnOneClock(t, got, measure(t, logs), milliseconds(g.Step()))
}
