package client

import (
	"testing"
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
)

func TestSteeringAimsForTheInputThatWaitsLongest(t *testing.T) {
	for _, c := range []struct {
		tickRate    int
		frame       time.Duration
		least, most time.Duration // the surplus that is left alone, in microseconds
	}{
		{50, 20 * time.Millisecond, 0, 22_000},       // every input waits alike, and arrival moves a tick at a time
		{50, 5 * time.Millisecond, 7_250, 12_750},    // it moves a frame at a time, about the middle of the tick
		{100, 40 * time.Millisecond, 30_000, 41_000}, // a packet's first input is three ticks older than its last
		{100, 25 * time.Millisecond, 17_500, 23_000}, // inputs wait 0 to 20 ms, and the last of a packet 0 or 5
	} {
		s := newSteering(c.tickRate, c.frame)
		least, most := c.least*time.Microsecond, c.most*time.Microsecond
		for surplus, want := range map[time.Duration]int{least - 1: 1, least: 0, most: 0, most + 1: -1} {
			s := s
			s.hear(surplus, 0)
			if got := int(max(-1, min(1, s.shift(0, 0)))); got != want {
				t.Errorf("%d ticks, frames of %v, a surplus of %v: steers %d, want %d", c.tickRate, c.frame, surplus, got, want)
			}
		}
	}
}

// At 50 ticks and frames the aim is 11 ms. A frame is a 25th of the half second over which a miss is made up.
func TestSteeringIsProportionalUpToATenth(t *testing.T) {
	for surplusMS, wantMicros := range map[time.Duration]time.Duration{-14: 1000, -39: 2000, -250: 2000, 36: -1000, 250: -2000} {
		s := newSteering(50, 20*time.Millisecond)
		s.hear(surplusMS*time.Millisecond, 0)
		if got := s.shift(0, 0); got != wantMicros*time.Microsecond {
			t.Errorf("a surplus of %d ms shifts by %v, want %d µs", surplusMS, got, wantMicros)
		}
	}
}

func TestSteeringStopsWhenTheServerIsSilent(t *testing.T) {
	s := newSteering(50, 20*time.Millisecond)
	s.hear(-time.Second, node.Time(time.Second))
	last := node.Time(2500 * time.Millisecond)
	if before, after := s.shift(last, 0), s.shift(last+1, 0); before != 2*time.Millisecond || after != 0 {
		t.Errorf("it shifts by %v and then %v", before, after)
	}
}

// The server here averages the slack as the real one does, and is heard a lag later.
func TestSteeringShedsASurplusWithoutOvershooting(t *testing.T) {
	const frame, excess = 5 * time.Millisecond, 200 * time.Millisecond
	for _, lag := range []time.Duration{frame, 100 * time.Millisecond, 400 * time.Millisecond} {
		s, slack := newSteering(100, frame), excess
		var average node.Average
		var reports []time.Duration
		for n := range int(6 * time.Second / frame) {
			now := node.Time(n) * node.Time(frame)
			average.Add(slack, int(node.SlackMemory/frame))
			reports = append(reports, average.Mean)
			s.hear(reports[max(0, n-int(lag/frame))], now)
			slack += s.shift(now, lag)
			if slack < 0 {
				t.Fatalf("with a lag of %v the slack fell to %v", lag, slack)
			}
		}
		if slack > 10*time.Millisecond {
			t.Errorf("with a lag of %v the slack is still %v, more than a tick", lag, slack)
		}
	}
}
