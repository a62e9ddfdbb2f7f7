package sweep

import (
	"fmt"
	"math"
	"slices"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// smooth bounds a game that does not stall. It is stricter than moving, and no budget lifts it,
// as it only marks a game and keeps it off the front.
var smooth = append([]plan.Budget{{Figure: "stall_pct", Limit: 1}}, moving...)

// stallOf returns the first figure that is past its bound in smooth for some player, or "".
func stallOf(v result.Variant) string {
	for _, b := range smooth {
		f := figureOf(v, b.Figure, nil)
		if b.AtLeast && f.Least < b.Limit {
			return fmt.Sprintf("%s %.3g", b.Figure, f.Least)
		}
		if !b.AtLeast && f.Most > b.Limit {
			return fmt.Sprintf("%s %.3g", b.Figure, f.Most)
		}
	}
	return ""
}

// front returns the candidates that do not stall, and that no other beats on all four costs. Of equals it keeps the first.
func (t tuner) front(candidates []Candidate) (front []Candidate) {
	variant := func(c Candidate) *Variant { return &t.results.Points[c.Point].Variants[c.Variant] }
	costs := func(c Candidate) []float64 {
		all := []float64{c.Value}
		if t.Objective.Maximize {
			all[0] = -c.Value
		}
		for _, name := range []string{Delay, Error, Bandwidth} {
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
		if variant(c).Stall == "" && !slices.ContainsFunc(own, math.IsNaN) && !slices.ContainsFunc(front, beats) {
			front = append(front, c)
		}
	}
	return front
}
