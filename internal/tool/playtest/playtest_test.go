package playtest

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/observer/telemetry"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/measure"
	"github.com/netlab/netlab/internal/tool/proxy"
	"github.com/netlab/netlab/lab/link"
	"github.com/netlab/netlab/lab/match"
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
	l := newLog("p1", create(t, "p1.log"))
	l.copyFrom(io.MultiReader(strings.NewReader(strings.Repeat("x", MaxOwn+3<<20)), strings.NewReader("\nlast words\n"+frame())))
	l.close(nil)
	text, _ := os.ReadFile(l.path)
	if len(text) > MaxOwn+1000 || strings.Count(string(text), "only its telemetry follows") != 1 || !l.drewItself {
		t.Errorf("the log has %d bytes, and the state is %+v", len(text), l.state())
	}
	if _, err := measure.Check(t.Context(), l.path); err != nil {
		t.Error(err)
	}
	if lines := l.lastLines(); lines[len(lines)-2] != "last words" {
		t.Errorf("the last lines are %q", lines)
	}
}

func TestTelemetryPastItsLimitIsAMistake(t *testing.T) {
	l := newLog("p1", create(t, "p1.log"))
	l.telemetryRoom = 2 * len(frame())
	l.copyFrom(strings.NewReader(frame() + frame()))
	fitted := l.mistake == nil
	l.copyFrom(strings.NewReader(frame()))
	if !fitted || l.mistake == nil {
		t.Errorf("two lines fit: %v; the third gives %v", fitted, l.mistake)
	}
}

func TestEventsCountFromTheWarmUpHoweverLongStartingTook(t *testing.T) {
	usual := link.Config{Delay: 30 * time.Millisecond}
	outage := plan.Schedule{Base: usual, Changes: []link.Change{{At: link.Time(time.Second), Config: link.Config{Loss: 1}}, {At: link.Time(2 * time.Second), Config: usual}}}
	k, err := newPackets(&plan.Plan{Players: []plan.Player{{Link: plan.Link{Up: outage, Down: outage}}}}, create(t, "packets"))
	if err != nil {
		t.Fatal(err)
	}
	carry := k.carrier(0)
	if fate := carry(0, k.epoch.Add(1500*time.Millisecond), 100); fate.Drop != link.NotDropped || fate.Arrival != link.Time(usual.Delay) {
		t.Errorf("before the warm-up: %+v", fate)
	}
	start := k.begin()
	for i, lost := range []bool{false, true, true, false} {
		at := []time.Duration{999, 1000, 1999, 2000}[i] * time.Millisecond
		if fate := carry(0, start.Add(at), 100); (fate.Drop == link.Lost) != lost {
			t.Errorf("at %v: %+v", at, fate)
		}
	}
	if k.count != 4 {
		t.Errorf("%d packets are recorded, want the 4 since the start", k.count)
	}
}

func TestDoubts(t *testing.T) {
	for want, r := range map[string]proxy.Results{
		"":                  {Own: proxy.Own{Clients: 1}, TimingErrorMS: match.Spread{P95: 1, P99: 3, Max: 40}},
		"9.0 ms late":       {Own: proxy.Own{Clients: 1}, TimingErrorMS: match.Spread{P95: 9, P99: 9}},
		"dropped 3 packets": {Own: proxy.Own{Clients: 1, NoRoom: 1, SystemDropped: new(int64(2))}},
		"Nothing from p1":   {},
	} {
		n := network{plan: &plan.Plan{Players: []plan.Player{{Name: "p1"}}}, results: []*proxy.Results{&r}}
		if got := strings.Join(n.doubts(), " "); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLogsThatDoNotFitTheirWindowAreRefused(t *testing.T) {
	now := unix(time.Now())
	for want, starts := range map[string][2]float64{"differ in": {now - 5, now - 6}, "does not cover": {now + 100, now + 100}} {
		var logs []*measure.Log
		for i, name := range []string{"p1", "p2"} {
			l := newLog(name, create(t, name+".log"))
			l.copyFrom(strings.NewReader(frame()))
			l.close(&telemetry.Window{Start: starts[i], Duration: 1})
			checked, err := measure.Check(t.Context(), l.path)
			if err != nil {
				t.Fatal(err)
			}
			logs = append(logs, checked)
		}
		if _, err := measure.NewMatch(logs); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
