package align

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// snapshotLinks carries a snapshot of each tick for which sends holds, in 2.5 ticks, unless it is lost.
type snapshotLinks struct {
	steadyLinks
	sends, lost func(tick int) bool
}

func (l snapshotLinks) newest(now int) int {
	n := max(0, now-3)
	for n > 0 && (!l.sends(n) || l.lost(n)) {
		n--
	}
	return n
}

func (l snapshotLinks) Heard(_ int, at link.Time) (newest, next link.Time, found bool) {
	n := l.newest(int(at / link.Time(tick)))
	after := n + 1
	for !l.sends(after) {
		after++
	}
	return link.Time(n) * link.Time(tick), link.Time(after) * link.Time(tick), true
}

func noneLost(int) bool { return false }

// The runner rests for the second half of every 2 s. Ticks are 10 ms, and every fourth has a snapshot.
func TestPacketsShowAFreezeInARestButNoneWhereNothingWasSent(t *testing.T) {
	const ticks, measured = 2400, 1600
	rests := func(n int) bool { return n%200 >= 100 }
	inOutage := func(n int) bool { return n%400 >= 120 && n%400 < 160 }
	for name, c := range map[string]struct {
		links     snapshotLinks
		frozenPct float64
	}{
		// Of each 400 frames, the 44 from one snapshot to the next have one picture, and 10 may.
		"an outage": {snapshotLinks{sends: func(n int) bool { return n%4 == 0 }, lost: inOutage}, 100 * (44 - 10) / 400.0},
		"a silence": {snapshotLinks{sends: func(n int) bool { return n%4 == 0 && !rests(n-4) }, lost: noneLost}, 0},
		// It sends every 80 ms, and in a rest only every 240 ms, which is longer than a picture may stand.
		"a slower beat": {snapshotLinks{sends: func(n int) bool { return n%8 == 0 && !rests(n-8) || n%24 == 0 }, lost: noneLost}, 0},
	} {
		c.links.flight = 2 * tick
		r := tally.NewRecorder(2, 2*time.Second, measured*tick, 1)
		a := New(Config{Recorder: r, Names: names, Links: c.links})
		steps, _ := zigzag(rand.New(rand.NewPCG(1, 0)), ticks)
		places := []Vector{{}}
		for n, ran := 1, 0; n <= ticks; n++ {
			if !rests(n) {
				ran++
			}
			places = append(places, steps[ran])
			at := link.Time(n) * link.Time(tick)
			if rests(n) != rests(n-1) { // a rest with no release could be a halt, and there would be no figure
				a.Pressed(runner, at-2*link.Time(tick))
			}
			a.Moved(server, viewer, at, Vector{})
			a.Moved(server, runner, at, places[n])
			a.Drew(viewer, at, []Point{{Life: 1}, {Vector: places[c.links.newest(n)], Life: 1}}, nil, false)
		}
		a.Finish(ticks * link.Time(tick))
		if got := 100 * r.Players[viewer][metric.Frozen].Mean(); !(math.Abs(got-c.frozenPct) <= 0.5) {
			t.Errorf("%s: %.2f%% of frames are frozen, want %.2f", name, got, c.frozenPct)
		}
	}
}

func (snapshotLinks) WhyFrozen(int, link.Time, link.Time, bool) tally.Cause { return tally.Cause{} }

// The runner rests for the second half of every 2 s. The screen draws each snapshot as it comes, but in every other
// run and the rest that follows it, it holds them back for 60 ms. A picture in a rest does not show which.
func TestARestIsNotAsFreshAsThePacketsOnAScreenThatOftenHoldsThemBack(t *testing.T) {
	const ticks = 2400
	links := snapshotLinks{steadyLinks{flight: 2 * tick}, func(n int) bool { return n%4 == 0 }, noneLost}
	r := tally.NewRecorder(2, 2*time.Second, 16*time.Second, 1)
	a := New(Config{Recorder: r, Names: names, Links: links})
	steps, _ := zigzag(rand.New(rand.NewPCG(1, 0)), ticks)
	places := []Vector{{}}
	var ages metric.Stat
	for n, ran, shown := 1, 0, 0; n <= ticks; n++ {
		if n%200 < 100 {
			ran++
		}
		places = append(places, steps[ran])
		held := 6 * ((n + 350) / 200 % 2)
		shown = max(shown, links.newest(n-held))
		at := link.Time(n) * link.Time(tick)
		a.Moved(server, viewer, at, Vector{})
		a.Moved(server, runner, at, places[n])
		a.Drew(viewer, at, []Point{{Life: 1}, {Vector: places[shown], Life: 1}}, nil, false)
		if r.Counts(at) {
			ages.Note(int64(n-shown) * tick.Microseconds())
		}
	}
	a.Finish(ticks * link.Time(tick))
	if got := r.Players[viewer][metric.ViewAge]; !(math.Abs(got.Mean()-ages.Mean()) <= 10_000) {
		t.Errorf("%d ages of %.0f µs, want %.0f", got.N, got.Mean(), ages.Mean())
	}
}
