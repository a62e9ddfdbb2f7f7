package align

import (
	"math"
	"slices"
)

// This file finds presses without input numbers that an outage kept from the authority. They change nothing when they are due.

// postponeUnanswered finds where a moving player kept their course through a press, while their own log shows an outage.
// An authority that repeats the last input does that, so the guess at the press is when the course changes at last.
func (a *Aligner) postponeUnanswered(player int, ticks series) {
	p := &a.players[player]
	presses, near := slices.Concat(p.placed, p.presses), ticks.interval+bracketSlack
	uplink, last := usualUplink(presses), 0
	for i, step := range ticks.steps {
		if ticks.scores[i] <= leastScore {
			continue
		}
		steady, moving := span{ticks.steps[last].at, step.at}, ticks.steps[last].Vector != ticks.steps[i-1].Vector
		last = i
		unanswered := span{steady.from + near, steady.to - near}
		if p.byPeer || !moving || unanswered.to-unanswered.from < briefestRest || ranWithin(presses, unanswered) == 0 {
			continue
		}
		lately := span{max(steady.from, steady.to-2*shortestStandstill), steady.to}
		if a.predictionStrays(player, steady, uplink) || a.cutOffIn(player, lately) {
			p.postpone(span{unanswered.from, steady.to})
		}
	}
}

// predictionStrays reports whether a predicted own picture has left a steady course by the time that it ends.
func (a *Aligner) predictionStrays(player int, steady span, uplink float64) bool {
	h, s := a.players[player].path, &a.screens[player]
	frames := s.framesIn(span{steady.from, steady.to - uplink})
	if !s.own.ahead || len(frames) == 0 {
		return false
	}
	drawn, t := frames[len(frames)-1].drawn[player], h.byTicks
	for at := steady.from; at < steady.to+bracketSlack; at += t.step {
		if distance(h.flatten(drawn.Vector), t.place(t.places, at)) < 2*bracketSlack*h.speed {
			return false
		}
	}
	return drawn.Life != 0
}

// postpone guesses that the presses which should have run in some time did so at its end.
func (p *player) postpone(time span) {
	for i := range p.presses {
		if k := &p.presses[i]; k.ran > time.from && k.ran < time.to {
			k.ran, k.guessed = time.to, true
		}
	}
}

// ranWithin counts the gestures that were placed in some time.
func ranWithin(presses []press, time span) (count int) {
	for _, k := range presses {
		if !k.follows && k.ran > time.from && k.ran < time.to {
			count++
		}
	}
	return count
}

func ranNear(presses []press, at, near float64) bool {
	return slices.ContainsFunc(presses, func(k press) bool { return math.Abs(k.ran-at) <= near })
}
