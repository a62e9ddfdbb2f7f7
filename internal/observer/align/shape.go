package align

import (
	"math"
	"slices"
)

// shape is what a screen does to a path before it draws it. The zero value draws the path as it is.
type shape struct {
	// A screen that guesses draws the player so far ahead of its data. Unless it replays,
	// it goes on at their mean velocity over a window.
	lead, window float64
	// One that replays runs the game ahead, and so is right until a press that it has not heard of.
	replays bool
	// bend is the share of the player's acceleration that a guess takes to last.
	bend float64
	// easing is the time constant with which it then smooths.
	easing float64
	// blur is the width of a moving average. It stands for interpolation between snapshots, which cuts corners.
	blur float64
}

func (s shape) guesses() bool { return s.lead != 0 }

// shaped returns the path as a shape draws it. The place at each grain is what the screen makes of the data up to then.
func (t *track) shaped(s shape) curve {
	if s == (shape{}) {
		return t.places
	}
	if t.curves[s] == nil {
		t.curves[s] = t.blurred(t.eased(t.guessed(s), s.easing), s.blur)
	}
	return t.curves[s]
}

// eased smooths a curve exponentially. It starts afresh at a warp.
func (t *track) eased(c curve, easing float64) curve {
	if easing == 0 {
		return c
	}
	share := grain / (easing + grain) // which lags a steady run by exactly the easing
	smooth, from := slices.Clone(c), 0
	for _, to := range append(t.warps(), len(c)) {
		for i := from + 1; i < to; i++ {
			smooth[i] = between(smooth[i-1], c[i], share)
		}
		from = to
	}
	return smooth
}

// blurred averages a curve over a width around each grain, which leaves its timing as it is. Near a warp it narrows.
func (t *track) blurred(c curve, width float64) curve {
	half := grainOf(width / 2)
	if half == 0 {
		return c
	}
	sums := make(curve, len(c)+1)
	for i := range c {
		sums[i+1] = sums[i].Plus(c[i].Minus(c[0]))
	}
	blurred, from := make(curve, len(c)), 0
	for _, to := range append(t.warps(), len(c)) {
		for i := from; i < to; i++ {
			reach := min(half, i-from, to-1-i)
			blurred[i] = c[0].Plus(sums[i+reach+1].Minus(sums[i-reach]).Times(1 / float64(2*reach+1)))
		}
		from = to
	}
	return blurred
}

// warps returns the index of the first grain after each warp.
func (t *track) warps() (indexes []int) {
	for _, k := range t.knots {
		if i := int(math.Ceil(k.at/grain)) - t.first; k.warped && i > 0 && i < len(t.places) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}
