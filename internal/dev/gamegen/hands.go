package gamegen

import (
	"math"
	"math/rand/v2"
)

var (
	compass  = []input{{x: 1}, {x: 1, y: 1}, {y: 1}, {x: -1, y: 1}, {x: -1}, {x: -1, y: -1}, {y: -1}, {x: 1, y: -1}}
	toAndFro = []input{{x: 1}, {}, {x: -1}, {}}
)

// move is a press that is still to be made.
type move struct {
	at    float64
	input input
}

// script returns all of one player's presses.
func (g *Game) script(random *rand.Rand) []move {
	var moves []move
	var held input
	for at := between(random, 0.5, 1.5); at < g.Duration.Seconds(); {
		var seconds float64
		held, seconds = g.nextHold(random, len(moves), held)
		moves = append(moves, move{at, held})
		at += seconds
	}
	return moves
}

// nextHold returns what the hands hold after their nth press, and for how long.
func (g *Game) nextHold(random *rand.Rand, n int, before input) (input, float64) {
	round := g.Period.Seconds() * (1 + between(random, -g.Wobble, g.Wobble))
	switch g.Hands {
	case StopAndGo:
		// The odd rest keeps the presses out of step with the ticks.
		return toAndFro[n%4], []float64{0.5, 1.013}[n%2]
	case Taps:
		if n%2 == 0 {
			return toAndFro[n%4], between(random, 0.03, 0.08)
		}
		return input{}, between(random, 0.28, 0.45)
	case Strafe:
		return toAndFro[2*n%4], round / 2
	case Circle:
		return compass[n%8], round / 8
	}
	held := before
	for held == before {
		held = input{}
		if random.Float64() >= 0.2 {
			held = compass[random.IntN(8)]
			held.jump = random.Float64() < 0.25 && g.Jumps
		}
	}
	// Holds are log-normal, with a median of 300 ms.
	return held, max(0.05, math.Exp(-1.2+0.6*random.NormFloat64()))
}

func between(random *rand.Rand, low, high float64) float64 { return low + (high-low)*random.Float64() }
