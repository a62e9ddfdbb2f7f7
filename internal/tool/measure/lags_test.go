package measure

import (
	"testing"
	"time"

	"github.com/netlab/netlab/lab/link"
)

func TestAnEarlyPictureProvesAnOffsetOnlyIfOneWouldExplainIt(t *testing.T) {
	const ms = time.Millisecond
	// Both players' inputs seem to take 200 ms, and a step is 20 ms.
	for name, c := range map[string]struct {
		authority   int
		age, lasts  time.Duration
		provesEarly bool
	}{
		"before the server":              {2, -100 * ms, 5 * time.Second, true},
		"for a moment":                   {2, -100 * ms, 2 * time.Second, false},
		"by less than a step":            {2, -15 * ms, 5 * time.Second, false},
		"guessed up to the newest input": {2, -200 * ms, 5 * time.Second, false},
		"before a peer confirms it":      {1, -100 * ms, 5 * time.Second, false},
		"before it was sampled":          {1, -250 * ms, 5 * time.Second, true},
	} {
		o := &offsets{grid: newGrid(0, 10), authority: c.authority, clients: []offset{{uplink: curve{0.2}}, {uplink: curve{0.2}}}}
		l := lags{offsets: o, screens: []screenLags{{step: 0.02, sees: newSeries(o.grid), early: newSeries(o.grid)}}}
		for at := time.Duration(0); at < c.lasts; at += 20 * ms {
			l.add(0, 1, link.Time(at), c.age+200*ms, c.age)
		}
		if got := l.drewEarly() == 0; got != c.provesEarly {
			t.Errorf("%s: the proof is %v", name, got)
		}
	}
}
