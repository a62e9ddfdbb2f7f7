package align

import (
	"cmp"
	"math"
	"slices"

	"github.com/netlab/netlab/internal/observer/judge"
)

// This file finds an easing by the true velocities, which works where every frame has a new snapshot.

// stride is three pictures in a row.
type stride struct {
	place, velocity, acceleration judge.Vector
	// knots are those that its data may have come from.
	from, to int
	// uneven is how far the lengths of its two frames differ, in thousandths.
	uneven float64
}

// strides returns some in which the picture changes course. It prefers even frames, in which all ways to ease are alike.
func (s *shapeSearch) strides() (strides []stride) {
	const most = 150
	for i := 2; i < len(s.pictures); i++ {
		first, second, third := &s.pictures[i-2], &s.pictures[i-1], &s.pictures[i]
		turn, last := third.velocity.Minus(second.velocity), third.at-second.at
		if third.frame != first.frame+2 || turn.Length() < leastTurn*s.speed {
			continue
		}
		moment := s.matches[i].moment
		strides = append(strides, stride{
			place: third.Vector, velocity: third.velocity, acceleration: turn.Times(1 / last),
			from: max(1, s.track.after(moment-longestRay)), to: s.track.after(moment + longestRay),
			uneven: math.Round(1000 * math.Abs(last/(second.at-first.at)-1)),
		})
	}
	slices.SortStableFunc(strides, func(a, b stride) int { return cmp.Compare(a.uneven, b.uneven) })
	return strides[:min(most, len(strides))]
}

// turnsAtOnce reports whether the picture is often done with a plain turn by the next frame. An eased one hardly is.
func (s *shapeSearch) turnsAtOnce() bool {
	const plainTurn = 0.01
	turns, done := 0, 0
	for i := 3; i < len(s.pictures); i++ {
		p := s.pictures[i-3 : i+1]
		if turn := distance(p[2].velocity, p[1].velocity); p[3].frame == p[0].frame+3 && turn > plainTurn*s.speed {
			if turns++; distance(p[3].velocity, p[2].velocity) < turn/50 {
				done++
			}
		}
	}
	return 7*done > turns
}

// miss returns how far a stride is from easing toward a target that goes along a line through a knot, in seconds of travel.
// It is at most roughMiss.
func (s *stride) miss(easing float64, knot, velocity judge.Vector, speed float64) float64 {
	turned := float64(velocityWeight * distance(s.velocity.Plus(s.acceleration.Times(easing)), velocity))
	if turned > roughMiss*speed {
		return roughMiss
	}
	way := velocity.Times(longestRay)
	return min(roughMiss, (turned+offLine(s.place.Plus(s.velocity.Times(easing)), knot.Minus(way), way.Times(2)))/speed)
}

// easingByKnots returns the easing that many strides fit closely, or 0. A target stands at the last snapshot, or goes at a
// velocity that snapshots gave: on from the last if it is a guess, or toward the next if it is interpolated.
func (s *shapeSearch) easingByKnots() (easing float64) {
	const longestWindow = 0.13
	strides, positions := s.strides(), s.track.positions()
	var plain, eased float64
	for steps := 0.0; steps <= 1 || steps*s.track.step < longestWindow; steps++ {
		velocities := make([]judge.Vector, len(positions))
		if steps > 0 {
			velocities = s.track.differences(positions, steps*s.track.step)
		}
		plain = max(plain, s.closenessAt(0, strides, velocities))
		candidate := s.voteOnEasing(strides, velocities)
		if sum := s.closenessAt(candidate, strides, velocities); sum > eased {
			easing, eased = candidate, sum
		}
	}
	// Where frames keep step with snapshots, each corner of an interpolation fits one and the same easing.
	if s.turnsAtOnce() {
		plain *= 2
	}
	if eased <= max(plain, 50, 0.75*float64(len(strides))) {
		return 0
	}
	return easing
}

// closenessAt adds up how closely an easing fits each stride, at the knot that fits it best.
func (s *shapeSearch) closenessAt(easing float64, strides []stride, velocities []judge.Vector) (sum float64) {
	for _, each := range strides {
		least := roughMiss
		for k := each.from; k < each.to; k++ {
			least = min(least, each.miss(easing, s.track.knots[k].Vector, velocities[k], s.speed))
		}
		sum += closeness(least)
	}
	return sum
}

// voteOnEasing has each stride vote for the easings that would give its target a knot's velocity, and returns the winner.
func (s *shapeSearch) voteOnEasing(strides []stride, velocities []judge.Vector) (easing float64) {
	const shortest, ratio, bins = 0.008, 1.02, 200
	var votes [bins][]float64
	var weights [bins]float64
	var voters [bins]int
	for n, each := range strides {
		for k := each.from; k < each.to; k++ {
			candidate := velocities[k].Minus(each.velocity).Dot(each.acceleration) / each.acceleration.Dot(each.acceleration)
			if candidate <= shortest {
				continue
			}
			if miss := each.miss(candidate, s.track.knots[k].Vector, velocities[k], s.speed); miss < roughMiss {
				if i := int(logarithm(candidate/shortest) / logarithm(ratio)); i < bins && voters[i] != n+1 {
					votes[i], weights[i], voters[i] = append(votes[i], candidate), weights[i]+closeness(miss), n+1
				}
			}
		}
	}
	most := 0.0
	for i := 1; i < bins; i++ {
		if both := weights[i-1] + weights[i]; both > most {
			easing, most = quantile(slices.Concat(votes[i-1], votes[i]), 0.5), both
		}
	}
	return easing
}
