package align

import (
	"math"

	"github.com/netlab/netlab/internal/observer/judge"
)

// longestRay is the longest time for which a screen is taken to go straight on from a snapshot.
const longestRay = 0.3

// tryRays takes the shape of a screen that goes straight on from each snapshot, where the player's path is curved. Its pictures lie on
// rays from true positions far more exactly than on the path. A shaped curve cannot show that, since it has no snapshots.
func (s *shapeSearch) tryRays(sample sample) {
	const closer = 10
	t := s.track
	// Coarse rounding puts up to a tenth of the pictures on rays by chance.
	var best *shape
	mostOnRays := max(10, len(sample.pictures)/7)
	for _, window := range append([]float64{0}, windows...) {
		velocities := t.differences(t.positions(), window)
		onRays := 0
		for _, p := range sample.pictures {
			m := s.matches[p.number]
			offPath, offRay := math.Inf(1), math.Inf(1)
			for k := max(1, t.after(m.moment-longestRay)); k < len(t.knots) && t.knots[k-1].at <= m.moment+longestRay/3; k++ {
				from := t.knots[k-1].Vector
				offPath = min(offPath, offLine(p.Vector, from, t.knots[k].Minus(from)))
				offRay = min(offRay, offLine(p.Vector, t.knots[k].Vector, velocities[k].Times(longestRay)))
			}
			if closer*offRay < offPath && offPath > exactFit*s.speed {
				onRays++
			}
		}
		if onRays > mostOnRays {
			best, mostOnRays = &shape{window: window}, onRays
		}
	}
	if best != nil {
		s.try(sample.fitGuess(*best, easings[:1]).shape, anyTime, math.Inf(1))
	}
}

// offLine returns how far a place is from the line that goes from a start by a step.
func offLine(place, start, step judge.Vector) float64 {
	if length := step.Dot(step); length > 0 {
		start = start.Plus(step.Times(max(0, min(1, place.Minus(start).Dot(step)/length))))
	}
	return distance(place, start)
}
