package align

import (
	"math"

	"github.com/netlab/netlab/internal/observer/judge"
)

// This file knows a guess by where its pictures lie when they are off the path: on rays from true positions.
// A shaped curve cannot show that, since it has no snapshots, and a short guess fits the plain path as well as any.

// longestRay is the longest time for which a screen is taken to go on from a snapshot.
const longestRay = 0.3

// fewestSigns is how often something must happen to be more than chance.
const fewestSigns = 6

// stray is a picture that is further off the path than the digits of the logs would put it.
type stray struct {
	judge.Vector
	offPath float64
	// The knots from first up to end are near its moment.
	first, end int
}

// tryRays takes the shape of a screen that goes on from each snapshot, however briefly.
// Chance puts far more pictures near a ray than on one, and so does a cubic, which leaves each snapshot along its ray.
func (s *shapeSearch) tryRays(sample sample) {
	digit := lastDigit(s.pictures, s.track, s.speed)
	all := s.strays(digit)
	strays := spread(all, 150)
	if len(strays) < fewestSigns {
		return
	}
	most := max(fewestSigns-1, len(strays)/10)
	if s.best.undone > 0 { // an easing that is undone a little too much overshoots some snapshots too
		most = max(most, len(strays)*len(s.pictures)/len(all)/7)
	}
	var best *shape
	for _, way := range waysToGoOn {
		on, near := s.countOn(s.track.raysBy(way), strays, digit)
		if on > most && on > near {
			best, most = &shape{window: way.window, bend: min(1, way.bends.Length())}, on
		}
	}
	if best != nil {
		s.try(sample.fitGuess(*best, easings[:1]).shape, anyTime, math.Inf(1))
	}
}

// lastDigit returns the last decimal place of some pictures or of the true positions, whichever is coarser.
// It is no finer than a game's own arithmetic is likely to be.
func lastDigit(pictures []picture, t *track, speed float64) float64 {
	finest := exactFit * speed / 100
	refine := func(digit float64, v judge.Vector) float64 {
		for _, value := range [...]float64{v.X, v.Y, v.Z} {
			for digit > finest && math.Abs(math.Remainder(value, digit)) > digit/1000 {
				digit /= 10
			}
		}
		return digit
	}
	drawn, truth := 1.0, 1.0
	for i := range pictures {
		drawn = refine(drawn, pictures[i].Vector)
	}
	for i := range t.knots {
		truth = refine(truth, t.knots[i].Vector)
	}
	return max(drawn, truth, finest)
}

// strays returns the pictures that are plainly off the path.
func (s *shapeSearch) strays(digit float64) (strays []stray) {
	t, plainly := s.track, 10*digit
	for n, p := range s.pictures {
		moment := s.matches[n].moment + s.best.lead
		found := stray{p.Vector, math.Inf(1), max(1, t.after(moment-longestRay)), min(len(t.knots)-1, t.after(moment+longestRay/3))}
		for k := found.end; k >= found.first && found.offPath > plainly; k-- {
			from := t.knots[k-1].Vector
			found.offPath = min(found.offPath, offLine(p.Vector, from, t.knots[k].Minus(from)))
		}
		if found.offPath > plainly && found.first < found.end {
			strays = append(strays, found)
		}
	}
	return strays
}

// wayToGoOn is how a screen takes a player's velocity, and along which axes it lets their acceleration last.
// A game may let a fall go on, and not a turn.
type wayToGoOn struct {
	window float64
	bends  judge.Vector
	// byClock takes the velocity over the authority's time, in which it may have run more of the inputs or fewer.
	byClock bool
}

// waysToGoOn has the simplest first.
// On a smooth path, a velocity over a window passes for a fresh one from data that is half the window older.
var waysToGoOn = func() []wayToGoOn {
	ways := []wayToGoOn{{}, {bends: judge.Vector{Y: 1}}, {bends: judge.Vector{Z: 1}}, {bends: judge.Vector{X: 1, Y: 1, Z: 1}}}
	for _, window := range windows {
		ways = append(ways, wayToGoOn{window: window}, wayToGoOn{window: window, byClock: true})
	}
	return ways
}()

// rays has the velocity and the acceleration with which a guess leaves each knot.
type rays struct{ velocities, accelerations []judge.Vector }

func (t *track) raysBy(way wayToGoOn) (r rays) {
	if way.byClock {
		r.velocities = t.velocitiesByClock(way.window)
	} else {
		r.velocities = t.differences(t.positions(), way.window)
	}
	if r.accelerations = t.differences(r.velocities, way.window); way.window == 0 {
		t.undoBunching(r)
	}
	r.accelerations = lasting(r.accelerations)
	for i, a := range r.accelerations {
		r.accelerations[i] = judge.Vector{X: a.X * way.bends.X, Y: a.Y * way.bends.Y, Z: a.Z * way.bends.Z}
	}
	return r
}

// undoBunching mends the rates at knots that ran several inputs. Their velocity is a mean, and a snapshot has that of the last.
func (t *track) undoBunching(r rays) {
	now, before := t.tick, t.tick
	inputs := make([]float64, len(t.knots))
	for i, k := range t.knots {
		if k.played > 0 {
			now, before = k.played, now
		}
		r.accelerations[i], inputs[i] = r.accelerations[i].Times(2*now/(now+before)), math.Round(now/t.tick)
	}
	for i, a := range lasting(r.accelerations) {
		r.velocities[i] = r.velocities[i].Plus(a.Times(max(0, inputs[i]-1) * t.tick / 2))
	}
}

// countOn returns how many strays lie on a ray, and how many only near one.
// A cubic too runs along a ray where the player goes straight or stops, and where the authority waits for an input. Those say nothing.
func (s *shapeSearch) countOn(r rays, strays []stray, digit float64) (on, near int) {
	t := s.track
	turns, waits := make([]bool, len(t.knots)), make([]bool, len(t.knots))
	for k := 1; k+1 < len(t.knots); k++ {
		v, step := r.velocities[k], t.knots[k+1].Minus(t.knots[k].Vector)
		turns[k] = v != judge.Vector{} && distance(step, v.Times(step.Dot(v)/v.Dot(v))) > 3*digit
		waits[k] = t.knots[k].Vector == t.knots[k-1].Vector || t.knots[k+1].ran-t.knots[k].ran > 1.5*t.step
	}
	for _, p := range strays {
		least, from := math.Inf(1), 0
		for k := p.first; k < p.end; k++ {
			if !turns[k] {
				continue
			}
			if off := offRay(p.Minus(t.knots[k].Vector), r.velocities[k], r.accelerations[k], longestRay); off < least {
				least, from = off, k
			}
		}
		switch {
		case waits[from]:
		case s.best.replays && t.lastSurprise(t.knots[from].at+float64(2*t.tick)) > t.knots[from].at-float64(2*t.tick): // a replay goes on past those too
		case least < p.offPath/30+digit:
			on++
		case least < p.offPath/3+digit:
			near++
		}
	}
	return on, near
}

// offRay returns how far a place is from the ray that leaves the origin at a velocity, bends by an acceleration, and lasts some time.
func offRay(place, velocity, acceleration judge.Vector, lasts float64) float64 {
	off, time := place, 0.0
	for range 3 { // each round slides along the tangent
		tangent := velocity.Plus(acceleration.Times(time))
		if tangent == (judge.Vector{}) {
			break
		}
		time = max(0, min(lasts, time+off.Dot(tangent)/tangent.Dot(tangent)))
		if off = place.Minus(velocity.Times(time)); acceleration == (judge.Vector{}) {
			break
		}
		off = off.Minus(acceleration.Times(time * time / 2))
	}
	return off.Length()
}

// offLine returns how far a place is from the line that goes from a start by a step.
func offLine(place, start, step judge.Vector) float64 {
	return offRay(place.Minus(start), step, judge.Vector{}, 1)
}
