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
