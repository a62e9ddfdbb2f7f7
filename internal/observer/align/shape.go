package align

import (
	"math"
	"slices"

	"github.com/netlab/netlab/internal/observer/judge"
)

// shape is what a screen does to a path before it draws it. The zero value draws the path as it is.
type shape struct {
	// A screen that guesses adds the velocity times lead, and the acceleration times bend. It takes both over window.
	lead, bend, window float64
	// One that replays runs the game ahead by lead, and so is right until a press that it has not heard of.
	// Its bend is the share of the acceleration at that press which lasts.
	replays bool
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
		c := t.places
		if s.replays {
			c = t.replayed(s.lead, s.bend)
		} else if s.guesses() {
			velocity, acceleration := t.derivatives(s.window)
			c = make(curve, len(c))
			for i := range c {
				c[i] = t.places[i].Plus(velocity[i].Times(s.lead)).Plus(acceleration[i].Times(s.bend))
			}
		}
		t.curves[s] = t.blurred(t.eased(c, s.easing), s.blur)
	}
	return t.curves[s]
}

// replayed returns the path so far ahead, as it would have gone on without the presses in that time.
func (t *track) replayed(lead, lasting float64) curve {
	c, next := make(curve, len(t.places)), 0
	for i := range c {
		at := t.timeOf(i)
		for next < len(t.turns) && t.turns[next].press <= at+t.step/2 {
			next++
		}
		c[i] = t.places[min(i+grainOf(lead), len(c)-1)]
		if next < len(t.turns) && t.turns[next].at < at+lead {
			turn := &t.turns[next]
			past := at + lead - turn.at
			c[i] = turn.Plus(turn.velocity.Times(past)).Plus(turn.acceleration.Times(lasting * past * past / 2))
		}
	}
	return c
}

// course is how a player moved just before a press, which took effect at the knot after.
type course struct {
	at, press float64
	judge.Vector
	velocity, acceleration judge.Vector
}

// markPresses notes the player's course before the presses at some moments, which must rise.
func (t *track) markPresses(moments []float64) {
	velocities := t.differences(t.positions(), 0)
	for _, moment := range moments {
		last := t.after(moment-t.step/2) - 1
		if last < 3 || last+1 == len(t.knots) {
			continue
		}
		k := t.knots[last]
		turn := course{at: k.at, press: moment, Vector: k.Vector, velocity: velocities[last]}
		// A push or a landing is over in a step, and a force lasts.
		now, before := velocities[last].Minus(velocities[last-1]), velocities[last-1].Minus(velocities[last-2])
		if distance(now, before) < now.Length()/2 {
			turn.acceleration = now.Times(1 / t.step)
		}
		t.turns = append(t.turns, turn)
	}
}

func (t *track) positions() []judge.Vector {
	places := make([]judge.Vector, len(t.knots))
	for i := range t.knots {
		places[i] = t.knots[i].Vector
	}
	return places
}

// derivatives returns the velocity and the acceleration that a screen can know at each grain: those over the window before it.
func (t *track) derivatives(window float64) (velocity, acceleration curve) {
	velocities := t.differences(t.positions(), window)
	accelerations := t.differences(velocities, window)
	return t.resample(func(i int) judge.Vector { return velocities[i] }), t.resample(func(i int) judge.Vector { return accelerations[i] })
}

// differences returns how fast a value changed before each knot, over at least one step. The time is the player's own, which a stall stops.
func (t *track) differences(values []judge.Vector, window float64) []judge.Vector {
	rates := make([]judge.Vector, len(values))
	for i := 1; i < len(values); i++ {
		first, played := i, 0.0
		for first > 0 && !t.knots[first].warped && (played == 0 || played < window-t.step/2) && t.knots[i].at-t.knots[first].at < oldest {
			played += t.knots[first].played
			first--
		}
		if played > 0 {
			rates[i] = values[i].Minus(values[first]).Times(1 / played)
		}
	}
	return rates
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
