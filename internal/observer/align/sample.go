package align

import (
	"math"
	"slices"

	"github.com/netlab/netlab/internal/observer/judge"
)

// The shapes that are tried, in seconds. Velocity comes from the last tick, or from the last two snapshots.
var (
	easings = []float64{0, 0.018, 0.028, 0.04, 0.055, 0.075, 0.1, 0.13, 0.17, 0.22, 0.3}
	blurs   = []float64{0, 0.04, 0.07, 0.13, 0.22}
	windows = []float64{0.05, 0.1}
)

const (
	// A guess leads by shortestLead at least, since a shorter one makes no delay wrong by much.
	shortestLead, longestLead = 0.012, 0.5
	// replayBend is the share of an acceleration that a game's own rules are taken to keep up.
	replayBend = 0.7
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
	// number is its place among all the pictures.
	number, index int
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

// steadySample takes every picture's age for 0.
func steadySample(pictures []picture, t *track, speed float64) sample {
	all := make([]sampledPicture, len(pictures))
	for i, p := range pictures {
		all[i] = sampledPicture{p.Vector, i, grainOf(p.at) - t.first}
	}
	return sample{spread(all, 300), t, speed}
}

// spread returns about so many of some items. The golden ratio spreads the choice evenly, and never keeps step with the snapshots.
func spread[T any](items []T, most uint64) (some []T) {
	for i, item := range items {
		if turn := uint32(i) * 0x9e3779b9; uint64(turn)*uint64(len(items))>>32 < most {
			some = append(some, item)
		}
	}
	return some
}

// newSample takes the usual age for a median of the matches around, so that it may drift. Where one age fits
// all as well it takes that, since a wrong shape can lead the matches far astray.
func newSample(pictures []picture, matches []match, t *track, speed float64) sample {
	const around = 60
	steady, drifting := steadySample(pictures, t, speed), sample{track: t}
	var ages []float64
	for _, p := range steady.pictures {
		ages = append(ages, pictures[p.number].at-matches[p.number].moment)
	}
	for n, p := range steady.pictures {
		usual := quantile(slices.Clone(ages[max(0, n-around):min(len(ages), n+around)]), 0.5)
		drifting.pictures = append(drifting.pictures, sampledPicture{p.Vector, p.number, p.index - grainOf(usual)})
	}
	// A picture that eases or guesses is far off the path, so larger misses count here.
	steady.speed, drifting.speed = 3*speed, 3*speed
	best, age := drifting, 0
	for least, older := 1.1*drifting.miss(t.places, 0), grainOf(newest/2); older <= grainOf(unlikelyAge); older += 2 {
		if miss := steady.miss(t.places, -older); miss < least {
			best, age, least = steady, older, 0.98*miss
		}
	}
	for i := range best.pictures {
		best.pictures[i].index -= age
	}
	best.speed = speed
	return best
}

// miss returns the mean distance from the pictures to a curve, so many grains newer.
func (s sample) miss(c curve, shift int) float64 {
	var sum, n float64
	most := fitMiss * s.speed
	for _, picture := range s.pictures {
		if i := picture.index + shift; uint(i) < uint(len(c)) {
			sum, n = sum+min(most, distance(c[i], picture.Vector)), n+1
		}
	}
	return sum / n / s.speed
}

// A shape is tried at ages within nearAge of the one that its lead and easing imply: first at every coarseAge, and then at all.
const nearAge, coarseAge = 12, 3

// try offers a shape, whose curve is given, to a fit.
func (s sample) try(best *fit, candidate shape, c curve, stride int) {
	// The matches that gave the usual age are further out the longer a guess is.
	reach := max(nearAge, grainOf(candidate.lead*0.6)) / stride * stride
	for shift := -reach; shift <= reach; shift += stride {
		best.offer(candidate, s.miss(c, grainOf(candidate.easing-candidate.lead)+shift))
	}
}

// fitSmoothing returns the blur that fits best, and the best easing with any blur. Unless the pictures may be smooth, it tries only the plain path.
func (s sample) fitSmoothing(maybe bool) (blurred, eased fit) {
	blurred, eased = noFit, noFit
	tryBlurs := func(best *fit, easing float64, blurs []float64, stride int) {
		smooth := s.track.eased(s.track.places, easing)
		for _, blur := range blurs {
			s.try(best, shape{easing: easing, blur: blur}, s.track.blurred(smooth, blur), stride)
		}
	}
	if !maybe {
		tryBlurs(&blurred, 0, blurs[:1], 1)
		return blurred, eased
	}
	tryBlurs(&blurred, 0, blurs, 1)
	for _, easing := range easings[2:] { // a shorter one is as good as a delay
		tryBlurs(&eased, easing, blurs[:1], coarseAge)
	}
	if coarse := eased; coarse.miss < 1.2*blurred.miss {
		for _, times := range [...]float64{0.75, 0.88, 1, 1.13, 1.28} {
			tryBlurs(&eased, coarse.easing*times, blurs[:4], 1)
		}
	}
	return blurred, eased
}

// fitGuess returns a way to guess with the lead that fits best, and the best of some easings.
func (s sample) fitGuess(way shape, easings []float64) fit {
	best := noFit
	tryLead := func(lead float64, easings []float64, stride int) {
		way.lead, way.easing = max(lead, shortestLead), 0
		c := s.track.blurred(s.track.guessed(way), way.blur)
		for _, way.easing = range easings {
			s.try(&best, way, s.track.eased(c, way.easing), stride)
		}
	}
	for lead := shortestLead; lead <= longestLead; lead += max(2*grain, lead/4) {
		tryLead(lead, easings, coarseAge)
	}
	coarse := best.shape
	if coarse.easing > 0 { // the two make up for each other
		easings = []float64{coarse.easing * 0.88, coarse.easing, coarse.easing * 1.13}
	} else {
		easings = easings[:1]
	}
	for _, times := range [...]float64{0.88, 0.94, 1, 1.06, 1.12} {
		tryLead(coarse.lead*times, easings, 1)
	}
	return best
}

// fitReplayAt returns the replay that fits a steady sample best, when its data is of an age.
func (s sample) fitReplayAt(age float64) shape {
	best := noFit
	for lead := shortestLead; lead <= longestLead; lead += grain {
		way := shape{replays: true, bend: replayBend, lead: lead}
		best.offer(way, s.miss(s.track.guessed(way), -grainOf(age)))
	}
	return best.shape
}

// fitOffset returns how far a steady sample lies from the path, at the age at which that varies least.
func (s sample) fitOffset() (offset judge.Vector) {
	least, c := math.Inf(1), s.track.places
	var offsets []judge.Vector
	for age := grainOf(newest / 2); age <= grainOf(unlikelyAge); age++ {
		var sum judge.Vector
		offsets = offsets[:0]
		for _, p := range s.pictures {
			if i := p.index - age; uint(i) < uint(len(c)) {
				offsets = append(offsets, p.Minus(c[i]))
				sum = sum.Plus(offsets[len(offsets)-1])
			}
		}
		centre, spread := sum.Times(1/float64(len(offsets))), 0.0
		for _, each := range offsets {
			spread += distance(each, centre) / float64(len(offsets))
		}
		if 2*len(offsets) > len(s.pictures) && spread < least {
			least, offset = spread, centre
		}
	}
	return offset
}

// cornerCutting returns the correlation of the pictures' misses with the path's bends. Averaging cuts corners, and guessing overshoots them.
func (s sample) cornerCutting() float64 {
	const reach = int(0.1 / grain)
	var both, misses, bends float64
	c, noise := s.track.places, 2*closeMiss*s.speed
	for _, p := range s.pictures {
		if i := p.index; i >= reach && i+reach < len(c) && distance(p.Vector, c[i]) < 2*worstMiss*s.speed {
			miss, bend := p.Minus(c[i]), c[i-reach].Plus(c[i+reach]).Minus(c[i].Times(2))
			if bend.Length() < 4*worstMiss*s.speed { // or it is a warp
				both, misses, bends = both+miss.Dot(bend), misses+miss.Dot(miss)+float64(noise*noise), bends+bend.Dot(bend)
			}
		}
	}
	return both / math.Sqrt(misses*bends)
}
