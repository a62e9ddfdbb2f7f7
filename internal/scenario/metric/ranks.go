package metric

import "math"

// ranks counts samples by size, in bins that are under 1% wide: one for each value below 256, and 128 for each
// doubling after that. It reaches as far as the largest sample. Every frame counts many samples, so it is kept this bare.
type ranks []int64

// largestRanked is where percentiles saturate: 71 minutes, or four million units.
const largestRanked = 1<<32 - 1

const binsPerDoubling = 128

func binOf(sample int64) int {
	// A float's exponent and first seven bits are the bin, and quicker to get than by shifting.
	const firstDoubling = (1023 + 6) * binsPerDoubling
	v := int64(min(uint64(sample), largestRanked))
	bin := int64(math.Float64bits(float64(v))>>45) - firstDoubling
	return int(max(bin, min(v, binsPerDoubling)))
}

// topOf returns the largest sample of a bin.
func topOf(bin int) int64 {
	shift := max(0, bin/binsPerDoubling-1)
	return int64(bin-shift*binsPerDoubling+1)<<shift - 1
}

// reach makes room for a bin, and the rest of its doubling.
func (r *ranks) reach(bin int) {
	if bin >= len(*r) {
		size := (bin/binsPerDoubling + 1) * binsPerDoubling
		*r = append(make(ranks, 0, size), *r...)[:size]
	}
}

func (r *ranks) merge(other ranks) {
	r.reach(len(other) - 1)
	sums := (*r)[:len(other)]
	for bin, count := range other {
		sums[bin] += count
	}
}
