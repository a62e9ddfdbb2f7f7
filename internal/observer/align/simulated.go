package align

import (
	"maps"
	"math"
	"slices"
	"sort"

	"github.com/netlab/netlab/internal/observer/judge"
)

// This file follows a peer that draws the newest tick of its own simulation. Its pictures keep pace with its own inputs,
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
	// If keepsPace, a picture stands for the player's input that is lead after the viewer's newest.
	keepsPace bool
	lead      int64
	// included is the newest input whose presses a picture is known to have had.
	included int64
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
	if !w.player.byPeer || !w.player.numbered() || len(frames) == 0 || !w.findLead() {
		return
	}
	if w.byConfirmed = frames[len(frames)-1].drawn[w.index].confirmed != noInput; w.byConfirmed {
		w.track = w.player.path.byInputs
	}
	for n := range frames {
		f, m := &frames[n], &w.moments[n]
		switch drawn := f.drawn[w.index].Life != 0 && f.input != noInput; {
		case w.byConfirmed && drawn && f.drawn[w.index].confirmed != noInput:
			*m = w.confirmedMoment(w.screen.judged + n)
		case w.byConfirmed:
			*m = moment{at: seconds(f.at), reached: math.Inf(-1), clock: seconds(f.at), bounds: anyTime, idle: true}
		case drawn && w.track == w.player.path.byInputs:
			known := w.pressesIn(f, f.input+w.lead)
			within := func(at float64) float64 { return max(known.from, min(at, known.to)) }
			m.reached, m.bounds = within(m.reached), span{within(m.bounds.from), within(m.bounds.to)}
		}
	}
}

func (w *pass) confirmedMoment(i int) moment {
	f, p := &w.screen.frames[i], w.player
	confirmed := f.drawn[w.index].confirmed
	newest := max(confirmed, f.input+w.lead)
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
	reaching := func(input int64) float64 {
		if input == noInput {
			return math.Inf(-1)
		}
		return p.path.sampledAt(p, input) + sameTick/2
	}
	latest := reaching(newest)
	truth, named := p.after(newest)
	switch right := named && w.liesAt(f, truth); {
	case w.own && (right || w.byConfirmed):
		w.included = max(w.included, newest)
	case right:
		w.included = max(w.included, w.lastPlainPress(newest))
	case named && !w.own:
		latest = w.track.beforeLastSurprise(latest)
	}
	return span{reaching(w.included), max(reaching(w.included), latest)}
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
			if k.input != noInput && k.input <= upTo && p.jerkAt(k.input) > 4*w.tolerance() {
				return k.input
			}
		}
	}
	return noInput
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

// findLead sets the lead, and reports whether the screen keeps pace. Where the pictures are too few to tell, the last finding holds.
func (w *pass) findLead() bool {
	const enough = 20
	p, votes, moving := w.player, map[int64]int{}, 0
	for _, picture := range w.pictures {
		f := &w.screen.frames[picture.frame]
		confirmed := f.drawn[w.index].confirmed
		if confirmed == noInput {
			confirmed = p.sampledBy(picture.at - confirmedWithin)
		}
		if !picture.moved || confirmed == noInput || f.input == noInput {
			continue
		}
		moving++
		for i := p.firstNaming(confirmed); i < len(p.named) && p.named[i].input <= confirmed+furthestGuess; i++ {
			// Only the step onto a place counts, or a rest would vote for every lead.
			if i > 0 && p.named[i].Vector != p.named[i-1].Vector && w.liesAt(f, p.named[i].Vector) {
				votes[p.named[i].input-f.input]++
			}
		}
	}
	if moving < enough {
		return w.keepsPace
	}
	most, next := 0, 0
	for _, lead := range slices.Sorted(maps.Keys(votes)) {
		next = max(next, min(most, votes[lead]))
		if votes[lead] > most {
			w.lead, most = lead, votes[lead]
		}
	}
	// A picture whose lead wanders or changes does not count its ticks by the viewer's inputs.
	w.keepsPace = 2*most > moving && 4*next < most && 10*(votes[w.lead-1]+votes[w.lead+1]) < most
	return w.keepsPace
}

// tolerance is a sliver of a step, since the first tick of a gentle turn moves the player very little.
func (w *pass) tolerance() float64 { return 0.005 * w.player.path.speed * w.player.path.perInput }

func (w *pass) liesAt(f *frame, place judge.Vector) bool {
	return distance(f.drawn[w.index].Vector, place) < w.tolerance()
}
