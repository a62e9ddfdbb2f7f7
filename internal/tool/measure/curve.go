package measure

import (
	"math"
	"slices"
)

// grid cuts a match into equal stretches, in seconds on the authority's clock. A clock's offset is found once in each.
type grid struct {
	start, width float64
	count        int
}

func newGrid(start, end float64) grid {
	// A stretch is long enough to hold a calm moment of the link, and short enough to follow a clock that wanders.
	const narrowest, most = 10.0, 256
	count := max(1, min(int((end-start)/narrowest), most))
	return grid{start: start, width: max(end-start, 1) / float64(count), count: count}
}

// place returns an instant in stretches from the start, held within the grid.
func (g grid) place(t float64) float64 {
	return max(0, min((t-g.start)/g.width, math.Nextafter(float64(g.count), 0)))
}

// curve has a value in seconds for each stretch of a grid. NaN is unknown.
type curve []float64

// quantiles returns a quantile of each stretch that has enough samples.
func quantiles(stretches [][]float64, q float64, enough int) curve {
	c := make(curve, len(stretches))
	for i, samples := range stretches {
		c[i] = math.NaN()
		if len(samples) >= enough {
			c[i] = quantile(samples, q)
		}
	}
	return c
}

func quantile(samples []float64, q float64) float64 {
	return slices.Sorted(slices.Values(samples))[int(q*float64(len(samples)))]
}

// filled returns the curve with straight lines through what is unknown, and level ones at its ends. It is nil if nothing is known.
func (c curve) filled() curve {
	c, last := slices.Clone(c), -1
	for i, value := range c {
		if math.IsNaN(value) {
			continue
		}
		for gap := last + 1; gap < i; gap++ {
			c[gap] = value
			if last >= 0 {
				c[gap] = c[last] + (value-c[last])*float64(gap-last)/float64(i-last)
			}
		}
		last = i
	}
	if last < 0 {
		return nil
	}
	for gap := last + 1; gap < len(c); gap++ {
		c[gap] = c[last]
	}
	return c
}

// steadied returns the median of each value and its neighbours, which removes an outage and keeps a drift.
func (c curve) steadied() curve {
	const span = 3
	if len(c) < span {
		return c
	}
	steady := make(curve, len(c))
	for i := range c {
		from := max(0, min(i-1, len(c)-span))
		steady[i] = quantile(c[from:from+span], 0.5)
	}
	return steady
}

// at returns the value at a place on the grid, on a straight line between the middles of two stretches.
func (c curve) at(place float64) float64 {
	whole, share := math.Modf(max(0, place-0.5))
	i := int(whole)
	return c[i] + float64(share*(c[min(i+1, len(c)-1)]-c[i]))
}

// slotsInStretch is how finely a series divides a stretch.
const slotsInStretch = 32

// series sums up samples that come in any order, in memory that does not depend on their number.
type series struct {
	grid  grid
	slots []slot
}

type slot struct {
	sum   float64
	count int
}

func (s slot) mean() float64 { return s.sum / float64(s.count) }

func newSeries(g grid) series { return series{grid: g, slots: make([]slot, g.count*slotsInStretch)} }

func (s series) add(t, sample float64) {
	slot := &s.slots[int(s.grid.place(t)*slotsInStretch)]
	slot.sum += sample
	slot.count++
}

// means returns the mean of each slot that has samples, stretch by stretch.
func (s series) means() [][]float64 {
	stretches := make([][]float64, s.grid.count)
	for i, slot := range s.slots {
		if slot.count > 0 {
			stretches[i/slotsInStretch] = append(stretches[i/slotsInStretch], slot.mean())
		}
	}
	return stretches
}
