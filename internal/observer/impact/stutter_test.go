package impact

import (
	"testing"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

func TestAScreenThatStuttersAfterAServerHitchHasNotRecovered(t *testing.T) {
	p := &plan.Plan{Duration: 20 * time.Second, Players: make([]plan.Player, 1), Events: []plan.Event{{At: 5000 * ms, For: 1000 * ms}}}
	p.Server.Hitches = []plan.Period{{From: link.Time(5000 * ms), To: link.Time(6000 * ms)}}
	w := Slots(p)
	freeze := func(from, length time.Duration) { w.Note(tally.Freeze, 0, from, from+length, length.Microseconds()) }
	freeze(5000*ms, 1000*ms)
	for at := 6000 * ms; at <= 8000*ms; at += 50 * ms {
		freeze(at, 33*ms)
	}
	freeze(8500*ms, 33*ms) // alone, and so no stutter
	if got, _ := Assess(p, w)[0].Recovery(); got != 2040*ms {
		t.Errorf("the recovery is %v, want the stutter's 2033 ms, rounded up", got)
	}
}
