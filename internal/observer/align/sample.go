package align

import (
	"math"
	"slices"

	"github.com/netlab/netlab/internal/observer/judge"
)

// The shapes that are tried, in seconds. Velocity comes from the last tick, or from the last two snapshots.
var (
	easings = []float64{0, 0.018, 0.028, 0.04, 0.055, 0.075, 0.1, 0.13, 0.17, 0.22, 0.3}
	blurs   = []float64{0, 0.04, 0.07, 0.13, 0.25}
	windows = []float64{0, 0.05, 0.1}
)

const (
	// A guess leads by shortestLead at least, since a shorter one makes no delay wrong by much.
	shortestLead, longestLead = 0.012, 0.5
	// fitMiss is the most that one picture counts against a shape, in seconds of travel.
	fitMiss = 0.04
)

// sample has some pictures to fit shapes to. Their age is held steady, so that no change of it can hide a wrong shape.
type sample struct {
	pictures []sampledPicture
	track    *track
	speed    float64
}

// sampledPicture has the index of the place on the path that it would show at the screen's usual age.
type sampledPicture struct {
	judge.Vector
	index int
}

// fit is a shape, and its mean miss on a sample.
type fit struct {
	shape
	miss float64
}

var noFit = fit{miss: math.Inf(1)}

func (f *fit) offer(s shape, miss float64) {
	if miss < f.miss {
		*f = fit{s, miss}
	}
}

// newSample takes the usual age for a median of those around, so that it may drift.
func newSample(pictures []picture, matches []match, t *track, speed float64) sample {
	const most, around = 300, 60
	var taken []picture
	var ages []float64
	for i, p := range pictures {
		// The golden ratio spreads the choice evenly, and never keeps step with the snapshots.
		if _, turn := math.Modf(float64(i) * math.Phi); turn*float64(len(pictures)) < most && !matches[i].outside {
			taken, ages = append(taken, p), append(ages, p.at-matches[i].moment)
		}
	}
	s := sample{track: t, speed: speed}
	for n, p := range taken {
		usual := quantile(slices.Clone(ages[max(0, n-around):min(len(ages), n+around)]), 0.5)
		s.pictures = append(s.pictures, sampledPicture{p.Vector, grainOf(p.at-usual) - t.first})
	}
	return s
}

// miss returns the mean distance from the pictures to a curve, so many grains newer.
func (s sample) miss(shift int, place func(int) judge.Vector) float64 {
	var sum, n float64
	most := fitMiss * s.speed
	for _, picture := range s.pictures {
		if i := picture.index + shift; uint(i) < uint(len(s.track.places)) {
			sum, n = sum+min(most, distance(place(i), picture.Vector)), n+1
		}
	}
	return sum / n / s.speed
}

// missNear returns the least miss of a curve that is about so much newer.
func (s sample) missNear(c curve, newer float64, grains, stride int) float64 {
	least := math.Inf(1)
	for shift := -grains; shift <= grains; shift += stride {
		if miss := s.miss(grainOf(newer)+shift, func(i int) judge.Vector { return c[i] }); miss < least {
			least = miss
		}
	}
	return least
}

// fitSmoothing returns the blur that fits best, and the best easing with any blur. Easing delays a path, so each is tried that much newer.
func (s sample) fitSmoothing() (blurred, eased fit) {
	blurred, eased = noFit, noFit
	for _, easing := range easings {
		smooth := s.track.eased(s.track.places, easing)
		for _, blur := range blurs {
			best := &eased
			if easing == 0 {
				best = &blurred
			}
			best.offer(shape{easing: easing, blur: blur}, s.missNear(s.track.blurred(smooth, blur), easing, 6, 1))
		}
	}
	return blurred, eased
}

// fitReplay returns the replay that fits best, with one of some easings.
func (s sample) fitReplay(easings []float64) fit {
	best := noFit
	try := func(lead, bend float64, easings []float64, stride int) {
		c := s.track.replayed(lead, bend)
		for _, easing := range easings {
			best.offer(shape{lead: lead, bend: bend, replays: true, easing: easing}, s.missNear(s.track.eased(c, easing), easing-lead, 12, stride))
		}
	}
	for lead := 4 * grain; lead <= longestLead && s.track.turns != nil; lead += max(2*grain, float64(grainOf(lead/5))*grain) {
		try(lead, 0.5, easings, 3)
	}
	if coarse := best; coarse != noFit {
		for grains := -3; grains <= 3; grains++ {
			for _, bend := range [...]float64{0, 0.5, 1} {
				try(max(shortestLead, coarse.lead+float64(float64(grains*(1+grainOf(coarse.lead/20)))*grain)), bend, []float64{coarse.easing}, 1)
			}
		}
	}
	return best
}

// fitExtrapolation returns the extrapolation that fits best, by least squares for each of some easings and each age of the data.
func (s sample) fitExtrapolation(window float64, bends bool, easings []float64) fit {
	t, best := s.track, noFit
	velocity, acceleration := t.derivatives(window)
	if !bends {
		clear(acceleration)
	}
	for _, easing := range easings {
		p, v, a := t.eased(t.places, easing), t.eased(velocity, easing), t.eased(acceleration, easing)
		for shift := grainOf(easing); shift > grainOf(easing-longestLead); shift -= 2 {
			if lead, bend := s.regress(shift, p, v, a); lead >= shortestLead && lead <= 2*longestLead {
				guessed := func(i int) judge.Vector { return p[i].Plus(v[i].Times(lead)).Plus(a[i].Times(bend)) }
				best.offer(shape{lead: lead, bend: bend, window: window, easing: easing}, s.miss(shift, guessed))
			}
		}
	}
	return best
}

// regress returns the multiples of velocity and acceleration that bring a path, so many grains newer, nearest to the pictures.
func (s sample) regress(shift int, p, v, a curve) (lead, bend float64) {
	var vv, va, aa, vy, ay float64
	for _, picture := range s.pictures {
		if i := picture.index + shift; uint(i) < uint(len(p)) {
			y := picture.Minus(p[i])
			vv, va, aa, vy, ay = vv+v[i].Dot(v[i]), va+v[i].Dot(a[i]), aa+a[i].Dot(a[i]), vy+v[i].Dot(y), ay+a[i].Dot(y)
		}
	}
	determinant := float64(vv*aa) - float64(va*va)
	if determinant <= 1e-9*vv*aa {
		return vy / vv, 0
	}
	return (float64(vy*aa) - float64(ay*va)) / determinant, (float64(ay*vv) - float64(vy*va)) / determinant
}

// cornerCutting returns the correlation of the pictures' misses with the path's bends. Averaging cuts corners, and guessing overshoots them.
func (s sample) cornerCutting() float64 {
	const reach = int(0.1 / grain)
	var both, misses, bends float64
	c, noise := s.track.places, 2*closeMiss*s.speed
	for _, p := range s.pictures {
		if i := p.index; i >= reach && i+reach < len(c) && distance(p.Vector, c[i]) < 2*worstMiss*s.speed {
			miss, bend := p.Minus(c[i]), c[i-reach].Plus(c[i+reach]).Minus(c[i].Times(2))
			both, misses, bends = both+miss.Dot(bend), misses+miss.Dot(miss)+float64(noise*noise), bends+bend.Dot(bend)
		}
	}
	return both / math.Sqrt(misses*bends)
}
