package oracles

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/dev/gamegen"
)

// frozenPct is the manual's definition, on a game's own record of one screen.
func frozenPct(match *gamegen.Match, screen string, allowance float64) float64 {
	frames := slices.DeleteFunc(slices.Clone(match.Frames), func(f gamegen.Frame) bool { return f.Screen != screen })
	var lag, frozen float64
	for i := 1; i < len(frames); i++ {
		elapsed, advance := frames[i].At-frames[i-1].At, frames[i].Moment-frames[i-1].Moment
		if advance == 0 && lag+elapsed >= allowance-1e-6 {
			frozen++
		} else {
			lag = min(max(0, lag+elapsed-advance), allowance)
		}
	}
	return 100 * frozen / float64(len(frames)-1)
}

func TestASnappingScreenFreezesAsTheManualSays(t *testing.T) {
	for _, shows := range []gamegen.Shows{gamegen.NoShows, gamegen.ShowsMoment} {
		g := gamegen.Named("snap")
		g.Body, g.SnapshotRate, g.Jitter, g.Shows = gamegen.Car, 10, 40*time.Millisecond, shows
		got, truth := judge(t, g, 9101)
		for _, p := range got.Players {
			right := frozenPct(truth, p.Name, 0.1)
			p.Metrics.wantNear(t, "frozen_pct", right, 1)
		}
	}
}

func TestTheLogsOfASnappingScreenFreezeAsItsRunDidButForRests(t *testing.T) {
	const scenario = `seed = 7
seeds = 1
duration = '30s'
players = 4
link = {rtt = '120ms', jitter = '30ms'}
variant = [{model = 'reconciled', remote = 'snap', snapshot_rate = 10}]`
	dir := t.TempDir()
	run := variants(t, "run", save(t, "snap.toml", []byte(scenario)), "--telemetry", "--out", dir)[0]
	right, _ := run.Metrics.get("frozen_pct")
	measure(t, must(filepath.Glob(filepath.Join(dir, "telemetry", "*.log")))).Metrics.wantNear(t, "frozen_pct", right, right/3)
}

func TestANoteSaysWhenRestsHideManyFreezes(t *testing.T) {
	for shows, noted := range map[gamegen.Shows]bool{gamegen.NoShows: true, gamegen.ShowsMoment: false} {
		g := gamegen.Named("snap")
		g.Hands, g.SnapshotRate, g.Jitter, g.Shows = gamegen.StopAndGo, 10, 40*time.Millisecond, shows
		if got, _ := judge(t, g, 9102); hasNote(got, "probably froze more") != noted {
			t.Errorf("with shows %v, the notes are %q", shows, got.Notes)
		}
	}
}

func hasNote(v variant, words string) bool {
	return slices.ContainsFunc(v.Notes, func(note string) bool { return strings.Contains(note, words) })
}

// stoppage is a game without input numbers in which the server does not move p1 for 1.2 s, and never makes that up.
type stoppage struct {
	predicts bool
	// A stun is the game's own rule, which the client knows. Otherwise p1's uplink is dead, and perhaps the downlink too.
	stun, bothWays bool
}

// logs has 22 s at 60 ticks a second, of which netlab judges the last 1184. Each way takes 4 ticks, and the buffer 6.
func (s stoppage) logs(t *testing.T) (paths []string) {
	const ticks, from, to, trip, buffer = 22 * 60, 700, 772, 4, 6
	random := rand.New(rand.NewPCG(9, 103))
	var held, truth [2][ticks]complex128
	var logs [3][]byte
	printLine := func(machine int, tick float64, format string, args ...any) {
		logs[machine] = fmt.Appendf(logs[machine], "netlab: {\"t\": %.4f, %s}\n", 100+tick/60, fmt.Sprintf(format, args...))
	}
	both := func(p [2]complex128) string {
		return fmt.Sprintf(`{"p1": [%.3f, %.3f], "p2": [%.3f, %.3f]}`, real(p[0]), imag(p[0]), real(p[1]), imag(p[1]))
	}
	stopped := func(player, input int) bool { return player == 0 && input >= from && input < to }
	var due [2]int
	var heading [2]float64
	for n := 1; n < ticks; n++ {
		for p := range 2 {
			if n >= due[p] {
				due[p], heading[p] = n+12+random.IntN(20), heading[p]+1+4*random.Float64()
				printLine(p, float64(n)-0.5, `"press": true`)
			}
			held[p][n], truth[p][n] = complex(3*math.Cos(heading[p]), 3*math.Sin(heading[p])), truth[p][n-1]
			if n > trip && !stopped(p, n-trip) {
				truth[p][n] += held[p][n-trip]
			}
		}
		printLine(2, float64(n), `"truth": %s`, both([2]complex128{truth[0][n], truth[1][n]}))
		for p := 0; p < 2 && n > 2*trip+buffer; p++ {
			newest := n - trip
			if s.bothWays && stopped(p, newest) {
				newest = from - 1
			}
			shown := min(newest, n-trip-buffer)
			drawn := [2]complex128{truth[0][shown], truth[1][shown]}
			if s.predicts {
				acked := newest - trip
				if stopped(p, acked) {
					acked = from - 1
				}
				drawn[p] = truth[p][newest]
				for input := acked + 1; input <= n; input++ {
					if !s.stun || !stopped(p, input) {
						drawn[p] += held[p][input]
					}
				}
			}
			printLine(p, float64(n), `"draw": %s`, both(drawn))
		}
	}
	for machine, name := range [...]string{"p1", "p2", "server"} {
		paths = append(paths, save(t, name+".log", logs[machine]))
	}
	return paths
}

func TestAHaltThatIsNeverMadeUpIsAFreezeWhereThePlayersOwnLogProvesIt(t *testing.T) {
	// The screen draws whole ticks, so the first 5 of its 72 repeats are within the allowance of 100 ms.
	const halted = 100 * (72 - 5) / 1184.0
	for s, right := range map[stoppage]float64{{predicts: true}: halted, {bothWays: true}: halted, {predicts: true, stun: true}: 0} {
		t.Run(fmt.Sprintf("%+v", s), func(t *testing.T) {
			measure(t, s.logs(t)).Players[1].Metrics.wantNear(t, "frozen_pct", right, 0.1)
		})
	}
}

func TestAStandstillThatMayBeAHaltLeavesNoFrozenShare(t *testing.T) {
	got := measure(t, stoppage{}.logs(t))
	got.Players[0].Metrics.wantNear(t, "frozen_pct", 0, 0)
	got.Players[1].Metrics.wantAbsent(t, "frozen_pct")
	got.Players[1].Metrics.wantAbsent(t, "remote_delay_ms.max")
	got.Metrics.wantAbsent(t, "frozen_pct")
	if !hasNote(got, "No frozen frames for p2") {
		t.Errorf("the notes are %q", got.Notes)
	}
}

func TestTheSlowestPressAroundAnOutageIsRightOrAbsent(t *testing.T) {
	for name, c := range map[string]struct {
		remote           gamegen.Remote
		body             gamegen.Body
		outage           time.Duration
		repeats, numbers bool
		seed             uint64
	}{
		"a guess that goes where the lost inputs led": {gamegen.Extrapolate, gamegen.Quake, 900 * time.Millisecond, true, true, 116},
		"a server that repeats the last input":        {gamegen.Interpolate, gamegen.Quake, 900 * time.Millisecond, true, false, 236},
		"a few presses that move only the maximum":    {gamegen.Snap, gamegen.Car, 300 * time.Millisecond, true, false, 218},
		"a gentle start as the screen freezes":        {gamegen.Interpolate, gamegen.Quake, 900 * time.Millisecond, false, false, 235},
	} {
		t.Run(name, func(t *testing.T) {
			g := gamegen.Default()
			g.Duration, g.Remote, g.Body, g.Jumps = 20*time.Second, c.remote, c.body, c.body == gamegen.Quake
			g.Outage, g.NewestInputOnly, g.Numbers = c.outage, c.repeats, c.numbers
			got, truth := judge(t, g, c.seed)
			for _, p := range got.Players {
				delays := truth.Delays(func(player, screen string) bool { return screen == p.Name && player != screen })
				if _, given := p.Metrics.get("remote_delay_ms.max"); given {
					p.Metrics.wantNear(t, "remote_delay_ms.max", slices.Max(delays), slices.Max(delays)/5)
					p.Metrics.wantNear(t, "remote_delay_ms.mean", delays.Mean(), 1.5*milliseconds(g.Step()))
				} else if !hasNote(got, "No remote delay") {
					t.Errorf("%s has no remote delay, and the notes are %q", p.Name, got.Notes)
				}
			}
		})
	}
}

// Every link is dead, so each screen stands on a halted player and grows old. Positions cannot tell that from a halt alone.
func TestTheAgeOfAPictureThatReachedAHaltIsNotTakenForFresh(t *testing.T) {
	g := gamegen.Named("lan")
	g.Duration, g.RTT, g.Jitter = 20*time.Second, 10*time.Millisecond, 0
	g.Hands, g.Outage, g.AllOut = gamegen.Strafe, 900*time.Millisecond, true
	got, truth := judge(t, g, 9104)
	for _, p := range got.Players {
		own := gamegen.Match{Frames: slices.DeleteFunc(slices.Clone(truth.Frames), func(f gamegen.Frame) bool { return f.Screen != p.Name })}
		if _, given := p.Metrics.get("view_age_ms.mean"); given {
			p.Metrics.wantNear(t, "view_age_ms.mean", own.ViewAges().Mean(), 10)
		} else if !hasNote(got, "No view age") {
			t.Errorf("%s has no view age, and the notes are %q", p.Name, got.Notes)
		}
	}
}
