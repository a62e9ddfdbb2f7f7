package align

import (
	"math"
	"sort"
)

// shapeSearch has the best style so far for some pictures, and their matches in it.
type shapeSearch struct {
	*lattice
	pictures []picture
	track    *track
	speed    float64
	// numbered is whether the presses' moments are known from their inputs, and so well enough to count a lag from.
	numbered bool
	fromPeer bool
	best     style
	matches  []match
}

// searchShapes fits shapes to a sample, and takes one that fits all the pictures better too.
func (l *lattice) searchShapes(pictures []picture, h *path, s style, fed feeding) *shapeSearch {
	pictures = s.bare(pictures)
	search := &shapeSearch{lattice: l, pictures: pictures, track: h.trackOf(s), speed: h.speed, numbered: h.byInputs != nil, fromPeer: fed.fromPeer, best: s}
	search.best.misfit = math.Inf(1)
	search.try(shape{}, anyTime, 1)
	onPath := search.matches
	onKnots := liesOnKnots(pictures, search.matches, search.track)
	search.best.stepping, search.best.onKnots = onKnots || stays(pictures), onKnots
	search.best.snaps = onKnots && stays(pictures) && usualGap(gaps(pictures, func(p picture) float64 { return p.at })) > 1.5*search.track.tick
	sample := newSample(pictures, search.matches, search.track, h.speed)
	if search.best.misfit <= exactFit && (fed.soonest == 0 || !search.tooFresh(fed)) {
		// A short ray hardly leaves a gentle path.
		if fed.mayGuess {
			search.tryRays(sample)
		}
		search.checkGuess(onPath)
		return search
	}
	blurred, eased := sample.fitSmoothing(!onKnots && s.undone == 0)
	if blurred.blur > 0 && !search.best.stepping {
		search.try(blurred.shape, anyTime, 0.95)
	}
	if eased.miss < 0.85*blurred.miss && search.best.misfit > 2*slightFit {
		search.try(eased.shape, anyTime, easingGain)
	}
	// Averaging explains a picture that strays inside the path's corners. One that strays otherwise must be a guess.
	s, cutting := search.best, sample.cornerCutting()
	straying, off := search.straying()
	strays := cutting < -0.15 && off > slightFit || straying > 0.03 && (s.stepping || cutting < 0.15 && !search.staysInsideCorners())
	strays = strays || !s.snaps && search.tooFresh(fed) // snapshots may be ever so fresh
	if fed.mayGuess && strays && search.tryExactReplay(onPath) {
		search.best.unclear = search.best.misfit > poorGuess
		return search
	}
	if fed.mayGuess && (strays || s.misfit > 2*slightFit && s.easing > 0) {
		search.tryGuesses(sample, min(blurred.miss, eased.miss), strays)
	}
	if fed.mayGuess && (!search.best.guesses() || search.best.replays) {
		search.tryRays(sample)
	}
	search.checkGuess(onPath)
	s = search.best
	search.best.unclear = s.misfit > poorGuess || !s.guesses() && (s.misfit > poorFit || strays)
	return search
}

// try takes a shape if it cuts the misfit to a share of what it is.
func (s *shapeSearch) try(candidate shape, ages span, gain float64) {
	m := s.matchPictures(s.pictures, s.track, s.track.shaped(candidate), s.speed, ages)
	if m.misfit < gain*s.best.misfit {
		s.best.shape, s.best.misfit, s.best.stepping, s.matches = candidate, m.misfit, false, m.matches
	}
}

// tryGuesses tries the best of each way to guess whose miss on a sample beats that of smoothing.
// Unless the pictures are known to stray, it must fit far better, since an easing can hide a guess's overshoot and a guess can pass for an easing.
func (s *shapeSearch) tryGuesses(sample sample, smoothMiss float64, strays bool) {
	gain, leaping := 0.6, leaps(s.pictures, s.speed)
	if strays {
		gain = 0.92
	}
	// A screen that leaps has no easing. For one that does not, a velocity over a long window would pass for the easing.
	tried, wide := easings, windows[:1]
	if leaping || s.best.undone > 0 {
		tried, wide = easings[:1], windows
	}
	// Snapshots come in steps, and a blur stands for that where the player turns gently.
	ways := []shape{{}, {blur: 0.05}}
	for _, window := range wide {
		if window >= 1.5*s.track.tick {
			ways = append(ways, shape{window: window})
		}
	}
	ways = append(ways, shape{bend: 1}, shape{replays: true, bend: replayBend})
	miss := smoothMiss
	for _, way := range ways {
		guess := sample.fitGuess(way, tried)
		if before := s.best.shape; guess.miss < gain*smoothMiss {
			if s.try(guess.shape, anyTime, gain); s.best.shape != before {
				miss, gain = guess.miss, min(gain, 0.8) // the ways are much alike, and the simplest come first
			}
		}
	}
	// A game's own rules are no shape that can be fitted closely, and a rough fit finds too short a lead. Leaps tell the data's age outright.
	if !strays || s.best.guesses() && (!s.best.replays || miss < 0.7*smoothMiss) {
		return
	}
	s.goByCorrections(leaping)
}

// goByCorrections takes the screen to replay from data of the age that its leaps show. If they show none, no shape is left.
func (s *shapeSearch) goByCorrections(leaping bool) {
	s.best.shape, s.best.misfit = shape{}, math.Inf(1)
	if lag, found := correctionLag(s.pictures, s.track, s.speed); found && leaping && s.numbered {
		age := lag + float64(s.track.tick/2)
		s.try(steadySample(s.pictures, s.track, s.speed).fitReplayAt(age), span{age, age}, 1)
		// A server's client replays up to the present. One that seems to stop far short only goes straight on for a while.
		if !s.fromPeer && s.best.lead < age/2 {
			s.best.shape, s.best.misfit = shape{}, math.Inf(1)
		}
	}
}

// checkGuess gives up a guess whose pictures are put right long after its data would have come. A replay by the game's own
// rules keeps so near a gentle path that it passes for a short guess from newer data. If that data is hardly old at all, the
// corrections are believed. Otherwise a straight guess is, since it fits exactly, and one that bends is not.
func (s *shapeSearch) checkGuess(onPath []match) {
	if s.fromPeer || !s.best.guesses() || s.tryExactReplay(onPath) {
		return
	}
	lag, found := correctionLag(s.pictures, s.track, s.speed)
	ages := make([]float64, len(s.pictures))
	for i, m := range s.matches {
		ages[i] = s.pictures[i].at - m.moment
	}
	age := quantile(ages, 0.5)
	if hardlyOld := age < lag/4; found && lag > age+2*bracketSlack && (hardlyOld || s.best.bend > 0) {
		s.goByCorrections(hardlyOld && leaps(s.pictures, s.speed))
	}
}

// straying returns the share of the pictures that are further off their curve, at any moment near their own, than rounding would put them.
// It also returns how far off they are on average.
func (s *shapeSearch) straying() (share, off float64) {
	const around = int(0.06 / grain)
	c, misses := s.track.shaped(s.best.shape), make([]float64, len(s.pictures))
	for i, p := range s.pictures {
		misses[i] = p.project(s.track, c, nearestIndex(p.Vector, c, grainOf(s.matches[i].moment)-s.track.first, around), s.speed).miss
	}
	rounding := float64(3*quantile(misses, 0.5)) + 1.5*closeMiss
	return 1 - float64(sort.SearchFloat64s(misses, rounding))/float64(len(misses)), mean(misses)
}

// staysInsideCorners reports whether nearly all the pictures that are off the path lie inside its bends, where no guess goes.
// It holds where the screen's clock wanders too, which puts pictures along the path and so weakens cornerCutting.
func (s *shapeSearch) staysInsideCorners() bool {
	const around, reach = int(0.06 / grain), int(0.1 / grain)
	c, inside, outside := s.track.places, 0, 0
	for n, p := range s.pictures {
		i := nearestIndex(p.Vector, c, grainOf(s.matches[n].moment)-s.track.first, around)
		m := p.project(s.track, c, i, s.speed)
		if i < reach || i+reach >= len(c) || m.miss < closeMiss {
			continue
		}
		if bend := c[i-reach].Plus(c[i+reach]).Minus(c[i].Times(2)); p.Minus(s.track.place(c, m.moment)).Dot(bend) > 0 {
			inside++
		} else {
			outside++
		}
	}
	return inside > 9*outside
}

// tooFresh reports whether the pictures are far newer than a server's data can be.
func (s *shapeSearch) tooFresh(fed feeding) bool {
	ages := make([]float64, len(s.pictures))
	for i, m := range s.matches {
		ran, _ := s.track.times(m.moment - s.best.easing)
		ages[i] = s.pictures[i].at - ran
	}
	// A guess that is well ahead of the authority strays plainly. Pictures that are so and do not stray are on another clock.
	age := quantile(ages, 0.5)
	least := fed.downlink / 5
	// A screen that draws more pictures than it gets packets must wait for the next, to draw between two.
	between := !s.best.onKnots || usualGap(gaps(s.pictures, func(p picture) float64 { return p.at })) < 0.7*fed.gap
	if fed.soonest > 0 && between && s.best.eases() == 0 {
		least = fed.soonest + float64(s.track.tick/4)
	}
	return least > 0 && age < least && age > -bracketSlack
}
