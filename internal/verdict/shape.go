package verdict

import (
	"math"
	"slices"
)

// The statistics that results keep of a spread, and the share of samples at or below each.
var (
	landmarks = []string{"min", "p50", "p95", "p99", "max"}
	ranks     = []float64{0, 0.5, 0.95, 0.99, 1}
)

// shape has a spread's value at each of the ranks.
type shape []float64

func shapeOf(measure string, e evidence) (s shape) {
	for _, statistic := range landmarks {
		value, _ := e.Get(measure + "." + statistic)
		s = append(s, value)
	}
	return s
}

func (s shape) at(rank float64) float64 {
	i, _ := slices.BinarySearch(ranks, rank)
	i = max(i, 1)
	// Samples thin out toward the top, so ranks are spaced by the logarithm of the share above, where there is one.
	place := func(rank float64) float64 {
		if ranks[i] == 1 {
			return rank
		}
		return -math.Log(1 - rank)
	}
	return s[i-1] + (s[i]-s[i-1])*(place(rank)-place(ranks[i-1]))/(place(ranks[i])-place(ranks[i-1]))
}

// deviation takes samples to lie evenly between two ranks, which errs on the wide side.
func (s shape) deviation(mean float64) float64 {
	variance := 0.0
	for i := 1; i < len(s); i++ {
		from, to := s[i-1]-mean, s[i]-mean
		variance += (ranks[i] - ranks[i-1]) * (from*from + from*to + to*to) / 3
	}
	return math.Sqrt(variance)
}

// bounds returns the interval of a statistic of n independent samples.
func (s shape) bounds(statistic string, value, n float64) (low, high float64) {
	if statistic == "mean" {
		margin := student(n) * s.deviation(value) / math.Sqrt(n)
		return value - margin, value + margin
	}
	rank := ranks[slices.Index(landmarks, statistic)]
	from, to := shareBounds(rank, n)
	low, high = s.at(from), s.at(to)
	// With few samples the true figure may lie beyond them all, so the side that was seen stands in for the other.
	if math.Pow(rank, n) > tail {
		high = max(high, 2*value-low)
	}
	if math.Pow(1-rank, n) > tail {
		low = min(low, 2*value-high)
	}
	if statistic == "max" {
		low = value
	}
	if statistic == "min" {
		high = value
	}
	return low, high
}
