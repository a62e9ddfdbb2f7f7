package verdict

import (
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/result"
)

// Standing is how one variant's figure stands beside another's.
type Standing string

// The standings. Figures are alike if their difference is too small to matter, or sampling error could explain it.
const (
	Better Standing = "better"
	Worse  Standing = "worse"
	Alike  Standing = "alike"
)

// Compare returns how a's figure stands beside b's. They are also alike if either lacks it, or if neither way is better.
func Compare(figure string, a, b *result.Variant) Standing {
	switch {
	case lead(figure, a, b) > 0:
		return Better
	case lead(figure, b, a) > 0:
		return Worse
	}
	return Alike
}

// gaps returns how far a's figure is ahead of b's, in differences that matter.
func gaps(figure string, a, b *result.Variant) float64 {
	x, hasX := a.Metrics.Get(figure)
	y, hasY := b.Metrics.Get(figure)
	if !hasX || !hasY || !canCompare(figure, a, b) {
		return 0
	}
	return gapsBetween(figure, x, y)
}

// canCompare is false for a distance that may be in different units.
func canCompare(figure string, a, b *result.Variant) bool {
	id, _ := metric.Of(figure)
	return !metric.All[id].IsDistance() || !a.OwnUnits() && !b.OwnUnits()
}

// gapsBetween returns how far x is ahead of y, in differences that matter. It is 0 if neither way is better.
func gapsBetween(figure string, x, y float64) float64 {
	id, statistic := metric.Of(figure)
	m := &metric.All[id]
	if m.Better == 0 || statistic == "n" {
		return 0
	}
	return float64(m.Better) * (x - y) / max(m.Gap.Least, m.Gap.Share*max(x, y))
}

// lead is gaps, or 0 if a is not clearly ahead.
func lead(figure string, a, b *result.Variant) float64 {
	ahead := gaps(figure, a, b)
	if ahead < 1 || !ShowsLuck(figure, min(len(a.Matches), len(b.Matches))) {
		return 0
	}
	x, _ := IntervalOf(a, figure)
	y, _ := IntervalOf(b, figure)
	if x.Overlaps(y) {
		return 0
	}
	return ahead
}
