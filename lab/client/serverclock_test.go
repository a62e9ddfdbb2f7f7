package client

import (
	"testing"
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
)

func TestTheServerClockStartsAfreshOnlyWhenSnapshotsAgreeOnAFarOffset(t *testing.T) {
	const ms = time.Millisecond
	for _, c := range []struct {
		what string
		// offsets are of snapshots 50 ms apart, after ten seconds of them at a second.
		offsets []time.Duration
		afresh  bool
	}{
		{"later for 250 ms", []time.Duration{1400, 1400, 1400, 1400, 1400, 1400}, true},
		{"earlier for 250 ms", []time.Duration{600, 600, 600, 600, 600, 600}, true},
		{"later for 200 ms", []time.Duration{1400, 1400, 1400, 1400, 1400}, false},
		{"a nearer offset", []time.Duration{1240, 1240, 1240, 1240, 1240, 1240, 1240}, false},
		{"one usual snapshot among them", []time.Duration{1400, 1400, 1400, 1000, 1400, 1400, 1400}, false},
		{"a queue that grows", []time.Duration{1400, 1600, 1800, 2000, 2200, 2400, 2600}, false},
		{"a spike, whose packets come together", []time.Duration{1600, 1550, 1500, 1450, 1400, 1350, 1300}, false},
	} {
		clock, mean, taken := newServerClock(20), node.Average{}, node.Time(0)
		hear := func(offset time.Duration) {
			taken += node.Time(50 * ms)
			clock.heard(taken+node.Time(offset), taken)
			mean.Add(offset, 40)
		}
		for range 200 {
			hear(time.Second)
		}
		for _, offset := range c.offsets {
			hear(offset * ms)
		}
		want := mean.Mean
		if c.afresh {
			want = c.offsets[0] * ms
		}
		if clock.Mean != want {
			t.Errorf("%s: the offset is %v, want %v", c.what, clock.Mean, want)
		}
	}
}
