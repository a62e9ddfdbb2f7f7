package align

import (
	"cmp"
	"math"
)

// This file finds a screen's easing exactly, so that it can be undone. On a shaped curve a guess that is then eased is nearly
// the same as a shorter easing of newer data, and running out of data is the same as slowing down. Undone, both are plain to see.

// Easings are looked for from shortestEasing to longestEasing. A change of velocity under leastTurn, as a share of the usual speed, tells nothing of them.
const shortestEasing, longestEasing, leastTurn = 0.008, 0.5, 0.001

// Any easing fits some strides roughly by chance, and the right one nearly to the digits of the logs.
const roughMiss, finestMiss = 0.003, 0.00001

// closeness is 0 for a rough miss, and grows by 1 each time that the miss is halved.
func closeness(miss float64) float64 {
	if miss >= roughMiss {
		return 0
	}
	return logarithm((roughMiss+finestMiss)/(miss+finestMiss)) / math.Ln2
}

// logarithm returns the natural one of a positive number. Processors disagree on math.Log, and the few digits of
// chance.NegativeLog would make ties of easings that fit nearly alike.
func logarithm(x float64) float64 {
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = float64(2*fraction), exponent-1
	}
	// ln((1+z) ÷ (1−z)) is 2(z + z³÷3 + z⁵÷5 + …).
	z, sum := (fraction-1)/(fraction+1), 0.0
	for power := 21.0; power > 0; power -= 2 {
		sum = float64(sum*z*z) + 2/power
	}
	return float64(float64(exponent)*math.Ln2) + float64(z*sum)
}

// turnsOf returns some runs of three pictures in which the picture changes course.
func turnsOf(pictures []picture, speed float64) (runs [][]picture) {
	const most = 200
	for i := 2; i < len(pictures); i++ {
		if p := pictures[i-2 : i+1]; p[2].frame == p[0].frame+2 && distance(p[2].velocity, p[1].velocity) >= leastTurn*speed {
			runs = append(runs, p)
		}
	}
	every := 1 + len(runs)/most
	for n := range len(runs) / every {
		runs[n] = runs[n*every]
	}
	return runs[:len(runs)/every]
}

// straightness is the mean closeness with which the targets of some runs stand still or go straight, as they do between snapshots.
func straightness(u undoing, runs [][]picture, digit float64) (mean float64) {
	s := style{undoing: u}
	for _, p := range runs {
		first, second, third := s.target(&p[0]), s.target(&p[1]), s.target(&p[2])
		miss := min(distance(third, second), distance(third, between(first, second, 1+p[2].elapsed/p[1].elapsed)))
		miss += float64(digit * (1 + u.undone/p[2].elapsed) / 4) // rounded steps are in some simple ratio by chance
		// A miss counts against the turn that it explains, or gentle movement would fit any easing.
		share := miss / (distance(p[2].velocity, p[1].velocity) * p[2].elapsed)
		mean += closeness(float64(roughMiss*2*share)) / float64(len(runs))
	}
	return mean
}

// straightestUndoing returns the undoing, of a lag within some bounds, that leaves the targets straightest. A game may ease
// by an exponential of a frame's time, in proportion to that time, or by the same share in every frame.
func (s *shapeSearch) straightestUndoing(runs [][]picture, lags span) (best undoing, most float64) {
	span := usualGap(gaps(s.pictures, func(p picture) float64 { return p.at }))
	digit := lastDigit(s.pictures, s.track, s.speed)
	try := func(lag float64) {
		for _, slope := range [...]float64{-0.5, -1, lag / span} {
			u := undoing{undone: lag, slope: slope, frameSpan: span}
			if fit := straightness(u, runs, digit); fit > most || best.undone == 0 {
				best, most = u, fit
			}
		}
	}
	step := 0.08
	for lag := lags.from; lag <= lags.to; lag *= 1 + step {
		try(lag)
	}
	for ; step > 0.001 && lags.to > lags.from; step /= 2 {
		lag := best.undone
		try(lag * (1 - float64(step/2)))
		try(lag * (1 + float64(step/2)))
	}
	return best, most
}

// findUndoing returns the easing of the pictures, if they have one, and whether it is exact. earlier is an exact lag that
// earlier pictures had, or 0.
func (s *shapeSearch) findUndoing(earlier float64) (u undoing, exact bool) {
	const enough, manyHalvings = 30, 1.5
	runs := turnsOf(s.pictures, s.speed)
	straightest, fit := s.straightestUndoing(runs, span{shortestEasing, longestEasing})
	if len(runs) >= enough && fit > manyHalvings && !s.turnsAtOnce() && !s.isFriction(straightest) {
		return straightest, true
	}
	// A guess beneath makes the fitted easing too short, but nothing makes it far too long.
	if lag := cmp.Or(s.easingByKnots(), earlier); lag > 0.7*s.best.easing {
		u, _ = s.straightestUndoing(runs, span{lag, lag})
		return u, true
	}
	if s.best.easing > 0 {
		const averaged = 0.06
		u = undoing{undone: s.best.easing, slope: -0.5, frameSpan: straightest.frameSpan, around: max(1, int(averaged/2/straightest.frameSpan))}
	}
	return u, false
}

// isFriction reports whether an undoing straightens the true path too. A player who slows down by friction moves like an eased picture.
func (s *shapeSearch) isFriction(u undoing) bool {
	t := s.track
	var steps []picture
	for k, velocity := range t.differences(t.positions(), 0) {
		if played := t.knots[k].played; played > 0 {
			steps = append(steps, picture{frame: len(steps), Vector: t.knots[k].Vector, velocity: velocity, elapsed: played})
		}
	}
	runs, most := turnsOf(steps, s.speed), 0.0
	for times := 0.9; times < 1.1; times += 0.02 {
		u := undoing{undone: u.undone * times, slope: -0.5, frameSpan: u.frameSpan}
		most = max(most, straightness(u, runs, 0))
	}
	return most > 1
}
