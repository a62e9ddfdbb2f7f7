package metric

import "math"

// ranks counts samples by size, in bins that are under 1% wide: one for each value below 256, and 128 for each
// doubling after that. It reaches only from the least sample to the largest. Every frame counts many samples, so it is kept this bare.
type ranks struct {
	// first is the bin of counts[0]. Those are small, to stay in the processor's cache, and carried has the rest of a bin's count.
	first   int
	counts  []uint16
	carried map[int]int64
}

// largestRanked is where percentiles saturate: 71 minutes, or four million units.
const largestRanked = 1<<32 - 1

const binsPerDoubling = 128

func binOf(sample int64) int {
	// A float's exponent and first seven bits are the bin, and quicker to get than by shifting.
	const firstDoubling = (1023 + 6) * binsPerDoubling
	v := int64(min(uint64(sample), largestRanked))
	bin := int64(math.Float64bits(float64(v))>>45) - firstDoubling
	small := (v - binsPerDoubling) >> 63 // a mask, since a branch here is often mispredicted
	return int(bin&^small | v&small)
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
	low := &r.counts[bin-r.first]
	count += int64(*low)
	if *low = uint16(count); count != int64(*low) {
		r.carry(bin, count-int64(*low))
	}
}

func (r *ranks) carry(bin int, count int64) {
	if r.carried == nil {
		r.carried = map[int]int64{}
	}
	r.carried[bin] += count
}

// addQuickly counts one sample, unless that needs more room. It is short enough to be inlined.
func (r *ranks) addQuickly(bin int) bool {
	i := uint(bin - r.first)
	if i >= uint(len(r.counts)) || r.counts[i] == math.MaxUint16 {
		return false
	}
	r.counts[i]++
	return true
}

// addAll counts samples whose bins it reaches.
func (r *ranks) addAll(samples []int64) {
	first, counts := r.first, r.counts
	for i, sample := range samples {
		low := &counts[binOf(sample)-first]
		if *low == math.MaxUint16 { // a call inside this loop would cost it its registers
			r.add(binOf(sample), 1)
			r.addAll(samples[i+1:])
			return
		}
		*low++
	}
}

func (r *ranks) count(bin int) int64 { return int64(r.counts[bin-r.first]) + r.carried[bin] }

// end returns the bin after the last.
func (r *ranks) end() int { return r.first + len(r.counts) }

// reach makes room for a bin, and the rest of its doubling.
func (r *ranks) reach(bin int) {
	first := bin / binsPerDoubling * binsPerDoubling
	if r.counts == nil {
		r.first = first
	}
	first, end := min(first, r.first), max(first+binsPerDoubling, r.end())
	if end-first > len(r.counts) {
		counts := make([]uint16, end-first)
		copy(counts[r.first-first:], r.counts)
		r.first, r.counts = first, counts
	}
}

func (r *ranks) merge(other ranks) {
	if other.counts == nil {
		return
	}
	r.reach(other.first)
	r.reach(other.end() - 1)
	for i, low := range other.counts {
		if low != 0 {
			r.add(other.first+i, int64(low))
		}
	}
	for bin, count := range other.carried {
		r.carry(bin, count)
	}
}
