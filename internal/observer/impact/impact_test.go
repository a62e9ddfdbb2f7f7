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
		"past the end":     {[]plan.Event{{At: 19000 * ms, For: 5000 * ms}}, [][2]time.Duration{{19000, 20000}}, []time.Duration{Never}},
		"worst repeat": {[]plan.Event{{At: 3000 * ms, For: 200 * ms, Every: 1000 * ms}},
			[][2]time.Duration{{3000, 3250}, {4000, 4320}, {5000, 5210}}, []time.Duration{120 * ms}},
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
				got = append(got, harm.Recovery())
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

func TestLastingHarmNeverPassesForARecovery(t *testing.T) {
	for at, known := range map[time.Duration]bool{0: false, 2990 * ms: false, 3000 * ms: true} {
		p := &plan.Plan{Duration: 20 * time.Second, Players: make([]plan.Player, 1), Events: []plan.Event{{At: at, For: 500 * ms}}}
		w := Slots(p)
		w.Note(tally.OwnError, 0, 0, p.Duration-ms, 10)
		w.Note(tally.OwnError, 0, at, p.Duration-ms, 100)
		got := Assess(p, w)[0]
		lasts := len(got.Harms) == 1 && got.Harms[0].Recovery() == Never
		if got.Unknown == known || lasts != known {
			t.Errorf("harm from %v to the end is %+v", at, got)
		}
	}
}

func TestAnUnfinishedRepeatHidesNoOther(t *testing.T) {
	// The repeats end at 5.5, 10.5 and 15.5 s.
	p := &plan.Plan{Duration: 18 * time.Second, Players: make([]plan.Player, 2),
		Events: []plan.Event{{At: 5000 * ms, For: 500 * ms, Every: 5000 * ms}}}
	type spell struct {
		seed, player int
		from, to     time.Duration
	}
	for name, c := range map[string]struct {
		bad        []spell
		longest    time.Duration
		unfinished int
	}{
		"all finish":              {[]spell{{0, 0, 5000, 5700}, {0, 0, 15000, 15800}}, 300 * ms, 0},
		"the last is cut":         {[]spell{{0, 0, 5000, 5700}, {0, 0, 15000, 18000}}, 200 * ms, 1},
		"on both screens":         {[]spell{{0, 0, 5000, 5700}, {0, 0, 15000, 18000}, {0, 1, 15000, 18000}}, 200 * ms, 1},
		"in another seed":         {[]spell{{0, 0, 5000, 5700}, {1, 0, 15000, 18000}}, 200 * ms, 1},
		"lasting from the second": {[]spell{{0, 0, 5000, 5700}, {0, 0, 10000, 18000}}, 200 * ms, 2},
		"one screen never mends":  {[]spell{{0, 0, 5000, 5700}, {0, 1, 5000, 18000}}, Never, 3},
	} {
		var seeds Seeds
		merged := Slots(p)
		for seed := range 2 {
			w := Slots(p)
			for _, slots := range []*tally.Worst{w, merged} {
				slots.Note(tally.OwnError, 0, 0, p.Duration-ms, 10)
				slots.Note(tally.OwnError, 1, 0, p.Duration-ms, 10)
				for _, bad := range c.bad {
					if bad.seed == seed {
						slots.Note(tally.OwnError, bad.player, bad.from*ms, bad.to*ms, 100)
					}
				}
			}
			seeds.Add(Assess(p, w))
		}
		if longest, unfinished := seeds.Assess(p, merged)[0].Recovery(); longest != c.longest || unfinished != c.unfinished {
			t.Errorf("%s: %v and %d unfinished, want %v and %d", name, longest, unfinished, c.longest, c.unfinished)
		}
	}
}
