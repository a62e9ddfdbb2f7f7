package metric

import hdr "github.com/HdrHistogram/hdrhistogram-go"

// Stat gathers one measure's raw samples. It holds only integers, so merging in
// any order gives the same figures. The zero value is empty.
type Stat struct {
	// N is the number of samples, or a ratio's denominator; Sum is its numerator.
	N, Sum   int64
	Min, Max int64
	// histogram has a spread's samples above zero. It is made at the first of them.
	histogram *hdr.Histogram
}

// largestRanked is where percentiles saturate: 71 minutes, or four million units.
const largestRanked = 1<<32 - 1

// Add records a sample of a spread. Samples are never negative.
func (s *Stat) Add(sample int64) {
	s.Note(sample)
	if sample > 0 {
		_ = s.ranks().RecordValue(min(sample, largestRanked)) // it fails only out of range
	}
}

// Note records a sample for the mean and the extremes, but not for percentiles.
func (s *Stat) Note(sample int64) {
	if s.N == 0 || sample < s.Min {
		s.Min = sample
	}
	s.Max = max(s.Max, sample)
	s.N++
	s.Sum += sample
}

// Count adds to both sides of a ratio.
func (s *Stat) Count(part, whole int64) {
	s.Sum += part
	s.N += whole
}

// Happened counts one case of a ratio, and whether it is of the kind counted.
func (s *Stat) Happened(counted bool) {
	if s.N++; counted {
		s.Sum++
	}
}

func (s *Stat) ranks() *hdr.Histogram {
	if s.histogram == nil {
		s.histogram = hdr.New(1, largestRanked, 2)
	}
	return s.histogram
}

// Merge adds all of another's samples.
func (s *Stat) Merge(other *Stat) {
	if s.N == 0 || other.N > 0 && other.Min < s.Min {
		s.Min = other.Min
	}
	s.Max = max(s.Max, other.Max)
	s.Count(other.Sum, other.N)
	if other.histogram != nil {
		s.ranks().Merge(other.histogram)
	}
}

// Mean returns the mean of a spread, or the value of a ratio. N must not be zero.
func (s *Stat) Mean() float64 { return float64(s.Sum) / float64(s.N) }

// Percentiles returns, for each of some percentages in rising order, the least
// sample that so many are at or below, within 1%. N must not be zero.
func (s *Stat) Percentiles(percents ...float64) []int64 {
	if s.histogram == nil {
		return make([]int64, len(percents))
	}
	// Zeros are so common that they are put in only when they are needed.
	_ = s.histogram.RecordValues(0, s.N-s.histogram.TotalCount())
	values := s.histogram.ValueAtPercentilesSlice(percents)
	for i, v := range values {
		values[i] = max(s.Min, min(s.Max, v))
	}
	return values
}

// Set has a Stat for each measure.
type Set [Count]Stat

// Merge adds all of another's samples.
func (s *Set) Merge(other *Set) {
	for i := range s {
		s[i].Merge(&other[i])
	}
}
