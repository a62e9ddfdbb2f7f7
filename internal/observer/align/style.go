package align

import (
	"math"

	"github.com/netlab/netlab/internal/observer/judge"
)

// style is how a screen draws a player, as far as their positions show.
type style struct {
	shape
	// offset is from the point of the body that the authority gives to the one that the screen does.
	offset judge.Vector
	undoing
	// byInputs is a picture that keeps pace with the player's inputs, and not with the authority's clock.
	byInputs bool
	// stepping is a picture that shows only whole ticks, with nothing between them.
	// onKnots is whether those are the true positions, to a fraction of a step.
	stepping, onKnots bool
	// snaps is a picture of true positions that each stay for several ticks, as snapshots do.
	snaps bool
	// predicted is a player's own picture that follows their inputs without waiting for the authority.
	// It is only ahead if it does so, but cannot be aligned by them.
	predicted, ahead bool
	// immediate is an own picture that lies exactly where its newest input leads, which no other age would do by chance.
	immediate bool
	// misfit is that of the pictures from which the style was found, and evidence their weight.
	misfit, evidence float64
	// hidesGuess is an eased screen whose targets stray from the path as a guess does, whether or not a shape follows them.
	hidesGuess bool
	// unclear is a screen that no style explains.
	unclear bool
}

// beats reports whether a style explains some pictures clearly better than another does.
func (s style) beats(other style) bool {
	return other.unclear && !s.unclear || s.unclear == other.unclear && s.misfit < min(0.7*other.misfit, other.misfit-slightFit)
}

// eases returns the time constant with which the screen smooths, or 0.
func (s style) eases() float64 { return s.easing + s.undone }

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
	// soonest is the usual age of the newest data that packets had brought, or 0 if the network is not known.
	// gap is the usual time between those packets.
	soonest, gap float64
	// fromPeer is a screen that gets inputs, and whose corrections come as unevenly as its stalls.
	fromPeer bool
	// undone is the exact easing that earlier pictures were found to have, or 0.
	undone float64
}

// findStyle returns the simplest style that explains some pictures, along one of the axes that are allowed.
func (l *lattice) findStyle(pictures []picture, h *path, axes []bool, fed feeding) style {
	best := l.findAxis(pictures, h, axes, fed, judge.Vector{})
	if best.misfit <= onPathFit || best.onKnots {
		return best
	}
	offset := steadySample(pictures, h.trackOf(best), h.speed).fitOffset()
	if offset.Length() < onPathFit*h.speed {
		return best
	}
	if moved := l.findAxis(pictures, h, axes, fed, offset); !moved.unclear && moved.misfit < min(best.misfit, poorFit)/2 {
		return moved
	}
	return best
}

// bare returns some pictures with the style's offset taken off, and its easing undone.
func (s style) bare(pictures []picture) []picture {
	if s.offset == (judge.Vector{}) && s.undone == 0 {
		return pictures
	}
	targets := make([]picture, 0, len(pictures))
	for _, p := range pictures {
		if p.Vector = s.target(&p); s.undone == 0 || !p.moved || len(targets) == 0 || s.leaves(targets[len(targets)-1].Vector, &p) {
			targets = append(targets, p)
		}
	}
	if s.undone > 0 {
		weigh(targets, s.frameSpan)
	}
	return targets
}

func (l *lattice) findAxis(pictures []picture, h *path, axes []bool, fed feeding, offset judge.Vector) style {
	var best style
	for i, byInputs := range axes {
		s := l.findShape(pictures, h, style{byInputs: byInputs, offset: offset}, fed)
		hides := s.hidesGuess || best.hidesGuess
		if i == 0 || s.beats(best) {
			best = s
		}
		best.hidesGuess = hides
		if best.misfit <= slightFit && !best.unclear {
			break
		}
	}
	best.evidence = weightOf(pictures)
	return best
}

func weightOf(pictures []picture) (weight float64) {
	for i := range pictures {
		weight += pictures[i].weight
	}
	return weight
}

// findShape returns the shape of some pictures, or that of the targets toward which they ease.
func (l *lattice) findShape(pictures []picture, h *path, s style, fed feeding) style {
	search := l.searchShapes(pictures, h, s, fed)
	found := search.best
	if found.onKnots || !fed.mayGuess && found.easing == 0 {
		return found
	}
	var exact bool
	if s.undoing, exact = search.findUndoing(fed.undone); s.undone == 0 {
		return found
	}
	beneath := l.searchShapes(pictures, h, s, fed).best
	beneath.hidesGuess = beneath.guesses() || exact && math.IsInf(beneath.misfit, 1) || !exact && found.guesses()
	if !exact && beneath.unclear && !beneath.hidesGuess { // the noise of undoing may be all that strays
		return found
	}
	// A guess and an easing that are only fitted make up for each other, so their moment may be far out.
	// A replay is known by its digits, which undoing blurs.
	replays := beneath.replays || beneath.onKnots
	beneath.unclear = beneath.unclear || beneath.hidesGuess && (!exact || replays)
	return beneath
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
