package measure_test

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/dev/gamegen"
	"github.com/netlab/netlab/lab/result"
)

const ms = time.Millisecond

// generated plays the usual game with a change.
func generated(change func(*gamegen.Game)) *gamegen.Match {
	g := gamegen.Default()
	change(&g)
	return gamegen.Play(g, 5)
}

func saved(t *testing.T, m *gamegen.Match) string {
	dir := t.TempDir()
	must(m.Write(dir))
	return dir
}

var timeMember = regexp.MustCompile(`"t": ?([0-9.]+)`)

// restamp changes the times in one machine's log. They count from the start of the match.
func restamp(m *gamegen.Match, machine string, clock func(t float64) float64) *gamegen.Match {
	m.Logs[machine] = timeMember.ReplaceAllFunc(m.Logs[machine], func(member []byte) []byte {
		t := must(strconv.ParseFloat(string(timeMember.FindSubmatch(member)[1]), 64))
		return fmt.Appendf(nil, `"t": %.6f`, gamegen.Start+clock(t-gamegen.Start))
	})
	return m
}

func clockNote(v result.Variant) string {
	for _, note := range v.Notes {
		if strings.Contains(note, "clock") {
			return note
		}
	}
	return ""
}

func TestLogsOnOneClockAreJudgedOnceAndNeverCorrected(t *testing.T) {
	noDelay := func(g *gamegen.Game) { g.RTT, g.Remote, g.SnapshotRate = 0, gamegen.Snap, g.TickRate }
	reconnected := generated(func(*gamegen.Game) {})
	earlier := restamp(generated(func(*gamegen.Game) {}), "server", func(t float64) float64 { return t - 40 })
	reconnected.Logs["server"] = append(earlier.Logs["server"], reconnected.Logs["server"]...)
	for name, m := range map[string]*gamegen.Match{
		"no delay":                 generated(noDelay),
		"all uplink":               generated(func(g *gamegen.Game) { g.RTT, g.Asymmetry = 2*time.Second, time.Second }),
		"all downlink":             generated(func(g *gamegen.Game) { g.RTT, g.Asymmetry = 400*ms, -200*ms }),
		"guesses":                  generated(func(g *gamegen.Game) { g.RTT, g.Remote, g.Body = 300*ms, gamegen.Rollback, gamegen.Car }),
		"numbers restart":          reconnected,
		"printed at a frame's end": restamp(generated(noDelay), "p1", func(t float64) float64 { return t + 0.015 }),
		"ticks stamped when due": restamp(generated(noDelay), "server", func(t float64) float64 {
			if hung := math.Mod(t, 5); hung < 0.6 {
				return t - hung
			}
			return t
		}),
	} {
		v, passes, err := judgedWith(t, saved(t, m), false)
		if err != nil || passes != 1 || clockNote(v) != "" {
			t.Errorf("%s: %v, after %d passes, with the note %q", name, err, passes, clockNote(v))
		}
	}
}

func TestTheNoteGivesTheProofAndTheOffset(t *testing.T) {
	lead := regexp.MustCompile(`Against the clock of p1, that of p2 was ([0-9.]+) s (ahead|behind)\.`)
	for _, c := range []struct {
		offset     time.Duration
		proof, way string
	}{
		{200 * ms, "inputs of p2 ran before they were sampled", "ahead"},
		{-300 * ms, "the screen of p2 drew what had not yet happened", "behind"},
		{-5 * time.Second, "the screen of p2 drew what had not yet happened", "behind"},
	} {
		note := clockNote(must(judged(t, saved(t, generated(func(g *gamegen.Game) { g.Clocks = []gamegen.Clock{{}, {Offset: c.offset}} })))))
		said := lead.FindStringSubmatch(note)
		if said == nil || !strings.Contains(note, c.proof) || said[2] != c.way || (must(time.ParseDuration(said[1]+"s"))-c.offset.Abs()).Abs() > 8*ms {
			t.Errorf("at %v the note is %q", c.offset, note)
		}
	}
}

func TestADriftIsFollowedThroughMoreInputsThanAreKept(t *testing.T) {
	// The clocks end 0.36 s apart, as they do after an hour at 100 ppm.
	m := generated(func(g *gamegen.Game) {
		g.Duration, g.RTTs, g.Clocks = 3*time.Minute, []time.Duration{40 * ms, 200 * ms}, []gamegen.Clock{{Drift: 2000}}
	})
	v := must(judged(t, saved(t, m)))
	for _, p := range v.Players {
		right := m.Delays(func(player, screen string) bool { return screen == p.Name && player != p.Name })
		wantNear(t, p.Metrics, "remote_delay_ms.mean", right.Mean(), 1000.0/60)
		wantNear(t, p.Metrics, "remote_delay_ms.p95", right.Mean(), 2*1000.0/60)
	}
}

func TestClocksThatCannotBeSetGiveNoRemoteFigure(t *testing.T) {
	behind := []gamegen.Clock{{Offset: -400 * ms}}
	unseen := generated(func(g *gamegen.Game) { g.Clocks = []gamegen.Clock{{Offset: time.Second}} })
	unseen.Logs["p1"] = bytes.ReplaceAll(unseen.Logs["p1"], []byte(`"p2"`), []byte(`"ball"`))
	for want, m := range map[string]*gamegen.Match{
		"The inputs of p1 have no numbers": generated(func(g *gamegen.Game) { g.Numbers, g.Clocks = false, behind }),
		"The clock of p1 cannot be set":    unseen,
		"The clock of p2 seems to jump": restamp(generated(func(g *gamegen.Game) { g.Duration = time.Minute }), "p2", func(t float64) float64 {
			return t + 0.5*float64(min(1, int(t/30)))
		}),
	} {
		v := must(judged(t, saved(t, m)))
		if !strings.Contains(clockNote(v), want) {
			t.Errorf("the note is %q, want %q", clockNote(v), want)
		}
		for name := range v.Metrics {
			if strings.HasPrefix(name, "remote_") || name == "frozen_pct" || name == "view_age_ms" {
				t.Errorf("%s, and yet there is a %s", want, name)
			}
		}
	}
}

func TestSeparateClocksAreRefusedWithTheFix(t *testing.T) {
	apart := []gamegen.Clock{{Offset: time.Hour}}
	_, _, err := judgedWith(t, saved(t, generated(func(g *gamegen.Game) { g.Clocks = apart })), false)
	if err == nil || !strings.Contains(err.Error(), "--separate-clocks") {
		t.Errorf("an hour apart, without the flag: %v", err)
	}
	_, _, err = judgedWith(t, saved(t, generated(func(g *gamegen.Game) { g.Clocks, g.Numbers = apart, false })), true)
	if err == nil || !strings.Contains(err.Error(), `p1.log; print "input" on each client`) {
		t.Errorf("with no numbers: %v", err)
	}
}

func TestALonePlayerNeedsNoOtherScreen(t *testing.T) {
	m := generated(func(g *gamegen.Game) {
		g.Players, g.Own, g.Clocks = 1, gamegen.Naive, []gamegen.Clock{{Offset: time.Hour}}
	})
	v, passes, err := judgedWith(t, saved(t, m), true)
	if err != nil || passes != 1 {
		t.Fatalf("%v, after %d passes", err, passes)
	}
	wantNear(t, v.Metrics, "input_delay_ms.mean", m.InputDelays().Mean(), 1000.0/60)
}
