package align

import (
	"math"

	"github.com/netlab/netlab/internal/observer/judge"
)

// This file finds the moment of a frame that repeats a picture, and so tells a rest from a freeze.

// evidenceLasts is how far from a movement the age of a picture at rest is still taken to be known.
const evidenceLasts = 1.5

// repeated returns the moment of a frame that draws the player where the anchor did. It advances
// with the clock, but only while the path stays there too. next is the first picture after it.
func (w *pass) repeated(i, next int) moment {
	a, f := &w.anchor, &w.screen.frames[i]
	now, place := seconds(f.at), w.placeIn(i)
	if !a.set {
		return moment{at: now, reached: now, bounds: anyTime, clock: now, idle: true}
	}
	age, ages, slowest := a.age(), a.ages, a.age()
	known, idle := a.known, now-a.at > evidenceLasts
	if next < len(w.pictures) && w.pictures[next].at-now <= evidenceLasts && w.fits[next] {
		after := w.matches[next]
		ages = ages.join(after.ages)
		if idle || !known {
			age, ages = w.pictures[next].at-after.moment, after.ages
			known = known || idle
		}
		if idle = false; a.limit-a.moment > 0.1 { // the age may have grown unseen in a rest
			slowest = max(age, w.pictures[next].at-after.moment) + w.track.tick
		}
	}
	if w.style.guesses() { // whose age is known only roughly
		slowest += 2 * bracketSlack
	}
	paced := w.paced(i)
	w.advance(place, min(max(now, paced)-min(ages.from, age)+w.reach, now-newest))
	within := func(at float64) float64 { return max(a.moment, min(at, a.limit)) }
	m := w.momentAt(within(paced-age), within(paced-age+w.reach), span{within(paced - ages.to + w.reach), within(paced - ages.from + w.reach)}, now-age)
	m.stuck = now-slowest > a.limit
	if m.stuck && w.style.stepping { // it has none of the next step, however near that is
		m.at = max(a.moment, w.track.knots[max(0, w.track.after(m.at)-1)].at)
	}
	resting := now-a.at > 2*w.hold && w.track.place(w.track.places, now-age-w.hold) == w.track.place(w.track.places, now-age+w.hold)
	switch {
	case f.repeated:
		m.stuck = true
	case !known:
		m.stuck = w.surelyStuck(now, place)
		m.at, m.reached, m.bounds = now-age, now-age, anyTime
		if m.stuck {
			m.at, m.reached = a.moment, a.moment
		}
	case m.stuck && w.cameBack(i, next, age):
		m = w.momentAt(now-age, now-age, span{a.limit, now - age}, now-age)
	case idle && !m.stuck:
		m.bounds, m.idle = anyTime, true
	case m.stuck && now-slowest-a.limit > w.hold+w.screen.frameSpan:
		m.hidden = a.limit - a.moment
	}
	if w.style.snaps && m.bounds != anyTime {
		last := w.lastTickAt(place, m.bounds.to)
		m.reached, m.bounds = min(m.reached, last), span{min(m.bounds.from, last), min(m.bounds.to, last)}
	}
	m.resting = resting
	return m
}

// lastTickAt returns the moment after which the path leaves the anchor's very place, or infinity if it stays until another.
// A gentle start hardly moves a player, but a snapshot that has it would not repeat the picture.
func (w *pass) lastTickAt(place judge.Vector, until float64) float64 {
	t, last := w.track, math.Inf(1)
	for _, k := range t.knots[t.after(w.anchor.moment-sameTick):] {
		if distance(k.Vector, place) > 0.03*w.player.path.speed*t.step {
			return last
		}
		if last = k.at + sameTick/2; k.at > until {
			break
		}
	}
	return math.Inf(1)
}

// turnedBack finds a frame that only seems to repeat its picture. The player has turned round and is in the same place
// again, and the screen skipped the ticks between. That tick must be as old as the pictures around it are, and
// the screen must go on from it as usual. next is the first picture after the frame.
func (w *pass) turnedBack(i, next int) (back match, found bool) {
	const around = 12
	a, t, now := &w.anchor, w.track, seconds(w.screen.frames[i].at)
	if !w.style.onKnots || w.style.guesses() || !a.set || !a.known || w.screen.frames[i].repeated || next == len(w.pictures) {
		return back, false
	}
	if w.paced(i) == a.at || w.pictures[next].at-a.at > float64(3.5*w.hold)+t.tick || !w.fits[next] {
		return back, false
	}
	// Snapshots leave by the authority's clock, whichever the track goes by.
	sent := func(moment float64) float64 {
		return t.knots[min(len(t.knots)-1, t.after(moment-float64(t.step/2)))].ran
	}
	var ages []float64
	for n := max(0, next-around); n < min(len(w.pictures), next+around); n++ {
		ages = append(ages, w.pictures[n].at-sent(w.matches[n].moment))
	}
	least, usual := quantile(ages, 0), quantile(ages, 0.5)
	off, left := math.Abs(now-sent(a.moment)-usual), false
	for _, k := range t.knots[t.after(a.moment):] {
		age := now - k.ran
		if k.at >= w.matches[next].moment || age < least-float64(t.step/2) {
			break
		}
		there := distance(k.Vector, a.Vector) <= w.rounding
		if left = left || !there; there && math.Abs(age-usual) < off {
			back, found, off = match{moment: k.at, ages: span{now - k.at, now - k.at}}, left, math.Abs(age-usual)
		}
	}
	return back, found
}

// paced returns a frame's time as far as the picture would have followed it, had the player moved.
func (w *pass) paced(i int) float64 {
	a, f := &w.anchor, &w.screen.frames[i]
	for f.repeated && i > 0 {
		i--
		f = &w.screen.frames[i]
	}
	now, h := max(a.at, seconds(f.at)), w.player.path
	switch input := f.input; {
	case w.own && w.style.predicted && w.style.stepping && a.input != noInput:
		return a.at + h.sampledAt(w.player, input) - h.sampledAt(w.player, a.input)
	case w.hold > 1.3*w.screen.frameSpan && w.every < longestSnapshotGap:
		return a.at + float64(math.Floor((now-a.at+float64(w.screen.frameSpan/2))/w.every)*w.every)
	}
	return now
}

// A hold over longestSnapshotGap is the game's own, as on a grid.
const longestSnapshotGap = 0.11

// stepGap returns the usual time between pictures that move, less the gaps that a lost snapshot doubled. hold stands in if they are too few.
func stepGap(pictures []picture, hold float64) float64 {
	sum, count, moved := 0.0, 0, math.Inf(-1)
	for i := range pictures {
		if p := &pictures[i]; p.moved {
			if gap := p.at - moved; gap <= 1.5*hold {
				sum, count = sum+gap, count+1
			}
			moved = p.at
		}
	}
	if count < fewestSigns {
		return hold
	}
	return sum / float64(count)
}

// advance moves the anchor's limit toward a moment, for as long as the curve explains a picture.
func (w *pass) advance(place judge.Vector, to float64) {
	a := &w.anchor
	// A guess may be put right a little sooner than its curve is, and the curve then catches up with the picture.
	if on := w.track.place(w.sharp, to); w.style.guesses() && to > a.limit && to-a.limit < w.style.lead+2*bracketSlack && distance(on, place) <= w.rounding {
		a.limit, a.place = to, on
	}
	for a.limit < to && a.limit >= w.track.timeOf(0)-oldest {
		next := min(a.limit+grain, to)
		if !w.explains(w.track.place(w.sharp, next), place) {
			return
		}
		a.limit = next
	}
}

// explains reports whether a place on the curve accounts for a picture as well as the anchor's did:
// it is no further from it, or both have moved alike.
func (w *pass) explains(on, drawn judge.Vector) bool {
	a := &w.anchor
	near := min(distance(a.place, a.Vector), doubtfulMiss*w.player.path.speed)
	return distance(on, drawn) <= near+w.rounding || distance(on.Minus(a.place), drawn.Minus(a.Vector)) <= w.rounding
}

// cameBack reports whether the player is at the picture's place again, and stays until it moves. The freeze may then be over.
func (w *pass) cameBack(i, next int, age float64) bool {
	const shortest = 0.3
	frames := w.screen.frames
	now, until := seconds(frames[i].at), seconds(frames[len(frames)-1].at)
	if next < len(w.pictures) {
		until = w.pictures[next].at - w.hold - w.screen.frameSpan
	}
	if now-w.anchor.at < shortest {
		return false
	}
	for at := now; at == now || at < until; at += 4 * grain {
		if !w.explains(w.track.place(w.sharp, at-age), w.placeIn(i)) {
			return false
		}
	}
	return true
}

// surelyStuck reports whether a picture that stands should be moving, or be far from its place, at any likely age.
func (w *pass) surelyStuck(now float64, place judge.Vector) bool {
	const step = 0.1
	at := func(moment float64) judge.Vector { return w.track.place(w.track.places, moment) }
	moving, far, rests, speed := true, true, false, w.player.path.speed
	for moment := now - unlikelyAge; moment < now+step; moment += step / 2 {
		moves, away := distance(at(moment), at(moment+step)) > 2*creep*step*speed, distance(at(moment), place) > worstMiss*speed
		moving, far, rests = moving && moves, far && away, rests || !moves && !away
	}
	return moving && now-w.anchor.at > step || w.before().stuck && !rests || far && now-w.anchor.at > unlikelyAge
}
