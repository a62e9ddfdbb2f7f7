package align

import (
	"slices"

	"github.com/netlab/netlab/internal/observer/judge"
)

// guessed returns the path as a shape's guess draws it, before any smoothing.
func (t *track) guessed(s shape) curve {
	switch {
	case !s.guesses():
		return t.places
	case s.replays:
		return t.replayed(s)
	}
	rates := t.ratesOver(s.window)
	c := make(curve, len(t.places))
	for i := range c {
		c[i] = s.goOn(t.places[i], rates.velocity[i], rates.acceleration[i], s.lead)
	}
	return c
}

// goOn returns where a shape's guess takes a player in some time.
func (s shape) goOn(from, velocity, acceleration judge.Vector, time float64) judge.Vector {
	return from.Plus(velocity.Times(time)).Plus(acceleration.Times(s.bend * time * time / 2))
}

// replayed returns the path so far ahead, as it would have gone on without the surprises in that time.
func (t *track) replayed(s shape) curve {
	rates := t.ratesOver(0)
	c, next := make(curve, len(t.places)), 0
	for i := range c {
		at := t.timeOf(i)
		for next < len(t.surprises) && t.surprises[next] <= at-float64(t.tick/2) {
			next++
		}
		c[i] = t.place(t.places, at+s.lead)
		if next < len(t.surprises) && t.surprises[next] < at+s.lead {
			last := t.surprises[next]
			// A grain sooner, the rates have none of the step that follows.
			velocity, acceleration := t.place(rates.velocity, last-grain-(t.step-t.tick)), t.place(rates.acceleration, last-grain-(t.step-t.tick))
			c[i] = s.goOn(t.place(t.places, last), velocity, acceleration, at+s.lead-last)
		}
	}
	return c
}

// markSurprises notes the moment before each change of course that no screen could foresee: a press, which is
// at one of some moments, or a sudden gain of speed, such as a dash or a jump that the lines have no press for.
func (t *track) markSurprises(presses []float64, speed float64) {
	for _, moment := range presses {
		t.surprises = append(t.surprises, moment-t.tick)
	}
	velocities := t.differences(t.positions(), 0)
	for i := 2; i < len(velocities); i++ {
		if now, before := velocities[i], velocities[i-1]; t.knots[i].played > 0 && distance(now, before) > speed/2 && now.Length() > before.Length() {
			t.surprises = append(t.surprises, (t.knots[i-1].at+t.knots[i].at-t.tick)/2)
		}
	}
	slices.Sort(t.surprises)
}

// rates has the velocity and the acceleration that a screen can know at each grain.
type rates struct{ velocity, acceleration curve }

// ratesOver takes each rate over the window before it.
func (t *track) ratesOver(window float64) rates {
	if known, ok := t.rates[window]; ok {
		return known
	}
	velocities := t.differences(t.positions(), window)
	changes := lasting(t.differences(velocities, window))
	r := rates{t.resample(func(i int) judge.Vector { return velocities[i] }), t.resample(func(i int) judge.Vector { return changes[i] })}
	// Between few knots the velocity is a mean, which lags the one that the screen had.
	if late := grainOf((t.step - max(window, t.tick)) / 2); late > 0 && late < len(r.velocity) {
		copy(r.velocity, r.velocity[late:])
		copy(r.acceleration, r.acceleration[late:])
	}
	t.rates[window] = r
	return r
}

// lasting keeps the accelerations that come from a force. A push or a landing is over in a step.
func lasting(changes []judge.Vector) []judge.Vector {
	forces := make([]judge.Vector, len(changes))
	for i, change := range changes {
		if distance(change, changes[max(0, i-1)]) <= change.Length()/2 {
			forces[i] = change
		}
	}
	return forces
}

func (t *track) positions() []judge.Vector {
	places := make([]judge.Vector, len(t.knots))
	for i := range t.knots {
		places[i] = t.knots[i].Vector
	}
	return places
}

// differences returns how fast a value changed before each knot, over at least one step. The time is the player's own, which a stall stops.
func (t *track) differences(values []judge.Vector, window float64) []judge.Vector {
	rates := make([]judge.Vector, len(values))
	for i := 1; i < len(values); i++ {
		first, played := i, 0.0
		for first > 0 && !t.knots[first].warped && (played == 0 || played < window-float64(t.step/2)) && t.knots[i].at-t.knots[first].at < oldest {
			played += t.knots[first].played
			first--
		}
		if played > 0 {
			rates[i] = values[i].Minus(values[first]).Times(1 / played)
		}
	}
	return rates
}

// velocitiesByClock returns the way made in a window of the authority's time before each knot, as two snapshots give it.
func (t *track) velocitiesByClock(window float64) []judge.Vector {
	velocities := make([]judge.Vector, len(t.knots))
	for i, k := range t.knots {
		before := t.knots[min(i, t.after(k.at-window-float64(t.tick/2)))]
		if span := k.ran - before.ran; span > 0 {
			velocities[i] = k.Minus(before.Vector).Times(1 / span)
		}
	}
	return velocities
}
