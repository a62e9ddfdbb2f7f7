package playtest

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/observer/telemetry"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/measure"
	"github.com/netlab/netlab/lab/link"
)

func create(t *testing.T, name string) *os.File {
	file, err := os.Create(filepath.Join(t.TempDir(), name))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	return file
}

func frame() string {
	return fmt.Sprintf("netlab: {\"t\": %.6f, \"draw\": {\"p1\": [0, 0]}}\n", unix(time.Now()))
}

func TestAFloodIsCutAndTheTelemetryAfterItIsKept(t *testing.T) {
	l := newLog("m", "p1", create(t, "p1.log"), time.Now)
	l.copyFrom(io.MultiReader(strings.NewReader(strings.Repeat("x", MaxOwn+3<<20)), strings.NewReader("\nlast words\n"+frame())))
	l.close(nil)
	text, _ := os.ReadFile(l.path)
	if len(text) > MaxOwn+1000 || strings.Count(string(text), "only its telemetry") != 1 || !strings.HasSuffix(string(text), "last words\n") || !l.drewItself {
		t.Errorf("the log has %d bytes, and the state is %+v", len(text), l.state())
	}
	if _, err := measure.Check(t.Context(), l.path); err != nil {
		t.Error(err)
	}
	if lines := l.excerpt.lines(); lines[len(lines)-2] != "last words" {
		t.Errorf("the last lines are %q", lines)
	}
}

func TestTheCauseOfACrashShowsHoweverLongItsStackTraceIs(t *testing.T) {
	for cause, stackFrame := range map[string]string{
		"panic: runtime error: index out of range [3] with length 2":    "main.step(0x%x)\n\t/game/step.go:12 +0x1d",
		"TypeError: Cannot read properties of undefined (reading 'x')":  "    at handleError (/game/client.js:%d:9)",
		`Exception in thread "main" java.lang.NullPointerException`:     "\tat Game.step(Game.java:%d)",
		"handle_crash: Program crashed with signal 11":                  "[%d] godot() [0x1a2b3c]",
		"Assertion failed: Pawn != nullptr [File:Game.cpp] [Line: 120]": "0x%x Game!Tick()",
	} {
		var output []string
		for i := range 100 {
			output = append(output, fmt.Sprint("error: no texture ", i))
		}
		output = append(output, cause)
		for i := range 500 {
			output = append(output, fmt.Sprintf(stackFrame, i))
		}
		l := newLog("m", "p1", create(t, "p1.log"), time.Now)
		l.copyFrom(strings.NewReader(strings.Join(append(output, frame()), "\n")))
		if lines := l.excerpt.lines(); !slices.Contains(lines, cause) || len(lines) > 20 {
			t.Errorf("want %q within 20 lines, got %q", cause, lines)
		}
	}
}

func TestEveryObjectOnALineIsFollowed(t *testing.T) {
	hello := fmt.Sprintf(`netlab: {"t": %.6f}`, unix(time.Now()))
	for _, between := range []string{"", "\r"} {
		l := newLog("m", "p1", create(t, "p1.log"), time.Now)
		l.copyFrom(strings.NewReader(hello + between + frame()))
		if !l.drewItself || l.mistake != nil {
			t.Errorf("with %q between two objects, the state is %+v", between, l.state())
		}
		l.copyFrom(strings.NewReader(frame()[:len(frame())-1] + between + "netlab: {]"))
		if l.mistake == nil || !strings.Contains(l.mistake.Error(), "broken telemetry line") {
			t.Errorf("a broken second object gives %v", l.mistake)
		}
	}
}

func TestTelemetryPastItsLimitIsAMistake(t *testing.T) {
	l := newLog("m", "p1", create(t, "p1.log"), time.Now)
	l.telemetryRoom = 2 * len(frame())
	l.copyFrom(strings.NewReader(frame() + frame()))
	fitted := l.mistake == nil
	l.copyFrom(strings.NewReader(frame()))
	if !fitted || l.mistake == nil {
		t.Errorf("two lines fit: %v; the third gives %v", fitted, l.mistake)
	}
}

// planOf has a player on each link.
func planOf(game plan.RealGame, links ...plan.Link) *plan.Plan {
	p := &plan.Plan{Duration: time.Second, Variants: []plan.Variant{{Model: plan.Program, TickRate: 60, Real: &game}}}
	for i, l := range links {
		p.Players = append(p.Players, plan.Player{Name: fmt.Sprint("p", i+1), Link: l})
	}
	return p
}

func packetsOf(t *testing.T, p *plan.Plan) *packets {
	k, err := newPackets(p, 1, time.Now(), create(t, "packets"))
	if err != nil {
		t.Fatal(err)
	}
	return k
}

func TestEventsCountFromTheWarmUpHoweverLongStartingTook(t *testing.T) {
	usual := link.Config{Delay: 30 * time.Millisecond}
	outage := plan.Schedule{Base: usual, Changes: []link.Change{{At: link.Time(time.Second), Config: link.Config{Loss: 1}}, {At: link.Time(2 * time.Second), Config: usual}}}
	k := packetsOf(t, planOf(plan.RealGame{}, plan.Link{Up: outage, Down: outage}))
	if at := k.epoch.Add(1500 * time.Millisecond); !slices.Equal(k.send(0, at, 100), []time.Time{at.Add(usual.Delay)}) {
		t.Error("before the warm-up, a packet does not take the usual time")
	}
	start := k.epoch.Add(time.Minute)
	k.begin(start)
	for i, lost := range []bool{false, true, true, false} {
		at := []time.Duration{999, 1000, 1999, 2000}[i] * time.Millisecond
		if arrivals := k.send(0, start.Add(at), 100); (arrivals == nil) != lost {
			t.Errorf("at %v: %v", at, arrivals)
		}
	}
	if k.count != 4 {
		t.Errorf("%d packets are recorded, want the 4 since the start", k.count)
	}
}

func TestLinksThatAreAlikeLoseDifferentPackets(t *testing.T) {
	lossy := plan.Schedule{Base: link.Config{Loss: 0.5}}
	l := plan.Link{Up: lossy, Down: lossy}
	k := packetsOf(t, planOf(plan.RealGame{}, l, l))
	k.begin(k.epoch)
	patterns := map[[64]bool]bool{}
	for route := range 4 {
		var drops [64]bool
		for i := range drops {
			drops[i] = k.send(route, k.epoch, 100) == nil
		}
		patterns[drops] = true
	}
	if len(patterns) != 4 {
		t.Errorf("four directions lose packets in %d patterns", len(patterns))
	}
}

func TestEachSeedStartsATraceAtAnotherPlace(t *testing.T) {
	trace, err := link.NewTrace([]link.Sample{{Delay: 10 * time.Millisecond}, {At: link.Time(time.Second), Delay: 90 * time.Millisecond}}, 2*time.Second)
	if err != nil {
		t.Fatal(err)
	}
	// The second seed starts 0.618 of the way in.
	for seed, want := range map[uint64]time.Duration{1: 10 * time.Millisecond, 2: 90 * time.Millisecond} {
		k, err := newPackets(planOf(plan.RealGame{}, plan.Link{Up: plan.Schedule{Base: link.Config{DelayTrace: trace}}}), seed, time.Now(), create(t, "packets"))
		if err != nil {
			t.Fatal(err)
		}
		k.begin(k.epoch)
		if got := k.send(0, k.epoch, 100)[0].Sub(k.epoch); got != want {
			t.Errorf("with seed %d, the first packet takes %v, want %v", seed, got, want)
		}
	}
}

const ms = link.Time(time.Millisecond)

// replayed tells of some packets of a match of a second, whose one player is 10 ms from the server and 90 ms back.
func replayed(t *testing.T, sent ...packet) (measure.Network, *tally.Recorder) {
	taking := func(delay time.Duration) plan.Schedule { return plan.Schedule{Base: link.Config{Delay: delay}} }
	p, file := planOf(plan.RealGame{}, plan.Link{Up: taking(10 * time.Millisecond), Down: taking(90 * time.Millisecond)}), create(t, "packets")
	k, err := newPackets(p, 1, time.Now(), file)
	if err != nil {
		t.Fatal(err)
	}
	for _, one := range sent {
		k.record(one)
	}
	if err := k.flush(); err != nil {
		t.Fatal(err)
	}
	recorder := tally.NewRecorder(1, 0, p.Duration, 1)
	network := packetFile{file, k.count}.replay(p, recorder, nil)
	if err := network.Finish(); err != nil {
		t.Fatal(err)
	}
	return network, recorder
}

func TestAPacketIsLateByTheDelayOfItsOwnDirection(t *testing.T) {
	for took, want := range map[link.Time]string{90 * ms: "no one packet", 190 * ms: "took 190 ms and not 90 ms"} {
		network, _ := replayed(t, packet{At: 400 * ms, Arrival: 400*ms + took, Bytes: 100, Route: 1})
		if got := network.WhyFrozen(0, 490*ms, 590*ms, false).Text; !strings.Contains(got, want) {
			t.Errorf("the freeze is because %q, want %q", got, want)
		}
	}
}

func TestALatePacketIsNotBlamedForAHaltThatTheAuthorityShares(t *testing.T) {
	network, _ := replayed(t, packet{At: 400 * ms, Arrival: 590 * ms, Bytes: 100, Route: 1})
	if got := network.WhyFrozen(0, 490*ms, 590*ms, true).Text; !strings.Contains(got, "no input") {
		t.Errorf("the freeze is because %q, want the lack of inputs", got)
	}
}

func TestACopyOfAPacketArrivesAtItsOwnTime(t *testing.T) {
	_, recorder := replayed(t, packet{At: 100 * ms, Arrival: 110 * ms, Copy: link.CopyArrives, CopyArrival: 130 * ms, Bytes: 100})
	if delay := recorder.Links[0].Delay; delay.N != 2 || delay.Min != 10_000 || delay.Max != 30_000 {
		t.Errorf("%d packets took from %d to %d µs, want two, of 10 and 30 ms", delay.N, delay.Min, delay.Max)
	}
}

func TestDoubts(t *testing.T) {
	for want, c := range map[string]struct {
		// Of a hundred packets, so many are so late.
		late, micros, dropped int64
		silent                bool
	}{
		"":                  {late: 4, micros: 15_000},
		"9.0 ms late":       {late: 10, micros: 9000},
		"1% 17.0 ms":        {late: 3, micros: 17_000},
		"dropped 3 packets": {late: 1, dropped: 3},
		"Nothing from p1":   {late: 1, silent: true},
	} {
		p := planOf(plan.RealGame{}, plan.Link{})
		h := newHealth(p)
		h.late[0].AddTimes(c.micros, c.late)
		h.late[0].AddTimes(100, 100-c.late)
		h.dropped.Add(c.dropped)
		h.sent[0] = !c.silent
		if got := strings.Join(h.doubts(p), " "); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLogsThatDoNotFitTheirWindowAreRefused(t *testing.T) {
	now := unix(time.Now())
	for want, starts := range map[string][2]float64{"differ in": {now - 5, now - 6}, "does not cover": {now + 100, now + 100}} {
		var logs []*measure.Log
		for i, name := range []string{"p1", "p2"} {
			l := newLog("m", name, create(t, name+".log"), time.Now)
			l.copyFrom(strings.NewReader(frame()))
			l.close(&telemetry.Window{Start: starts[i], Duration: 1})
			checked, err := measure.Check(t.Context(), l.path)
			if err != nil {
				t.Fatal(err)
			}
			logs = append(logs, checked)
		}
		if _, err := measure.NewMatch(t.Context(), logs, false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
