package node

import (
	"slices"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/netcode/world"
)

func tickerAt(tickRate, frameRate int) Ticker {
	return NewTicker(Machine{World: &world.World{TickRate: tickRate}, FrameSpan: time.Second / time.Duration(frameRate)})
}

func TestTheTickerSharesTicksAmongFrames(t *testing.T) {
	for _, c := range []struct {
		tickRate, frameRate int
		frames              []int64
		catchUp             time.Duration
		want                []int
	}{
		{60, 60, []int64{0, 1, 2, 3}, 0, []int{1, 1, 1, 1}},
		{20, 60, []int64{0, 1, 2, 3, 4, 5, 6}, 0, []int{1, 0, 0, 1, 0, 0, 1}},
		{100, 40, []int64{0, 1, 2, 3, 4}, 0, []int{1, 2, 3, 2, 3}},
		// Frames 2 to 11 are lost in a hitch.
		{100, 100, []int64{0, 1, 12, 13}, 0, []int{1, 1, 1, 1}},
		{100, 100, []int64{0, 1, 12, 13}, 40 * time.Millisecond, []int{1, 1, 5, 1}},
		{100, 100, []int64{0, 1, 12, 13}, time.Second, []int{1, 1, 11, 1}},
		{100, 50, []int64{0, 1, 12, 13}, 0, []int{1, 2, 2, 2}},
		// The hitch comes before the first frame.
		{100, 100, []int64{5, 6}, time.Second, []int{6, 1}},
	} {
		ticker := tickerAt(c.tickRate, c.frameRate)
		ticker.CatchUp = c.catchUp
		var got []int
		for _, frame := range c.frames {
			got = append(got, ticker.Due(TimeOf(frame, c.frameRate)))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestALeadMovesTicksAndRunsNoneTwice(t *testing.T) {
	ticker := tickerAt(100, 100)
	var got []int
	for frame, lead := range []time.Duration{0, 9, 10, 10, -10, -10, -10} {
		ticker.Lead = lead * time.Millisecond
		got = append(got, ticker.Due(TimeOf(int64(frame), 100)))
	}
	if want := []int{1, 1, 2, 1, 0, 0, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnHourOfFramesRunsAnHourOfTicks(t *testing.T) {
	ticker, total := tickerAt(128, 144), 0
	for frame := range int64(3600*144 + 1) {
		total += ticker.Due(TimeOf(frame, 144))
	}
	if total != 3600*128+1 {
		t.Errorf("%d ticks ran", total)
	}
}

func TestATickWaitsForTheNextFrame(t *testing.T) {
	ticker := tickerAt(100, 40)
	for frame, c := range []struct{ lead, want time.Duration }{{0, 0}, {0, 5}, {0, 0}, {2, 7}} {
		ticker.Lead = c.lead * time.Millisecond
		ticker.Due(TimeOf(int64(frame), 40))
		if got := ticker.Waited(); got != c.want*time.Millisecond {
			t.Errorf("at frame %d it waited %v, want %d ms", frame, got, c.want)
		}
	}
}
