package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/engine/scene"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
)

func (l *lab) readingOf(key string) reading {
	all := l.panel().Controls
	return all[slices.IndexFunc(all, func(r reading) bool { return r.Key == key })]
}

func TestALinkSliderKeepsThePlayersApartInTheDownloadToo(t *testing.T) {
	const apart = "player = [{name = 'a', link = {rtt = '100ms', loss = '1%'}}, {name = 'b', link = {rtt = '20ms', loss = '4%'}}]"
	for _, c := range [][4]string{
		{"shooter", "link.rtt", "160ms", "30ms 160ms"},
		{apart, "link.rtt", "50ms", "50ms 0ms"},
		{apart, "link.loss", "2.5%", "2.5% 5.5%"},
		{"player = [{name = 'a', link.rtt = '40ms'}, {name = 'b', link = {preset = 'unity/4g', rtt = '200ms'}}]", "link.rtt", "210ms", "50ms 210ms"},
	} {
		l := labOf(c[0])
		l.set(c[1], c[2], 0)
		l.obey(request{Do: "outage"}, 0)
		text := must(must(l.origin.with(l.played)).TOML())
		downloaded := must(must(scenario.Parse("d.toml", []byte(text))).Plan())
		r := l.readingOf(c[1])
		for _, p := range []*plan.Plan{l.plan, downloaded} {
			got := r.readLink(p.Players[0].Link) + " " + r.readLink(p.Players[len(p.Players)-1].Link)
			if got != c[3] || l.news.Notice != "" || r.Reach == "" {
				t.Errorf("%v gave %s, with the notice %q and the reach %q", c, got, l.news.Notice, r.Reach)
			}
		}
	}
}

func TestAnotherPlayerKeepsTheRestOfTheirPreset(t *testing.T) {
	l := labOf("player = [{name = 'a', link.rtt = '400ms'}, {name = 'b', link.preset = 'unity/4g'}]")
	before := l.plan.Players[1].Link.Up.Base
	l.set("link.rtt", "420ms", 0)
	after := l.plan.Players[1].Link.Up.Base
	if after.Delay != before.Delay+10*time.Millisecond || after.Jitter != before.Jitter || after.Loss != before.Loss {
		t.Errorf("%+v became %+v", before, after)
	}
}

func TestASliderStaysWhereItWasPutAndNamesTheCardsThatFollow(t *testing.T) {
	l := labOf("duel")
	l.set("input_delay_ticks", "7", 0)
	r := l.readingOf("input_delay_ticks")
	if *r.Position != 7 || fmt.Sprint(r.Values) != "[7]" || !strings.HasPrefix(r.Reach, "Now on lockstep. Fixed by the scenario: rollback-0 (0),") {
		t.Errorf("it is at %v, reads %v and says %q", *r.Position, r.Values, r.Reach)
	}
}

func TestRefusalsAreInThePagesWords(t *testing.T) {
	for _, c := range [][4]string{
		{"duel", "bug", "no-replay", "no-replay cannot be switched on. It needs a reconciled card."},
		{"compare", "snapshot_rate", "100", `"naive" has a Snapshot rate of 100, above its Tick rate of 60`},
		{"netcode.snapshot_rate = 30", "tick_rate", "10", `"naive" has a Snapshot rate of 30, above its Tick rate of 10`},
	} {
		l := labOf(c[0])
		l.set(c[1], c[2], 0)
		if !strings.HasPrefix(l.news.Notice, c[3]) {
			t.Errorf("%v gave %q", c[:3], l.news.Notice)
		}
	}
}

func TestEveryControlAndBugIsDescribed(t *testing.T) {
	for _, r := range labOf("duel").panel().Controls {
		if r.About == "" {
			t.Errorf("%s has no description", r.Key)
		}
	}
	for _, bug := range plan.Bugs {
		if aboutBugs[bug] == "" {
			t.Errorf("%s has no description", bug)
		}
	}
}

func TestLagCompensationShowsInTheCardsHits(t *testing.T) {
	l := labOf("players = 4\nlink.rtt = '300ms'\nvariant = [{name = 'on', model = 'reconciled', max_rewind = '1s'}, {name = 'off', model = 'reconciled', max_rewind = '0s'}]")
	l.play(15 * time.Second)
	if on, off := l.figure(0, "% hits"), l.figure(1, "% hits"); on < 80 || on > 100 || off > on-20 {
		t.Errorf("%v%% of hits count with lag compensation, and %v%% without", on, off)
	}
}

func TestInputDelaySavesRollbacksOnTheCards(t *testing.T) {
	l := labOf("duel")
	l.play(5 * time.Second)
	rate := func(card int) float64 { return l.figure(card, "rollbacks/s") }
	if rate(0) <= rate(2) {
		t.Errorf("%v rollbacks a second with no input delay, and %v with 4 ticks", rate(0), rate(2))
	}
}

func TestSoccersCardsHaveTheBallsErrorWhichPredictionLowers(t *testing.T) {
	l := labOf("soccer")
	l.play(6 * time.Second)
	if interpolated, predicted := l.figure(0, "ball error"), l.figure(1, "ball error"); predicted >= interpolated {
		t.Errorf("the ball is %v off when interpolated, and %v when predicted", interpolated, predicted)
	}
}

func TestThePageIsToldOfAnEventBeforeDuringAndAfter(t *testing.T) {
	l := labOf("timeout") // its tunnel lasts from 5 s to 13 s
	for _, want := range []string{"“tunnel” starts in 1 s.", "“tunnel” is on for 5 s more.", "“tunnel” is on for 1 s more.", "Restart to see “tunnel” again."} {
		l.play(4 * time.Second)
		if got := l.message().Frame.Event; got != want {
			t.Errorf("at %v the page says %q, want %q", l.now(), got, want)
		}
	}
}

func TestThePanelGreysOutABugAndCallsAChangedPresetCustom(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds in a browser")
	}
	const preset = `document.getElementById("link.preset")`
	page := open(t, must(New(scenarioOf("duel"))), "#link.preset=unity/4g&input_delay_ticks=7")
	page.Wait(`document.querySelector("[value=no-replay]").disabled && !document.querySelector("[value=unseeded-random]").disabled`)
	page.Wait(`input_delay_ticks.value === "7" && document.querySelector(".legend").children.length === 4`)
	page.Click(`[id="link.rtt"]`)
	page.Wait(preset + `.selectedOptions[0].text === "custom"`)
	page.Screenshot("live-lab-duel")
	page.Wait(preset + `.value = "unity/4g", ` + preset + `.dispatchEvent(new Event("change"))`)
	page.Wait(`!location.hash.includes("rtt") && ` + preset + `.value === "unity/4g"`)
}

func TestYouAreThePlayerWhoIsFurthestAwayAndStayThatPlayer(t *testing.T) {
	l := labOf(`script = 'stop'
		link = {jitter = '0ms', loss = '0%'}
		player = [{name = 'a', link.rtt = '20ms'}, {name = 'b', link.rtt = '300ms'}, {name = 'c', link.rtt = '300ms'}]
		variant = [{model = 'naive'}]`)
	l.play(time.Second)
	m := l.matches[0]
	before := slices.Clone(m.drawn)
	l.obey(request{Do: "keys", Keys: keys{X: 1}}, 0)
	l.play(2 * time.Second)
	for player, drives := range []bool{false, true, false} {
		if x := player*scene.Stride + 1; (m.drawn[x] != before[x]) != drives {
			t.Errorf("player %d went from %d to %d", player, before[x], m.drawn[x])
		}
	}
	if delay := m.meter.inputDelay.mean(slotOf(l.now()), recentSlots); delay == nil || *delay < 300 {
		t.Errorf("the delay is %v ms, over a round trip of 300", delay)
	}
	if rtt := l.readingOf("link.rtt").Values; !slices.Equal(rtt, []string{"300ms"}) {
		t.Errorf("the slider reads %v", rtt)
	}
	l.set("link.rtt", "0ms", 0)
	l.restart()
	if info := l.matchInfo(); info.You != 1 || info.YourName != "b" {
		t.Errorf("with all links alike you are %d, %s", info.You, info.YourName)
	}
}
