package summary

import (
	"testing"
	"time"

	"github.com/netlab/netlab/internal/observer/impact"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// The event ends between two hundredths of a second, so that the slots around it are not all of one length.
func TestARecoveryIsRoundedUpToTenMilliseconds(t *testing.T) {
	const ms = time.Millisecond
	const start, end = 5000 * ms, 5507 * ms
	p := &plan.Plan{Duration: 20 * time.Second, Players: []plan.Player{{Name: "p1"}}, Events: []plan.Event{{At: start, For: end - start}}}
	wantRecovery := func(frozenAfter time.Duration, want float64) {
		t.Helper()
		w := impact.Slots(p)
		w.Note(tally.Freeze, 0, start, end+frozenAfter, (end + frozenAfter - start).Microseconds())
		events, _ := eventsOf(p, impact.Assess(p, w), w)
		if all, own := *events[0].RecoveryMS, *events[0].Hits[0].RecoveryMS; all != want || own != want {
			t.Errorf("a freeze that outlasts the event by %v gives %g ms, and %g for its player; want %g", frozenAfter, all, own, want)
		}
	}
	wantRecovery(0, 0)
	for _, tens := range []int{10, 20, 30, 40, 50, 60, 70, 210, 2990, 3000} {
		for under := range 10 {
			wantRecovery(time.Duration(tens-under)*ms, float64(tens))
		}
	}
}
