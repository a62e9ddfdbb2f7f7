package link_test

import (
	"testing"
	"time"

	"github.com/netlab/netlab/lab/link"
)

func TestStartingIntoTracesIsLikeComingLater(t *testing.T) {
	capacity, _ := link.NewRateTrace([]time.Duration{2 * ms, 2 * ms, 5 * ms, 11 * ms})
	trace, _ := link.NewTrace([]link.Sample{{At: at(ms), Delay: -ms}, {At: at(3 * ms), Lost: true}, {At: at(4 * ms), Delay: 4 * ms}}, 7*ms)
	config := link.Config{Delay: 5 * ms, DelayTrace: trace, LossTrace: trace, RateTrace: capacity}
	if got := config.TraceLength(); got != 11*ms {
		t.Errorf("the longest trace lasts %v, want 11ms", got)
	}
	for start := ms / 2; start < 80*ms; start += ms / 2 {
		started := config
		started.TraceStart = start
		ahead, later := open(t, started, 1), open(t, config, 1)
		for now := ms; now < 100*ms; now += 3 * ms {
			got, want := ahead.Send(at(now), 900), later.Send(at(now+start), 900)
			if got.Drop != want.Drop || got.Drop == link.NotDropped && got.Arrival.Add(start) != want.Arrival {
				t.Fatalf("%v into the traces, at %v: got %+v, and %+v that much later", start, now, got, want)
			}
		}
	}
}

func TestARateTraceCountsBytesAsMahimahiDoes(t *testing.T) {
	capacity, _ := link.NewRateTrace([]time.Duration{ms})
	for size, want := range map[int]int{1500: 100, 1501: 99, 748: 200, 43: 3200} { // 150,400 ÷ (size + 4)
		d, got := open(t, link.Config{RateTrace: capacity, Queue: 1e6}, 1), 0
		for d.Send(0, size).Arrival <= at(100*ms) {
			got++
		}
		if got != want {
			t.Errorf("%d packets of %d bytes leave in 100 turns, want %d", got, size, want)
		}
	}
}
