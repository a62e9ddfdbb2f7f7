package metric

import "math"

// ranks counts samples by size, in bins that are under 1% wide: one for each value below 256, and 128 for each
// doubling after that. It reaches only from the least sample to the largest. Every frame counts many samples, so it is kept this bare.
type ranks struct {
	// first is the bin of counts[0].
	first  int
	counts []int64
}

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

func (r *ranks) add(bin int, count int64) {
	if uint(bin-r.first) >= uint(len(r.counts)) {
		r.reach(bin)
	}
	r.counts[bin-r.first] += count
}

// reach makes room for a bin, and the rest of its doubling.
func (r *ranks) reach(bin int) {
	first := bin / binsPerDoubling * binsPerDoubling
	if r.counts == nil {
		r.first = first
	}
	first, end := min(first, r.first), max(first+binsPerDoubling, r.first+len(r.counts))
	if end-first > len(r.counts) {
		counts := make([]int64, end-first)
		copy(counts[r.first-first:], r.counts)
		r.first, r.counts = first, counts
	}
}

func (r *ranks) merge(other ranks) {
	if other.counts == nil {
		return
	}
	r.reach(other.first)
	r.reach(other.first + len(other.counts) - 1)
	sums := r.counts[other.first-r.first:][:len(other.counts)]
	for i, count := range other.counts {
		sums[i] += count
	}
}
