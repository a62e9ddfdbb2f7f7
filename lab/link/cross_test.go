package link_test

import (
	"testing"
	"time"

	"github.com/netlab/netlab/lab/link"
)

// At this rate a packet of the cross traffic takes 10 ms, one of 150 bytes takes 1 ms, and the queue holds 200 ms.
var narrow = link.Config{Rate: 1_200_000, Queue: 30_000}

func crossed(bits int64) link.Config {
	c := narrow
	c.CrossTraffic = bits
	return c
}

func atMS(n int) link.Time { return link.Time(n) * link.Time(time.Millisecond) }

func direction(t *testing.T, c link.Config, changes ...link.Change) *link.Direction {
	t.Helper()
	d, err := link.New(c, 7, changes...)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// waits sends 150 bytes every 47 ms, and returns how long those that arrive waited for others.
func waits(d *link.Direction, from, to link.Time) (all []time.Duration) {
	for now := from; now < to; now += atMS(47) {
		if fate := d.Send(now, 150); fate.Drop == link.NotDropped {
			all = append(all, fate.Arrival.Sub(now)-time.Millisecond)
		}
	}
	return all
}

func meanOf(all []time.Duration) (sum time.Duration) {
	for _, wait := range all {
		sum += wait
	}
	return sum / time.Duration(len(all))
}

func allWithin(t *testing.T, got []time.Duration, low, high time.Duration) {
	t.Helper()
	if len(got) == 0 {
		t.Fatal("nothing arrived")
	}
	for i, wait := range got {
		if wait < low || wait > high {
			t.Fatalf("packet %d waited %v, want %v to %v", i, wait, low, high)
		}
	}
}

func TestOracleS5CrossTrafficAboveTheRateFillsTheQueue(t *testing.T) {
	const year = 365 * 24 * 3600 * 1000
	for _, from := range []link.Time{atMS(1000), atMS(year)} {
		got := waits(direction(t, crossed(2_000_000)), from, from+atMS(20_000))
		allWithin(t, []time.Duration{meanOf(got)}, 180*time.Millisecond, 200*time.Millisecond)
		// At its lowest the queue was just too full for a packet, has since lost one, and waits 6 ms for the next.
		allWithin(t, got, (200-10-10-6)*time.Millisecond, 200*time.Millisecond)
	}
}

func TestOracleS5CrossTrafficAtHalfTheRateCostsLessThanOnePacket(t *testing.T) {
	got := waits(direction(t, crossed(600_000)), 0, atMS(47*2000))
	allWithin(t, got, 0, 10*time.Millisecond)
	// The link is busy half of the time, with half of a packet left on average. The probes meet 20 phases, 1 ms apart.
	if mean := meanOf(got); (mean - 2500*time.Microsecond).Abs() > 300*time.Microsecond {
		t.Errorf("the mean wait is %v, want 2.5ms", mean)
	}
}

func TestCrossTrafficQueuesOnlyWhileItLasts(t *testing.T) {
	d := direction(t, narrow, link.Change{At: atMS(1000), Config: crossed(1_800_000)}, link.Change{At: atMS(1200), Config: narrow})
	allWithin(t, waits(d, 0, atMS(1000)), 0, 0)
	// For 200 ms it brings half as much again as can leave.
	allWithin(t, waits(d, atMS(1200), atMS(1201)), 100*time.Millisecond, 110*time.Millisecond)
	allWithin(t, waits(d, atMS(1320), atMS(2000)), 0, 0)
}

func TestCrossTrafficFillsNetemsLimit(t *testing.T) {
	c := crossed(1_500_000)
	c.Limit = 10
	// A packet that finds a place has at most nine before it, of which one is partly sent and up to three are small.
	allWithin(t, waits(direction(t, c), atMS(1000), atMS(9000)), 45*time.Millisecond, 90*time.Millisecond)
}

func holdFor300ms(t *testing.T, c link.Config) *link.Direction {
	held := c
	held.Hold = true
	return direction(t, c, link.Change{At: atMS(100), Config: held}, link.Change{At: atMS(400), Config: c})
}

func TestOracleS9HeldPacketsLeaveTogetherAtTheEnd(t *testing.T) {
	d := holdFor300ms(t, link.Config{Delay: 20 * time.Millisecond})
	for at := 0; at < 500; at += 10 {
		want := at + 20
		if at >= 100 && at < 400 {
			want = 420
		}
		if got := d.Send(atMS(at), 150); got != (link.Fate{Arrival: atMS(want)}) {
			t.Errorf("sent at %d ms: %+v, want it to arrive at %d ms", at, got, want)
		}
	}
}

func TestHeldPacketsKeepTheirOrderThroughJitter(t *testing.T) {
	d := holdFor300ms(t, link.Config{Delay: 20 * time.Millisecond, Jitter: 15 * time.Millisecond})
	last := atMS(405)
	for at := 100; at < 400; at += 10 {
		arrival := d.Send(atMS(at), 150).Arrival
		if arrival < last || arrival > atMS(435) {
			t.Fatalf("sent at %d ms, it arrives at %d, and the one before at %d", at, arrival, last)
		}
		last = arrival
	}
}

func TestHeldPacketsWaitInTheQueueAndLeaveAtTheRate(t *testing.T) {
	d := holdFor300ms(t, narrow)
	for i := range 25 {
		want := link.Fate{Arrival: atMS(410 + 10*i)}
		if i >= 20 {
			want = link.Fate{Drop: link.Overflowed}
		}
		if got := d.Send(atMS(100+10*i), 1500); got != want {
			t.Errorf("packet %d: %+v, want %+v", i, got, want)
		}
	}
}

func TestAHoldMustEnd(t *testing.T) {
	held := link.Config{Hold: true}
	if _, err := link.New(held, 1); err == nil {
		t.Error("a link may hold from the start for ever")
	}
	if err := direction(t, narrow).SetChanges(link.Change{At: 1, Config: held}); err == nil {
		t.Error("a link may hold from a change for ever")
	}
}
