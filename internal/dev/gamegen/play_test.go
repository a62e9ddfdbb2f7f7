package gamegen

import (
	"bytes"
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"testing"
	"time"
)

const tick = 1000.0 / 60

func wantNear(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %g, want %g ± %g", what, got, want, within)
	}
}

func lines(t *testing.T, text []byte) (parsed []line) {
	t.Helper()
	for text := range bytes.Lines(text) {
		var l line
		if err := json.Unmarshal(bytes.TrimPrefix(text, []byte("netlab: ")), &l); err != nil {
			t.Fatal(err)
		}
		parsed = append(parsed, l)
	}
	return parsed
}

func TestDelaysAreTheSumOfTheirParts(t *testing.T) {
	g := Default()
	g.Players, g.RTT, g.Hold, g.Buffer = 3, 140*ms, 30*ms, 120*ms
	m := Play(g, 1).Between(Start+2, Start+30)
	// A press waits half a frame to be read, half a tick at the server, and half a frame to be drawn.
	wantNear(t, "the input delay", m.InputDelays().Mean(), tick/2, 3)
	wantNear(t, "the remote delay", m.RemoteDelays().Mean(), 140+30+120+1.5*tick, tick/2)
	wantNear(t, "the view's age", m.ViewAges().Mean(), 70+120, 0.001)
	wantNear(t, "the count of remote delays", float64(len(m.RemoteDelays())), float64(2*len(m.Presses)), 0)
}

func TestSmoothingAgesAPictureAndAGuessDoesNotRenewIt(t *testing.T) {
	age := func(name string) float64 { return Play(Named(name), 1).ViewAges().Mean() }
	wantNear(t, "snapping", age("snap"), 50+25, 2)
	wantNear(t, "extrapolation", age("extrap"), 50+25, 2)
	// Easing from frame to frame lags by half a frame less than its time constant.
	wantNear(t, "smoothing", age("smooth"), 50+25+100-tick/2, 2)
}

func TestAnOutageDrawsARunnerStandingStill(t *testing.T) {
	g := Named("car")
	wantNear(t, "a clean link", Play(g, 1).Between(Start+2, Start+32).StillPct(), 0, 0.5)
	g.Outage = time.Second
	// The buffer hides up to 100 ms of each second that is lost.
	wantNear(t, "a second in five", Play(g, 1).Between(Start+2, Start+32).StillPct(), 19, 1.5)
}

func TestTheRecordAgreesWithThePositionsInTheLogs(t *testing.T) {
	g := Named("stopgo-naive")
	g.Remote = Snap
	m := Play(g, 1)
	for _, screen := range []string{"p1", "p2"} {
		var starts []float64
		x, lastMove := 0.0, 0.0
		for _, l := range lines(t, m.Logs[screen]) {
			if at := l.Draw["p1"]; at != nil && at[0] != x {
				if l.T-lastMove > 0.5 {
					starts = append(starts, l.T)
				}
				x, lastMove = at[0], l.T
			}
		}
		wantNear(t, "the count of starts", float64(len(starts)), 30/1.513, 1)
		for i, start := range starts {
			wantNear(t, "a start on "+screen, start, m.Presses[2*i].Shown[screen], 1e-6)
		}
	}
}

func TestWhatIsPrintedChangesNothingElse(t *testing.T) {
	g := Named("quake-3d")
	plain := Play(g, 1)
	g.Truth, g.Shows, g.Ticks, g.Numbers = EachSnapshot, ShowsMoment, true, false
	g.Clocks = []Clock{{Offset: time.Hour, Drift: 100}}
	m := Play(g, 1)
	if !reflect.DeepEqual(m.Presses, plain.Presses) || !reflect.DeepEqual(m.Frames, plain.Frames) {
		t.Error("the record changed")
	}
	wantNear(t, "the count of truths", float64(len(lines(t, m.Logs["server"]))), 33.5*20, 1)
	first, frame := lines(t, m.Logs["p1"])[0], m.Frames[0]
	wantNear(t, "p1's clock", first.T, frame.At+3600+(frame.At-Start)*100e-6, 1e-6)
	wantNear(t, "shows", *first.Shows, (frame.Moment-Start)*60, 1e-5)
	if first.Input != nil {
		t.Error("an input's number was printed")
	}
}

func TestEveryPressOfEveryCaseReachesBothScreens(t *testing.T) {
	for _, c := range Cases() {
		c.Duration = c.Skip + 3*time.Second
		m := Play(c.Game, 1)
		if n := len(m.Presses); n == 0 || len(m.InputDelays()) != n || len(m.RemoteDelays()) != n {
			t.Errorf("%s: %d presses have %d own delays and %d remote ones", c.Name, n, len(m.InputDelays()), len(m.RemoteDelays()))
		}
	}
}

// An oracle may ask for exact frames only if the printed lines are enough to find them.
func TestShowsAndInputNumbersGiveTheRecordedFrames(t *testing.T) {
	for _, name := range []string{"outage", "hitch", "held", "slow-ticks", "extrap-smooth", "rollback-far"} {
		g := Named(name)
		g.Shows, g.Duration = ShowsMoment, 10*time.Second
		m := Play(g, 1)
		truths, frames := lines(t, m.Logs["server"]), lines(t, m.Logs["p2"])
		presses, newest := m.Presses, 0
		for _, l := range lines(t, m.Logs["p1"]) {
			if !l.Press {
				newest = *l.Input
				continue
			}
			ran := truths[slices.IndexFunc(truths, func(l line) bool { return l.Inputs["p1"] > newest })]
			shown := frames[slices.IndexFunc(frames, func(l line) bool { return l.Shows != nil && *l.Shows >= ran.T })]
			wantNear(t, name+": a press's frame", shown.T, presses[0].Shown["p2"], 1e-6)
			presses = presses[1:]
		}
		if presses[0].Player != "p2" {
			t.Errorf("%s: the log lacks some of p1's presses", name)
		}
	}
}
