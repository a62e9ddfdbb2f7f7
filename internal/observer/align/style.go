package align

import (
	"math"

	"github.com/netlab/netlab/internal/observer/judge"
)

// style is how a screen draws a player, as far as their positions show.
type style struct {
	shape
	// byInputs is a picture that keeps pace with the player's inputs, and not with the authority's clock.
	byInputs bool
	// stepping is a picture that shows only whole ticks, with nothing between them.
	stepping bool
	// predicted is a player's own picture that follows their inputs without waiting for the authority.
	// trailing is one that lies on the path, behind the authority. It may also be neither.
	predicted, trailing bool
	// misfit is that of the pictures from which the style was found, and evidence their weight.
	misfit, evidence float64
	// unclear is a screen that no style explains.
	unclear bool
}

func (h *path) trackOf(s style) *track {
	if s.byInputs && h.byInputs != nil {
		return h.byInputs
	}
	return h.byTicks
}

const (
	// A path that fits within exactFit needs no other style. One that fits worse than poorFit is not what the screen draws.
	exactFit, poorFit = 0.0002, 0.025
	// A shape has more freedom than the plain path, so it must cut the misfit to these shares of it.
	easingGain, guessGain = 0.75, 0.7
	// A gain of less than slightFit is chance.
	slightFit = 0.0005
)

// findStyle returns the simplest style that explains some pictures, along one of the axes that are allowed.
func (l *lattice) findStyle(pictures []picture, h *path, axes []bool, mayGuess bool) style {
	var best style
	for i, byInputs := range axes {
		s := l.findShape(pictures, h, style{byInputs: byInputs}, mayGuess)
		if i == 0 || best.unclear && !s.unclear || s.unclear == best.unclear && s.misfit < min(0.7*best.misfit, best.misfit-slightFit) {
			best = s
		}
		if best.misfit <= slightFit {
			break
		}
	}
	for _, p := range pictures {
		best.evidence += p.weight
	}
	return best
}

// findShape fits shapes to a sample, and takes one that fits all the pictures better too.
func (l *lattice) findShape(pictures []picture, h *path, s style, mayGuess bool) style {
	t := h.trackOf(s)
	plain := l.matchPictures(pictures, t, t.places, h.speed, anyTime)
	s.misfit, s.stepping = plain.misfit, steps(pictures, plain.matches, t)
	if s.misfit <= exactFit {
		return s
	}
	try := func(candidate fit, gain float64) {
		misfit := l.matchPictures(pictures, t, t.shaped(candidate.shape), h.speed, anyTime).misfit
		if misfit < gain*s.misfit {
			s.shape, s.misfit, s.stepping = candidate.shape, misfit, false
		}
	}
	sample := newSample(pictures, plain.matches, t, h.speed)
	blurred, eased := sample.fitSmoothing()
	if blurred.blur > 0 && !s.stepping {
		try(blurred, 0.95)
	}
	if eased.miss < 0.9*blurred.miss {
		try(eased, easingGain)
	}
	overshoots := sample.cornerCutting() < -0.15
	if !mayGuess || !overshoots && s.misfit <= 2*slightFit {
		s.unclear = s.misfit > poorFit
		return s
	}
	for _, guess := range sample.fitGuesses(leaps(pictures, h.speed)) {
		gain := guessGain
		if s.guesses() {
			gain = 0.9
		}
		// An easing can hide a guess's overshoot, but then the guess must fit far better.
		if smooth := min(blurred.miss, eased.miss); guess.miss < 0.6*smooth || guess.miss < 0.85*smooth && guess.lead > guess.easing {
			try(guess, gain)
		}
	}
	s.unclear = s.misfit > poorFit || overshoots && !s.guesses() && s.misfit > 2*slightFit
	return s
}

// fitGuesses returns the best of each way to guess. A screen whose corrections are leaps has no easing.
// For one that does not leap, a velocity over a long window is not tried, since it would pass for the easing.
func (s sample) fitGuesses(leaps bool) []fit {
	tried, wide := easings, windows[:2]
	if leaps {
		tried, wide = easings[:1], windows
	}
	var fits []fit
	for _, window := range wide {
		if window == 0 || window >= 1.5*s.track.step {
			fits = append(fits, s.fitExtrapolation(window, false, tried))
		}
	}
	// Lead and bend can stand in for each other, so a bend must earn its place.
	if bent := s.fitExtrapolation(0, true, tried); bent.miss < guessGain*fits[0].miss {
		fits = append(fits, bent)
	}
	return append(fits, s.fitReplay(tried))
}

// leaps reports whether the picture's sharpest changes are mostly leaps, which it is done with at once, and not turns.
func leaps(pictures []picture, speed float64) bool {
	hold := usualGap(gaps(pictures, func(p picture) float64 { return p.at }))
	var moves []judge.Vector
	for i := 1; i < len(pictures); i++ {
		if pictures[i].at-pictures[i-1].at > 4*hold { // a rest
			moves = append(moves, judge.Vector{}, judge.Vector{})
		}
		moves = append(moves, pictures[i].Minus(pictures[i-1].Vector))
	}
	// A leap changes the step and changes it back, so two changes in a row are opposed. After an eased one they are hardly so.
	var opposed, all float64
	for i := 2; i < len(moves); i++ {
		first, second := moves[i-1].Minus(moves[i-2]), moves[i].Minus(moves[i-1])
		if max(first.Length(), second.Length()) < 2*longestLead*speed { // or it is a warp
			opposed, all = opposed-first.Dot(second), all+second.Dot(second)
		}
	}
	return opposed > 0.33*all
}

// steps reports whether most pictures lie on a knot, or stay for more than a frame.
func steps(pictures []picture, matches []match, t *track) bool {
	onKnots, stayed := 0, 0
	for i, p := range pictures {
		if k := t.nearestKnot(p.Vector, matches[i].moment); k > 0 && distance(t.knots[k].Vector, p.Vector) <= 0.015*distance(t.knots[k].Vector, t.knots[k-1].Vector) {
			onKnots++
		}
		if i > 0 && p.frame > pictures[i-1].frame+1 {
			stayed++
		}
	}
	return 2*onKnots > len(pictures) || 2*stayed > len(pictures)
}

// nearestKnot returns the index of the knot nearest to a place, within about a step of a moment. Of two as near, it is the nearer in time.
func (t *track) nearestKnot(place judge.Vector, moment float64) int {
	reach := t.step + 2*grain
	best := min(t.after(moment-t.step/2), len(t.knots)-1)
	for i := t.after(moment - reach); i < len(t.knots) && t.knots[i].at <= moment+reach; i++ {
		k, b := &t.knots[i], &t.knots[best]
		if gain := distance(b.Vector, place) - distance(k.Vector, place); gain > 0 || gain == 0 && math.Abs(k.at-moment) < math.Abs(b.at-moment) {
			best = i
		}
	}
	return best
}
