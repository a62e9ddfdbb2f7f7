package measure

import (
	"cmp"
	"math"
	"strconv"
)

// clock sums up the times of some of a log's lines, to tell whether they are seconds and fine enough.
type clock struct {
	count       int
	first, last float64
	lastLine    int

	// Of the gaps between lines, ties are zero, long are about a second or more, and fine are about a millisecond or less.
	ties, long, fine int
	// uneven counts the gaps, ties aside, that differ from the gap before.
	uneven int
	gap    float64
	// longestGap ends at line longestLine. firstLong and firstUneven are lines too, and the second may be a tie's.
	longestGap                          float64
	longestLine, firstLong, firstUneven int

	// These are whether some time is no whole number, no whole hundredth, and nothing that a coarse 32-bit float would print.
	offSeconds, offHundredths, offFloat32 bool
}

// finest is a millisecond, and room for rounding.
const finest = 0.0015

func (c *clock) add(t float64, line int) {
	if c.count == 0 {
		c.first = t
	} else {
		c.addGap(t-c.last, line)
	}
	c.count++
	c.last, c.lastLine = t, line
	c.offSeconds = c.offSeconds || t != math.Round(t)
	c.offHundredths = c.offHundredths || math.Abs(t*100-math.Round(t*100)) > 0.01
	c.offFloat32 = c.offFloat32 || !isCoarseFloat32(t)
}

func (c *clock) addGap(gap float64, line int) {
	uneven := c.gap > 0 && math.Abs(gap-c.gap) > finest
	if c.firstUneven == 0 && (uneven || gap == 0) {
		c.firstUneven = line
	}
	switch {
	case gap == 0:
		c.ties++
		return
	case gap < finest:
		c.fine++
	case gap > 0.9:
		c.long++
		c.firstLong = cmp.Or(c.firstLong, line)
	}
	if uneven {
		c.uneven++
	}
	if gap > c.longestGap {
		c.longestGap, c.longestLine = gap, line
	}
	c.gap = gap
}

// isCoarseFloat32 reports whether a time is a 32-bit float's, printed to three places or to the fewest that tell it apart.
func isCoarseFloat32(t float64) bool {
	const coarseFrom = 1 << 14 // where its steps pass a millisecond
	nearest := float64(float32(t))
	return t >= coarseFrom && (math.Abs(t-nearest) < 0.00051 || strconv.FormatFloat(nearest, 'f', -1, 32) == decimal(t))
}

// steps returns how many gaps are not ties.
func (c *clock) steps() int { return c.count - 1 - c.ties }

// usualGap returns the mean of the gaps that are not ties.
func (c *clock) usualGap() float64 { return (c.last - c.first) / float64(max(1, c.steps())) }

// coarse reports whether the times were rounded to more than a millisecond. Only frames must not
// share a time, since an authority may print many lines in a tick. Times that fall on round
// numbers are not coarse if they come evenly, as those of a simulated clock may.
func (c *clock) coarse(frames bool) bool {
	const enough = 30 // lines, for it to be no chance
	switch {
	case c.count < enough || c.fine > 0:
		return false
	case frames && c.ties > c.count/5:
		return true
	case !c.offSeconds:
		return c.ties > 0 && (c.longestGap <= 1 || !c.offFloat32 && c.first > 1<<24)
	}
	return !c.inMilliseconds() && (!c.offHundredths || !c.offFloat32) && c.uneven > c.steps()/5
}

func (c *clock) inMilliseconds() bool { return c.long >= 3 && c.long > c.steps()/2 }
