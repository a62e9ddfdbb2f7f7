package align

import (
	"math"
	"slices"
	"sort"

	"github.com/netlab/netlab/internal/observer/judge"
)

// style is how a screen draws a player, as far as their positions show.
type style struct {
	shape
	// offset is from the point of the body that the authority gives to the one that the screen does.
	offset judge.Vector
	// byInputs is a picture that keeps pace with the player's inputs, and not with the authority's clock.
	byInputs bool
	// stepping is a picture that shows only whole ticks, with nothing between them.
	// onKnots is whether those are the true positions, to a fraction of a step.
	stepping, onKnots bool
	// predicted is a player's own picture that follows their inputs without waiting for the authority.
	// It is only ahead if it does so, but cannot be aligned by them.
	predicted, ahead bool
	// immediate is an own picture that lies exactly where its newest input leads, which no other age would do by chance.
	immediate bool
	// misfit is that of the pictures from which the style was found, and evidence their weight.
	misfit, evidence float64
	// unclear is a screen that no style explains.
	unclear bool
}

// beats reports whether a style explains some pictures clearly better than another does.
func (s style) beats(other style) bool {
	return other.unclear && !s.unclear || s.unclear == other.unclear && s.misfit < min(0.7*other.misfit, other.misfit-slightFit)
}

func (h *path) trackOf(s style) *track {
	if s.byInputs && h.byInputs != nil {
		return h.byInputs
	}
	return h.byTicks
}

const (
	// A path that fits within exactFit needs no other style. One that fits worse than poorFit is not what the screen draws.
	// A guess is rougher by nature.
	exactFit, poorFit, poorGuess = 0.0002, 0.012, 0.02
	// An easing has more freedom than the plain path, so it must cut the misfit to this share.
	easingGain = 0.75
	// A gain of less than slightFit is chance.
	slightFit = 0.0005
)

// feeding says how a screen gets the data of the player whom it draws.
type feeding struct {
	// mayGuess is a screen that has to wait for it, as for any player but its own.
	mayGuess bool
	// downlink is about the least time that it takes from a server, or 0 if that is unknown or the screen is the host's.
	downlink float64
}

// findStyle returns the simplest style that explains some pictures, along one of the axes that are allowed.
func (l *lattice) findStyle(pictures []picture, h *path, axes []bool, fed feeding) style {
	best := l.findAxis(pictures, h, axes, fed)
	if best.misfit <= onPathFit || best.onKnots {
		return best
	}
	offset := steadySample(pictures, h.trackOf(best), h.speed).fitOffset()
	if offset.Length() < onPathFit*h.speed {
		return best
	}
	if moved := l.findAxis(less(pictures, offset), h, axes, fed); !moved.unclear && moved.misfit < best.misfit/2 {
		best = moved
		best.offset = offset
	}
	return best
}

// less returns some pictures with an offset taken off.
func less(pictures []picture, offset judge.Vector) []picture {
	if offset == (judge.Vector{}) {
		return pictures
	}
	pictures = slices.Clone(pictures)
	for i := range pictures {
		pictures[i].Vector = pictures[i].Minus(offset)
	}
	return pictures
}

func (l *lattice) findAxis(pictures []picture, h *path, axes []bool, fed feeding) style {
	var best style
	for i, byInputs := range axes {
		s := l.findShape(pictures, h, style{byInputs: byInputs}, fed)
		if i == 0 || s.beats(best) {
			best = s
		}
		if best.misfit <= slightFit && !best.unclear {
			break
		}
	}
	best.evidence = weightOf(pictures)
	return best
}

func weightOf(pictures []picture) (weight float64) {
	for _, p := range pictures {
		weight += p.weight
	}
	return weight
}

// findShape fits shapes to a sample, and takes one that fits all the pictures better too.
func (l *lattice) findShape(pictures []picture, h *path, s style, fed feeding) style {
	search := shapeSearch{lattice: l, pictures: pictures, track: h.trackOf(s), speed: h.speed, numbered: h.byInputs != nil, best: s}
	search.best.misfit = math.Inf(1)
	search.try(shape{}, anyTime, 1)
	onKnots := liesOnKnots(pictures, search.matches, search.track)
	search.best.stepping, search.best.onKnots = onKnots || stays(pictures), onKnots
	sample := newSample(pictures, search.matches, search.track, h.speed)
	if search.best.misfit <= exactFit {
		// A short ray hardly leaves a gentle path.
		if fed.mayGuess && !onKnots {
			search.tryRays(sample)
		}
		return search.best
	}
	blurred, eased := sample.fitSmoothing(!onKnots)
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
	// True positions that each stay for several ticks are snapshots, however fresh.
	snapshots := onKnots && stays(pictures) && usualGap(gaps(pictures, func(p picture) float64 { return p.at })) > 1.5*search.track.tick
	strays = strays || !snapshots && search.tooFresh(fed.downlink)
	if fed.mayGuess && (strays || s.misfit > 2*slightFit && s.easing > 0) {
		search.tryGuesses(sample, min(blurred.miss, eased.miss), strays)
	}
	if fed.mayGuess && (!search.best.guesses() || search.best.replays) {
		search.tryRays(sample)
	}
	s = search.best
	s.unclear = s.misfit > poorGuess || !s.guesses() && (s.misfit > poorFit || strays)
	return s
}

// shapeSearch has the best style so far for some pictures, and their matches in it.
type shapeSearch struct {
	*lattice
	pictures []picture
	track    *track
	speed    float64
	// numbered is whether the presses' moments are known from their inputs, and so well enough to count a lag from.
	numbered bool
	best     style
	matches  []match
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
	if leaping {
		tried, wide = easings[:1], windows
	}
	// Snapshots come in steps, and a blur stands for that where the player turns gently.
	ways := []shape{{}, {blur: 0.05}}
	for _, window := range wide {
		if window >= 1.5*s.track.tick {
			ways = append(ways, shape{window: window})
		}
	}
	ways = append(ways, shape{bend: 1}, shape{replays: true, bend: 0.7})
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
	s.best.shape, s.best.misfit = shape{}, math.Inf(1)
	if lag, found := correctionLag(s.pictures, s.track, s.speed); found && leaping && s.numbered {
		age := lag + float64(s.track.tick/2)
		s.try(steadySample(s.pictures, s.track, s.speed).fitReplayAt(age), span{age, age}, 1)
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
func (s *shapeSearch) tooFresh(downlink float64) bool {
	ages := make([]float64, len(s.pictures))
	for i, m := range s.matches {
		ran, _ := s.track.times(m.moment - s.best.easing)
		ages[i] = s.pictures[i].at - ran
	}
	// A guess that is well ahead of the authority strays plainly. Pictures that are so and do not stray are on another clock.
	age := quantile(ages, 0.5)
	return downlink > 0 && age < downlink/5 && age > -bracketSlack
}

// liesOnKnots reports whether most pictures are true positions, which no smoothing leaves them.
func liesOnKnots(pictures []picture, matches []match, t *track) bool {
	const nearly = 0.015 // of a step
	count := 0
	for i, p := range pictures {
		k := t.nearestKnot(p.Vector, matches[i].moment)
		if k > 0 && distance(t.knots[k].Vector, p.Vector) <= nearly*distance(t.knots[k].Vector, t.knots[k-1].Vector) {
			count++
		}
	}
	return 2*count > len(pictures)
}

// stays reports whether most pictures stay for more than a frame.
func stays(pictures []picture) bool {
	count := 0
	for i := 1; i < len(pictures); i++ {
		if pictures[i].frame > pictures[i-1].frame+1 {
			count++
		}
	}
	return 2*count > len(pictures)
}

// nearestKnot returns the index of the knot nearest to a place, within about a step of a moment. Of two as near, it is the nearer in time.
func (t *track) nearestKnot(place judge.Vector, moment float64) int {
	reach := t.step + 2*grain
	best := min(t.after(moment-float64(t.step/2)), len(t.knots)-1)
	for i := t.after(moment - reach); i < len(t.knots) && t.knots[i].at <= moment+reach; i++ {
		k, b := &t.knots[i], &t.knots[best]
		if gain := distance(b.Vector, place) - distance(k.Vector, place); gain > 0 || gain == 0 && math.Abs(k.at-moment) < math.Abs(b.at-moment) {
			best = i
		}
	}
	return best
}
