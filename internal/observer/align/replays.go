package align

import (
	"math"
	"slices"
	"sort"

	"github.com/netlab/netlab/internal/observer/judge"
)

// This file follows a screen that replays by the game's own rules. Its pictures have the very digits of true positions, leave
// them at a press that it has not heard of, and are back on them once it has. That holds however gently the press turns the player.

// exactShare is the least share of such a screen's pictures that are true positions. Any screen's are where the player rests.
const exactShare = 0.15

// checkReplay returns the index of the knot that has a place's digits and is nearest to a moment, or else -1.
// The place is then wrong, unless it may be that after an input for which the authority printed none.
func (t *track) checkReplay(place judge.Vector, moment, digit float64) (right int, wrong bool) {
	right, wrong = -1, true
	reach := guessSlack + t.step
	for i := max(1, t.after(moment-reach)); i < len(t.knots) && t.knots[i-1].at <= moment+reach; i++ {
		k, before := &t.knots[i], t.knots[i-1].Vector
		if distance(k.Vector, place) < 2*digit && (right < 0 || math.Abs(k.at-moment) < math.Abs(t.knots[right].at-moment)) {
			right = i
		}
		if step := k.Minus(before); wrong && k.played > 1.5*t.perInput {
			wrong = offLine(place, before, step) > step.Length()*t.perInput/k.played/10
		}
	}
	return right, wrong && right < 0
}

// lastSurprise returns the moment before the last surprise that a moment includes, or -Inf.
func (t *track) lastSurprise(moment float64) float64 {
	if next := sort.SearchFloat64s(t.surprises, moment-float64(t.tick/2)); next > 0 {
		return t.surprises[next-1]
	}
	return math.Inf(-1)
}

// playedOn returns the moment of the knot that has the inputs of some time after another's.
func (t *track) playedOn(from int, time float64) float64 {
	later, until := t.knots[from:len(t.knots)-1], t.knots[from].sampled+time-float64(t.tick/2)
	return t.knots[from+sort.Search(len(later), func(i int) bool { return later[i].sampled >= until })].at
}

// tryExactReplay takes the screen to replay if its pictures mostly leave the true positions at surprises.
// Their returns give the age of its data, and its lead. onPath has their matches with the plain path.
func (s *shapeSearch) tryExactReplay(onPath []match) bool {
	if s.fromPeer || !s.numbered {
		return false
	}
	t, digit := s.track, lastDigit(s.pictures, s.track, s.speed)
	var ages, leads []float64
	var rights, departures, left int
	var leftAt float64
	var wrongSince []float64
	for n, p := range s.pictures {
		right, wrong := t.checkReplay(p.Vector, onPath[n].moment, digit)
		if wrong && left > 0 {
			wrongSince = append(wrongSince, p.at-leftAt)
		}
		if right < 0 {
			continue
		}
		if rights++; len(wrongSince) > 0 {
			departures++
			first, last := t.playedOn(left, wrongSince[0]+t.tick), t.playedOn(left, wrongSince[len(wrongSince)-1])
			if t.lastSurprise(first) > t.knots[left].at-float64(1.5*t.tick) {
				data := t.lastSurprise(last) + float64(t.tick/2)
				ages, leads = append(ages, p.at-data), append(leads, t.playedOn(left, p.at-leftAt)-data)
			}
		}
		left, leftAt, wrongSince = right, p.at, wrongSince[:0]
	}
	if len(ages) < fewestSigns || 2*len(ages) < departures || float64(rights) < exactShare*float64(len(s.pictures)) {
		return false
	}
	age := quantile(ages, 0.5)
	slices.Sort(leads)
	lead := mean(leads[len(leads)/4 : len(leads)-len(leads)/4]) // which a drifting clock leaves as it is
	s.try(shape{replays: true, bend: replayBend, lead: max(shortestLead, min(lead, longestLead))}, span{age, age}, math.Inf(1))
	return true
}

// replaysExactly reports whether many of a replay's pictures are true positions.
func (g *guesser) replaysExactly(sample []guess) bool {
	exact := 0
	for _, seen := range sample {
		if right, _ := g.track.checkReplay(seen.Vector, seen.usual+g.lead, g.digit); right >= 0 {
			exact++
		}
	}
	return float64(exact) > exactShare*float64(len(sample))
}

// replayedData returns what a frame of an exact replay proves of its data, which is of some usual age.
// A wrong picture lacks the last surprise, since they come in order. One that has just been put right has the last that it lacked.
func (w *pass) replayedData(i int, age float64) span {
	const lookBack = 8 // frames
	g, t := w.guesser, w.track
	shown := func(i int) float64 { return seconds(w.screen.frames[i].at) - age + g.lead }
	right, wrong := t.checkReplay(w.placeIn(i), shown(i), g.digit)
	if wrong {
		return span{math.Inf(-1), max(t.lastSurprise(shown(i)+t.tick), shown(i)-staleData)}
	}
	data := anyTime
	if right < 0 {
		return data
	}
	data.to = t.knots[right].at
	for before := i - 1; before >= max(0, i-lookBack) && w.screen.frames[before].drawn[w.index].Life != 0; before-- {
		if right, wrong = t.checkReplay(w.placeIn(before), shown(before), g.digit); wrong {
			data.from = min(data.to, t.lastSurprise(min(data.to, shown(before)+float64(t.tick/2)))+t.tick)
		}
		if wrong || right >= 0 {
			break
		}
	}
	return data
}
