package metric

import hdr "github.com/HdrHistogram/hdrhistogram-go"

// ranks counts samples by size. Most samples are zero or nearly, and counting
// those directly is several times quicker than a histogram.
type ranks struct {
	small [32]int64
	large *hdr.Histogram // made when first needed
}

// largestRanked is where percentiles saturate: 71 minutes, or four million units.
const largestRanked = 1<<32 - 1

func (r *ranks) add(sample int64) {
	if uint64(sample) < uint64(len(r.small)) {
		r.small[sample]++
		return
	}
	r.record(sample, 1)
}

func (r *ranks) record(sample, times int64) {
	if r.large == nil {
		r.large = hdr.New(1, largestRanked, 2)
	}
	_ = r.large.RecordValues(min(sample, largestRanked), times) // it fails only out of range
}

func (r *ranks) merge(other *ranks) {
	for sample, times := range other.small {
		r.small[sample] += times
	}
	if other.large != nil {
		r.record(0, 0)
		r.large.Merge(other.large)
	}
}

// histogram moves the small samples in with the large, and returns them all.
func (r *ranks) histogram() *hdr.Histogram {
	for sample, times := range r.small {
		r.record(int64(sample), times)
	}
	clear(r.small[:])
	return r.large
}
