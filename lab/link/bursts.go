package link

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/netlab/netlab/internal/base/chance"
)

// bursts alternates good periods and bad ones, in which all is lost. It depends on time alone, so a
// sender meets the same bad seconds however many packets it sends.
type bursts struct {
	dice              rand.PCG
	meanGood, meanBad float64 // nanoseconds
	bad               bool
	until             Time
}

func newBursts(c Config, from Time, dice rand.PCG) bursts {
	if c.Burst == 0 || c.Loss == 0 || c.Loss == 1 {
		return bursts{bad: c.Loss == 1, until: math.MaxInt64}
	}
	b := bursts{dice: dice, meanBad: float64(c.Burst), until: from}
	b.meanGood = b.meanBad * (1 - c.Loss) / c.Loss
	// Periods have no memory, so this is how a link that had always run would stand.
	b.bad = oddsOf(c.Loss).happens(&b.dice)
	b.extend()
	return b
}

func (b *bursts) badAt(now Time) bool {
	for now >= b.until {
		b.bad = !b.bad
		b.extend()
	}
	return b.bad
}

func (b *bursts) extend() {
	const longest = float64(10 * 365 * 24 * time.Hour) // keeps until from overflowing
	mean := b.meanGood
	if b.bad {
		mean = b.meanBad
	}
	b.until += Time(min(mean*chance.NegativeLog(b.dice.Uint64()), longest))
}
