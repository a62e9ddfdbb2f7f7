package tune

import (
	"math"
	"slices"

	"github.com/netlab/netlab/internal/tool/sweep"
)

// front returns those of some candidates that no other beats on all four costs. Of equals it keeps the first.
func (t tuner) front(candidates []Candidate) (front []Candidate) {
	variant := func(c Candidate) *sweep.Variant { return &t.results.Points[c.Point].Variants[c.Variant] }
	costs := func(c Candidate) []float64 {
		all := []float64{c.Value}
		if t.Objective.Maximize {
			all[0] = -c.Value
		}
		for _, name := range []string{sweep.Delay, sweep.Error, sweep.Bandwidth} {
			if name != t.Objective.Figure {
				all = append(all, variant(c).Figures[slices.Index(t.results.Figures, name)].Most)
			}
		}
		return all
	}
	slices.SortStableFunc(candidates, func(a, b Candidate) int { return slices.Compare(costs(a), costs(b)) })
	for _, c := range candidates {
		own := costs(c)
		beats := func(earlier Candidate) bool {
			return slices.EqualFunc(costs(earlier), own, func(other, own float64) bool { return other <= own })
		}
		if !slices.ContainsFunc(own, math.IsNaN) && !slices.ContainsFunc(front, beats) {
			front = append(front, c)
		}
	}
	return front
}
