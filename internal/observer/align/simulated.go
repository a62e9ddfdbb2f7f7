package align

import (
	"math"
	"slices"
	"sort"

	"github.com/netlab/netlab/internal/observer/judge"
)

// This file follows a peer that draws the newest tick of its own simulation. Its pictures keep pace with a counter,
// stalls included, so each stands for a known input of the drawn player's. A picture has every press that the peer has
// confirmed, and a later one if it lies just where that press plainly took the player. One that lies elsewhere lacks a press.

const (
	// furthestGuess is the most inputs by which such a picture is taken to lead the confirmed state.
	furthestGuess = 64
	// confirmedWithin is how old that state is taken to be at most, in seconds, on a peer that does not print it.
	confirmedWithin = 0.5
)

// simulation is what a follower knows of such a peer.
type simulation struct {
	// confirmed is the player's newest input after which the viewer's machine has given the truth, or noInput.
	confirmed int64
	// If keepsPace, a picture stands for the player's input that is lead after the frame's count.
	keepsPace bool
	counter   counter
	lead      int64
	// stallsAt, unless 0, is how many inputs past the confirmed one the picture goes at most, however many are sampled.
	stallsAt int64
	// printsAlike is a peer whose right pictures have the very digits of the truth, so that any miss is a wrong guess.
	printsAlike bool
	// depth is how many of a picture's inputs are usually guesses.
	depth int64
	// included is the newest input whose presses a picture is known to have had.
	included int64
	// strayedAt is the input with which the picture left the true path, while strays is set.
	strayedAt int64
	strays    bool
	// byConfirmed is a block whose moments come from here alone, and not from the screen's style.
	byConfirmed bool
}

// Confirms gives the newest input of a player's that a peer has run for good.
func (a *Aligner) Confirms(peer, player int, input int64) {
	f := &a.screens[peer].followers[player]
	f.confirmed = max(f.confirmed, input)
}

// followSimulation replaces the moments of a block's frames on a peer that says what it has confirmed. On any
// other that keeps pace, it narrows them.
func (w *pass) followSimulation(frames []frame) {
	w.byConfirmed = false
	if !w.keepsPace || len(frames) == 0 {
		return
	}
	if w.byConfirmed = frames[len(frames)-1].drawn[w.index].confirmed != noInput; w.byConfirmed {
		w.track = w.player.path.byInputs
	} else if !w.own {
		w.findDepth()
	}
	for n := range frames {
		f, m := &frames[n], &w.moments[n]
		switch drawn := f.drawn[w.index].Life != 0 && w.standsFor(f, w.index) != noInput; {
		case w.byConfirmed && drawn && f.drawn[w.index].confirmed != noInput:
			*m = w.confirmedMoment(w.screen.judged + n)
		case w.byConfirmed:
			*m = moment{at: seconds(f.at), reached: math.Inf(-1), clock: seconds(f.at), bounds: anyTime, idle: true}
		case drawn && w.track == w.player.path.byInputs:
			known := w.pressesIn(f, w.standsFor(f, w.index))
			// A guess at a gentle turn lies so near the path that the search takes it for news.
			latest := min(known.to, w.reaching(w.standsFor(f, w.index)-w.depth))
			within := func(at float64) float64 { return max(known.from, min(at, latest)) }
			m.reached, m.bounds = within(m.reached), span{within(m.bounds.from), within(m.bounds.to)}
		}
	}
}

func (w *pass) confirmedMoment(i int) moment {
	f, p := &w.screen.frames[i], w.player
	confirmed := f.drawn[w.index].confirmed
	newest := max(confirmed, w.standsFor(f, w.index))
	w.included = max(w.included, confirmed)
	known := w.pressesIn(f, newest)
	m := moment{
		at: p.path.sampledAt(p, confirmed), reached: known.from, bounds: span{known.from, known.from},
		clock: p.path.sampledAt(p, newest), moved: w.screen.moves(i, w.index, p.path),
	}
	if len(f.drawn) > 2 && newest > confirmed { // it may have later inputs of this player's, and wait for a third's
		ran, _ := w.track.times(m.at)
		m.bounds, m.hidden = known, seconds(f.at)-ran
	}
	return m
}

// pressesIn brackets the moment up to which a frame has the player's presses. The frame stands for the input newest.
func (w *pass) pressesIn(f *frame, newest int64) span {
	p := w.player
	latest := w.reaching(newest)
	truth, named := p.after(newest)
	switch right := named && w.matchesTruth(f, truth); {
	case w.own && (right || w.byConfirmed):
		w.included = max(w.included, newest)
	case right:
		w.included = max(w.included, w.lastPlainPress(newest))
		if w.strays {
			w.included, w.strays = max(w.included, w.strayedAt), false
		}
	case named && !w.own:
		latest = w.track.beforeLastSurprise(latest)
		if !w.strays {
			w.strayedAt, w.strays = newest, true
		}
	}
	return span{w.reaching(w.included), max(w.reaching(w.included), latest)}
}

// reaching returns the moment that has the presses up to an input.
func (w *pass) reaching(input int64) float64 {
	if input == noInput {
		return math.Inf(-1)
	}
	return w.player.path.sampledAt(w.player, input) + sameTick/2
}

// lastPlainPress returns the newest input, up to one and not yet included, that carries a press with a plain effect.
// A right guess says nothing of a press that changes nothing, as against a wall. The result may be noInput.
func (w *pass) lastPlainPress(upTo int64) int64 {
	p := w.player
	for _, presses := range [...][]press{p.presses, p.placed} {
		for _, k := range slices.Backward(presses) {
			if k.input != noInput && k.input <= w.included {
				return noInput
			}
			if k.input != noInput && k.input <= upTo && w.bendsPlainly(k.input) {
				return k.input
			}
		}
	}
	return noInput
}

// bendsPlainly reports whether an input bent the path so that a picture without it could not be taken for right.
func (w *pass) bendsPlainly(input int64) bool {
	p := w.player
	jerk := p.jerkAt(input)
	if jerk > 4*w.tolerance() {
		return true
	}
	// Where any miss shows, it need only stand out from the rounding and the friction of the inputs before.
	before := max(p.jerkAt(input-1), p.jerkAt(input-2), p.jerkAt(input-3))
	return w.printsAlike && jerk > max(3*before, w.tolerance()/10)
}

// jerkAt returns how far an input took the player from the course of the three before it, or 0 if some are not named.
func (p *player) jerkAt(input int64) float64 {
	i := p.firstNaming(input)
	if i < 3 || i == len(p.named) || p.named[i].input != input || p.named[i-3].input != input-3 {
		return 0
	}
	return distance(p.named[i].Minus(p.named[i-3].Vector), p.named[i-1].Minus(p.named[i-2].Vector).Times(3))
}

// beforeLastSurprise returns a moment that has every surprise up to another moment but the last.
func (t *track) beforeLastSurprise(moment float64) float64 {
	if next := sort.SearchFloat64s(t.surprises, moment-float64(t.tick/2)); next > 0 {
		return t.surprises[next-1]
	}
	return math.Inf(-1)
}

// tolerance is a sliver of a step, since the first tick of a gentle turn moves the player very little.
func (w *pass) tolerance() float64 { return 0.005 * w.player.path.speed * w.player.path.perInput }

func (w *pass) liesAt(f *frame, place judge.Vector) bool {
	return distance(f.drawn[w.index].Vector, place) < w.tolerance()
}

// matchesTruth is liesAt for a screen that keeps pace, as finely as its digits allow.
func (w *pass) matchesTruth(f *frame, truth judge.Vector) bool {
	if w.printsAlike {
		return f.drawn[w.index].Vector == truth
	}
	return w.liesAt(f, truth)
}
