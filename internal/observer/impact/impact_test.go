package impact

import (
	"slices"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/plan"
)

const ms = time.Millisecond

func TestRecovery(t *testing.T) {
	const notHit = -1
	once := plan.Event{At: 5000 * ms, For: 500 * ms}
	for name, c := range map[string]struct {
		events []plan.Event
		// bad has the times, in ms, at which the error is 100 and not the usual 10.
		bad  [][2]time.Duration
		want []time.Duration
	}{
		"harmless":         {[]plan.Event{once}, nil, []time.Duration{notHit}},
		"plain":            {[]plan.Event{once}, [][2]time.Duration{{5100, 5730}}, []time.Duration{230 * ms}},
		"over in time":     {[]plan.Event{once}, [][2]time.Duration{{5100, 5200}}, []time.Duration{0}},
		"relapse":          {[]plan.Event{once}, [][2]time.Duration{{5100, 5600}, {5800, 5900}}, []time.Duration{400 * ms}},
		"later, unrelated": {[]plan.Event{once}, [][2]time.Duration{{5100, 5600}, {6000, 6100}}, []time.Duration{100 * ms}},
		"lasting":          {[]plan.Event{once}, [][2]time.Duration{{5100, 20000}}, []time.Duration{Never}},
		"at time 0":        {[]plan.Event{{For: 500 * ms}}, [][2]time.Duration{{0, 640}}, []time.Duration{140 * ms}},
		"past the end":     {[]plan.Event{{At: 19000 * ms, For: 5000 * ms}}, [][2]time.Duration{{19000, 20000}}, []time.Duration{Never}},
		"worst repeat": {[]plan.Event{{At: 1000 * ms, For: 200 * ms, Every: 1000 * ms}},
			[][2]time.Duration{{1000, 1250}, {2000, 2320}, {3000, 3210}}, []time.Duration{120 * ms}},
		"overlapping": {[]plan.Event{once, {At: 5300 * ms, For: 700 * ms}}, [][2]time.Duration{{5000, 6100}}, []time.Duration{600 * ms, 100 * ms}},
		"harmless, then harmful": {[]plan.Event{once, {At: 5800 * ms, For: 200 * ms}},
			[][2]time.Duration{{5800, 6050}}, []time.Duration{notHit, 50 * ms}},
	} {
		p := &plan.Plan{Duration: 20 * time.Second, Players: make([]plan.Player, 2), Events: c.events}
		w := Slots(p)
		for at := time.Duration(0); at < p.Duration; at += ms {
			w.Note(tally.OwnError, 0, at, at, 10)
			w.Note(tally.OwnError, 1, at, at, 100) // always bad, so never worse than usual
		}
		for _, bad := range c.bad {
			w.Note(tally.OwnError, 0, bad[0]*ms, bad[1]*ms, 100)
		}
		var got []time.Duration
		for _, impact := range Assess(p, w) {
			if len(impact.Harms) == 0 {
				got = append(got, notHit)
			}
			for _, harm := range impact.Harms {
				got = append(got, harm.Recovery)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: recoveries %v, want %v", name, got, c.want)
		}
	}
}

func TestSlotsAreBoundedAndNeedAnEvent(t *testing.T) {
	p := &plan.Plan{Duration: 24 * time.Hour, Players: make([]plan.Player, 256)}
	if Slots(p) != nil {
		t.Error("a match without events has slots")
	}
	p.Events = []plan.Event{{For: time.Second, Every: time.Minute}}
	if slots := len(Slots(p).Screens[0]) * 256; slots > maxSlots {
		t.Errorf("%d slots", slots)
	}
}

func TestAnEventThatFillsTheMatchIsUnknown(t *testing.T) {
	p := &plan.Plan{Duration: time.Second, Players: make([]plan.Player, 1), Events: []plan.Event{{For: time.Second}}}
	if !Assess(p, Slots(p))[0].Unknown {
		t.Error("it was assessed with nothing to compare with")
	}
}
