package align

import (
	"math"
)

// This file reads the leaps with which a screen puts a wrong guess right.

// movesBetween returns the step to each picture, with two of nothing for each rest. Each step has its picture's time.
func movesBetween(pictures []picture) (moves []step) {
	hold := usualGap(gaps(pictures, func(p picture) float64 { return p.at }))
	for i := 1; i < len(pictures); i++ {
		p, last := &pictures[i], &pictures[i-1]
		if p.at-last.at > 4*hold {
			moves = append(moves, step{at: last.at + hold}, step{at: p.at - hold})
		}
		moves = append(moves, step{at: p.at, Vector: p.Minus(last.Vector)})
	}
	return moves
}

// leaps reports whether the picture's sharpest changes are mostly leaps, which it is done with at once, and not turns.
// A leap changes the step and changes it back, so two changes in a row are opposed. After an eased one they are hardly so.
func leaps(pictures []picture, speed float64) bool {
	var opposed, all float64
	moves := movesBetween(pictures)
	for i := 2; i < len(moves); i++ {
		first, second := moves[i-1].Minus(moves[i-2].Vector), moves[i].Minus(moves[i-1].Vector)
		if max(first.Length(), second.Length()) < 2*longestLead*speed { // or it is a warp
			opposed, all = opposed-first.Dot(second), all+second.Dot(second)
		}
	}
	return opposed > 0.33*all
}

// correctionLag returns how long after a surprise the picture leaps the way that the surprise took the player, if one lag stands out.
func correctionLag(pictures []picture, t *track, speed float64) (lag float64, found bool) {
	const (
		longest = int(0.8 / grain)
		// The corrections of one lag are spread over the wait for a snapshot.
		spread = int(0.032 / grain)
		// A surprise's way is where it has taken the player after a while, and a leap of fullLeap counts in full.
		while, fullLeap = 0.1, 0.02
	)
	moves, velocity := movesBetween(pictures), t.ratesOver(0).velocity
	var votes [longest]float64
	var surprises float64
	next := 1
	for _, last := range t.surprises {
		way := t.place(t.places, last+while).Minus(t.place(t.places, last)).Minus(t.place(velocity, last-grain).Times(while))
		for next < len(moves) && moves[next].at < last+t.tick {
			next++
		}
		if way.Length() < fullLeap*speed/4 || next == 1 || next == len(moves) {
			continue
		}
		surprises++
		for i := next; i+1 < len(moves) && grainOf(moves[i].at-last-t.tick) < longest; i++ {
			before, after := moves[i-1].Vector, moves[i+1].Vector
			if out := moves[i].Minus(between(before, after, 0.5)); out.Length() > 0.6*distance(before, after) {
				votes[grainOf(moves[i].at-last-t.tick)] += out.Dot(way) / way.Length() / max(out.Length(), fullLeap*speed)
			}
		}
	}
	var sums [longest]float64
	best := 0
	for i := range sums {
		for _, vote := range votes[max(0, i-spread):min(longest, i+spread+1)] {
			sums[i] += vote
		}
		if sums[i] > sums[best] {
			best = i
		}
	}
	var weights float64
	rival := math.Sqrt(surprises) / 4
	for i, vote := range votes {
		if apart := max(i-best, best-i); apart <= spread && vote > 0 {
			lag, weights = lag+float64(vote*float64(i)*grain), weights+vote
		} else if apart > 3*spread {
			rival = max(rival, sums[i])
		}
	}
	return lag / weights, sums[best] > 1.6*rival
}
