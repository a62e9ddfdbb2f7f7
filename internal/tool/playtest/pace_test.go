package playtest

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"
)

func TestOnlyAClockThatDoesNotKeepTimeIsRefused(t *testing.T) {
	same := func(now float64) float64 { return now }
	flushedEvery := func(period float64) func(float64) float64 {
		return func(now float64) float64 { return math.Ceil(now/period) * period }
	}
	for name, c := range map[string]struct {
		// gap is the time from line to line. For a line that is printed at some time, clock gives its "t", and read when it is read.
		gap         float64
		clock, read func(now float64) float64
		refused     bool
	}{
		"true":                    {0.016, same, same, false},
		"set 20 s ahead":          {0.016, func(now float64) float64 { return now + 20 }, same, false},
		"set 20 s behind":         {0.016, func(now float64) float64 { return now - 20 }, same, false},
		"buffered for 6 s":        {0.016, same, flushedEvery(6), false},
		"rare lines, buffered":    {3.9, same, flushedEvery(4), false},
		"held up for 8 s":         {0.016, same, func(now float64) float64 { return max(now, 18*min(1, math.Floor(now/10))) }, false},
		"four times as fast":      {0.016, func(now float64) float64 { return 4 * now }, same, true},
		"3% fast":                 {0.016, func(now float64) float64 { return 1.03 * now }, same, true},
		"3% slow":                 {0.016, func(now float64) float64 { return 0.97 * now }, same, true},
		"half as fast, buffered":  {0.016, func(now float64) float64 { return now / 2 }, flushedEvery(2), true},
		"stopped after a quarter": {0.016, func(now float64) float64 { return min(now, 8) }, same, true},
	} {
		const start = 1798218000
		var p pace
		var err error
		for now := c.gap; now < 32 && err == nil; now += c.gap {
			err = p.take(start+c.clock(now), start+c.read(now))
		}
		if (err != nil) != c.refused {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAClockThatRunsAheadIsAMistakeOfTheProgram(t *testing.T) {
	l := newLog("m", "p1", create(t, "p1.log"), time.Now)
	now := unix(time.Now())
	_ = l.pace.take(now-2, now-2)
	l.copyFrom(strings.NewReader(fmt.Sprintf(`netlab: {"t": %.3f}`, now+6)))
	if l.mistake == nil || !strings.Contains(l.mistake.Error(), "does not keep time: it ran 8.0 s in") {
		t.Errorf("got %v", l.mistake)
	}
}
