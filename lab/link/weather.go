package link

import (
	"math"
	"math/rand/v2"
	"time"
)

// weather alternates good and bad periods. It depends on time alone, so a
// sender meets the same bad seconds however many packets it sends.
type weather struct {
	dice              rand.PCG
	meanGood, meanBad float64 // nanoseconds
	bad               bool
	until             Time
}

func newWeather(c Config, from Time, dice rand.PCG) weather {
	if c.Burst == 0 || c.Loss == 0 || c.Loss == 1 {
		return weather{bad: c.Loss == 1, until: math.MaxInt64}
	}
	w := weather{dice: dice, meanBad: float64(c.Burst), until: from}
	w.meanGood = w.meanBad * (1 - c.Loss) / c.Loss
	// Periods have no memory, so this is how a link that had always run would stand.
	w.bad = oddsOf(c.Loss).happens(&w.dice)
	w.extend()
	return w
}

func (w *weather) badAt(now Time) bool {
	for now >= w.until {
		w.bad = !w.bad
		w.extend()
	}
	return w.bad
}

func (w *weather) extend() {
	const longest = float64(10 * 365 * 24 * time.Hour) // keeps until from overflowing
	mean := w.meanGood
	if w.bad {
		mean = w.meanBad
	}
	w.until += Time(min(mean*negativeLog(w.dice.Uint64()), longest))
}
