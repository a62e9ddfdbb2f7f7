package web

import (
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/scenario"
)

func TestADragIsUndoneAsOneAndANetcodeKeyRestartsEveryMatch(t *testing.T) {
	l := labOf(standing)
	expect := func(do string, want settings, canUndo, canRedo bool) {
		t.Helper()
		l.obey(request{Do: do}, 0)
		if p := l.message().Panel; !maps.Equal(p.Settings, want) || p.CanUndo != canUndo || p.CanRedo != canRedo {
			t.Errorf("after %s the settings are %v, with undo %v and redo %v", do, p.Settings, p.CanUndo, p.CanRedo)
		}
	}
	for _, value := range []string{"210ms", "250ms", "300ms"} {
		l.set("link.rtt", value, 1)
	}
	l.play(time.Second)
	l.set("tick_rate", "30", 2)
	if l.now() != 0 || slices.ContainsFunc(l.matches, func(s *liveMatch) bool { return s.variant.TickRate != 30 }) {
		t.Error("the tick rate did not restart every match")
	}
	expect("undo", settings{"link.rtt": "300ms"}, true, true)
	expect("undo", settings{}, false, true)
	expect("undo", settings{}, false, true)
	expect("redo", settings{"link.rtt": "300ms"}, true, true)
	expect("reset", settings{}, true, false)
	expect("undo", settings{"link.rtt": "300ms"}, true, true)
}

func TestSlidersCanReplaceAllOfAPresetAndOfTheCommandsFlags(t *testing.T) {
	s := scenarioOf("one-slow-player")
	if err := s.Override("delay", "10ms"); err != nil {
		t.Fatal(err)
	}
	l := newLab(must(newOrigin(s, nil)), nil)
	for _, set := range [][2]string{{"link.burst", "50ms"}, {"link.preset", "unity/4g"}, {"link.rtt", "80ms"}, {"link.jitter", "2ms"}, {"link.loss", "1%"}} {
		l.set(set[0], set[1], 0)
	}
	for _, player := range l.plan.Players {
		if c := player.Link.Up.Base; l.news.Notice != "" || c.Delay != 40*time.Millisecond || c.Jitter != 2*time.Millisecond || c.Loss != 0.01 || c.Burst != 0 {
			t.Errorf("%s has %+v, with the notice %q", player.Name, c, l.news.Notice)
		}
	}
}

func TestAScenarioWithATraceNeedsItsFileOnlyAtTheStart(t *testing.T) {
	dir := t.TempDir()
	trace := filepath.Join(dir, "ping.txt")
	var pings strings.Builder
	for i := range 50 {
		fmt.Fprintf(&pings, "64 bytes from 127.0.0.1: icmp_seq=%d ttl=64 time=%d ms\n", i+1, 70+i%2*20)
	}
	if err := os.WriteFile(trace, []byte(pings.String()), 0o644); err != nil {
		t.Fatal(err)
	}
	o := must(newOrigin(must(scenario.Parse(filepath.Join(dir, "s.toml"), []byte("link.trace = 'ping.txt'"))), nil))
	os.Remove(trace)
	l := newLab(o, nil)
	if shown := l.panel().Controls[1]; shown.Key != "link.rtt" || *shown.Position != 80 {
		t.Errorf("%s shows %v", shown.Key, shown.Values)
	}
	for _, set := range [][2]string{{"link.rtt", "200ms"}, {"link.loss", "2%"}, {"link.jitter", "1ms"}, {"tick_rate", "30"}, {"link.preset", "unity/dsl"}} {
		l.set(set[0], set[1], 0)
		l.obey(request{Do: "outage"}, 0)
		l.play(outageSpan)
		if l.news.Notice != "" || l.matches[naive].failure != nil || l.matches[naive].view(l.now(), false).flying() {
			t.Errorf("%v gave %q and %v", set, l.news.Notice, l.matches[naive].failure)
		}
	}
}

func TestARefusedSettingIsExplainedAndChangesNothing(t *testing.T) {
	for _, c := range [][3]string{
		{"link.trace", "ping.txt", "no setting"},
		{"link.rate_trace", "ping.txt", "no setting"},
		{"players", "200", "no setting"},
		{"link.rtt", "2s", "0ms to 1000ms"},
		{"link.loss", "5", "0% to 50%"},
		{"tick_rate", "auto", "5 to 128"},
		{"bug", "no-reply", "no-replay"},
		{"snapshot_rate", "100", "above its Tick rate of 60"},
	} {
		l := labOf(standing)
		l.set(c[0], c[1], 0)
		opened := newLab(l.origin, url.Values{c[0]: {c[1]}})
		for _, m := range []message{l.message(), opened.message()} {
			if !strings.Contains(m.Notice, c[2]) || len(m.Panel.Settings) > 0 || m.Panel.CanUndo {
				t.Errorf("%s=%s gave %q and %v", c[0], c[1], m.Notice, m.Panel.Settings)
			}
		}
	}
}

func TestEveryControlThatIsOfferedWorksAtBothEnds(t *testing.T) {
	for _, builtIn := range []string{"compare", "duel", "one-slow-player", "transports"} {
		l := labOf(builtIn)
		for _, r := range l.panel().Controls {
			if r.Idle != "" || r.Key == bugKey || r.Key == "tick_rate" || r.Key == "snapshot_rate" { // these depend on others
				continue
			}
			values := r.Options
			if values == nil {
				values = []string{count(int(r.Min)) + r.Unit, count(int(r.Max)) + r.Unit}
			}
			for _, value := range []string{values[0], values[len(values)-1]} {
				l.set(r.Key, value, 0)
				if now := l.readingOf(r.Key); l.played[r.Key] != value && !now.same(now.Values[0], value) {
					t.Errorf("%s: %s=%s: %s", builtIn, r.Key, value, l.news.Notice)
				}
				l.step()
				l.obey(request{Do: "undo"}, 0)
			}
		}
	}
}

func TestAnAddressLosesOnlyTheSettingsThatDoNotFit(t *testing.T) {
	for _, c := range []struct{ source, address, kept, leftOut string }{
		{"duel", "link.rtt=200ms&bug=no-replay&max_prediction=3", "link.rtt=200ms&max_prediction=3", "bug"},
		{"compare", "link.preset=unity/4g&link.loss=5%25&snapshot_rate=100&players=9", "link.preset=unity/4g&link.loss=5%25", "players snapshot_rate"},
		{"netcode.snapshot_rate = 30\nvariant = [{model = 'naive'}]", "tick_rate=10&snapshot_rate=5&bug=no-trim", "tick_rate=10&snapshot_rate=5", "bug"},
	} {
		m := newLab(labOf(c.source).origin, must(url.ParseQuery(c.address))).message()
		want := settings{}
		for key, values := range must(url.ParseQuery(c.kept)) {
			want[key] = values[0]
		}
		var named []string
		for line := range strings.Lines(m.Notice) {
			named = append(named, strings.Split(line, `"`)[1])
		}
		if !maps.Equal(m.Panel.Settings, want) || strings.Join(named, " ") != c.leftOut {
			t.Errorf("%s kept %v, with the notice %q", c.address, m.Panel.Settings, m.Notice)
		}
	}
}

func TestAControlMovedAwayAndBackLeavesTheScenarioAsItWas(t *testing.T) {
	const lopsided = "link = {up.delay = '80ms', down.delay = '20ms', up.loss = '4%'}"
	for _, c := range [][4]string{
		{"compare", "input_delay_ticks", "7", asInScenario},
		{"shooter", "tick_rate", "128", asInScenario},
		{"soccer", "predict", "all", asInScenario},
		{"compare", "max_rewind", "0ms", labOf("compare").readingOf("max_rewind").Values[0]},
		{lopsided, "link.rtt", "300ms", "100ms"},
		{lopsided, "link.loss", "9%", "4%"},
	} {
		l := labOf(c[0])
		before := fmt.Sprint(l.plan.Variants, l.plan.Players)
		l.set(c[1], c[2], 0)
		if r := l.readingOf(c[1]); l.played[c[1]] != c[2] || r.Mixed != (c[3] == asInScenario) {
			t.Errorf("%v: the settings are %v, and mixed is %v", c, l.played, r.Mixed)
		}
		l.set(c[1], c[3], 0)
		if after := fmt.Sprint(l.plan.Variants, l.plan.Players); after != before || len(l.played) > 0 {
			t.Errorf("%v turned\n%s\ninto\n%s", c, before, after)
		}
	}
}
