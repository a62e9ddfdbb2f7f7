package client

import (
	"testing"
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/scenario/plan"
)

func TestAutomaticInputDelayIsTheLeastThatCoversThePath(t *testing.T) {
	for _, c := range []struct {
		tickRate, frameRate, path time.Duration // spans in ms
		clean, lossy              int
	}{
		{60, 60, 50, 4, 5}, // three whole ticks and a frame
		{60, 60, 51, 5, 6},
		{20, 144, 20, 1, 2},
		{20, 60, 33, 1, 2},
		{20, 60, 34, 2, 3},
		{60, 30, 50, 5, 7}, // packets are two ticks apart
		{50, 60, 10, 2, 3}, // a tick waits up to 13.3 ms for its frame
		{50, 60, 11, 3, 4},
		{60, 60, 9000, 122, 122},
	} {
		for lossy, want := range map[bool]int{false: c.clean, true: c.lossy} {
			d := newInputDelay(plan.Auto, time.Second/c.tickRate, time.Second/c.frameRate)
			d.follow(node.Time(time.Second), c.path*time.Millisecond, lossy)
			if d.ticks != want {
				t.Errorf("%d ticks, %d frames, %d ms, lossy %v: %d, want %d", c.tickRate, c.frameRate, c.path, lossy, d.ticks, want)
			}
		}
	}
}

func TestAutomaticInputDelayRisesAtOnceAndFallsHalfWayEachSecond(t *testing.T) {
	const tick = 20 * time.Millisecond
	d := newInputDelay(plan.Auto, tick, tick)
	for _, step := range []struct {
		at, path time.Duration // spans in ms
		want     int
	}{{0, 200, 11}, {999, 40, 11}, {1000, 40, 7}, {1999, 40, 7}, {2000, 40, 5}, {3000, 40, 4}, {4000, 40, 3}, {5000, 40, 3}, {5001, 100, 6}} {
		d.follow(node.Time(step.at*time.Millisecond), step.path*time.Millisecond, false)
		if d.ticks != step.want {
			t.Fatalf("at %d ms the delay is %d, want %d", step.at, d.ticks, step.want)
		}
	}
}

func TestAutomaticInputDelayAllowsForTheSlowestReadersFrame(t *testing.T) {
	for frameRate, want := range map[time.Duration]int{240: 1, 60: 2} { // 40 ms and a frame, in ticks of 50
		d := newInputDelay(plan.Auto, time.Second/20, time.Second/120)
		d.heard(time.Second / frameRate)
		d.heard(time.Second / 240)
		d.follow(node.Time(time.Second), 40*time.Millisecond, false)
		if d.ticks != want {
			t.Errorf("for a reader at %d frames the delay is %d, want %d", frameRate, d.ticks, want)
		}
	}
}

func TestUnderLossAutomaticInputDelayAllowsForTheLongestFrameOfAll(t *testing.T) {
	for lossy, want := range map[bool]int{false: 3, true: 6} { // 20 ms and a tick; 20 ms and two frames of 33
		d := newInputDelay(plan.Auto, time.Second/60, time.Second/120)
		d.heard(time.Second / 30)
		d.follow(node.Time(time.Second), 20*time.Millisecond, lossy)
		if d.ticks != want {
			t.Errorf("lossy %v: the delay is %d, want %d", lossy, d.ticks, want)
		}
	}
}

func TestAFixedInputDelayStays(t *testing.T) {
	d := newInputDelay(3, time.Second/60, time.Second/60)
	d.follow(0, time.Second, true)
	if d.ticks != 3 {
		t.Errorf("the delay is %d", d.ticks)
	}
}
