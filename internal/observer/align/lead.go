package align

import (
	"maps"
	"slices"
)

// This file finds which input each picture of a peer's stands for.

// counter is a number of a peer's that may rise by one with each tick that it draws.
type counter int

// Of two counters that fit alike the earlier is taken. A peer may sample an input and then stall, so its inputs come last.
const (
	byTick counter = iota
	byConfirmation
	byInput
	counters
)

// of returns a frame's count for a drawn player, or noInput.
func (c counter) of(f *frame, player int) int64 {
	return [counters]int64{byTick: f.tick, byConfirmation: f.drawn[player].confirmed, byInput: f.input}[c]
}

// standsFor returns the player's input that a frame of a screen which keeps pace stands for, or noInput.
func (s *simulation) standsFor(f *frame, player int) int64 {
	count, confirmed := s.counter.of(f, player), f.drawn[player].confirmed
	switch {
	case count == noInput:
		return noInput
	case s.counter == byInput && f.drawn[player].waits:
		return count + s.lead - 1
	case s.counter == byInput && s.stallsAt > 0 && confirmed != noInput:
		return min(count+s.lead, confirmed+s.stallsAt)
	}
	return count + s.lead
}

// findWaits marks the own pictures that are a tick behind their input, as when a peer samples one and must then wait.
// An input that stops the player hides that. So it also finds whether the peer waits when it is furthest past its confirmed state.
func (w *pass) findWaits() {
	var deepest int64
	for i := w.screen.judged; i < len(w.screen.frames); i++ {
		f := &w.screen.frames[i]
		if f.input == noInput {
			continue
		}
		d, newest := &f.drawn[w.index], f.input+w.lead
		truth, named := w.player.after(newest)
		before, namedBefore := w.player.after(newest - 1)
		right, behind := w.matchesTruth(f, truth), w.matchesTruth(f, before)
		d.waits = named && namedBefore && behind && !right
		switch {
		case d.confirmed == noInput:
		case d.waits:
			w.stallsAt = max(w.stallsAt, newest-1-d.confirmed)
		case named && right && !behind:
			deepest = max(deepest, newest-d.confirmed)
		}
	}
	if w.stallsAt < deepest {
		w.stallsAt = 0
	}
}

// findLead finds whether the screen keeps pace, with which counter and by what lead.
// Where the pictures are too few to tell, the last finding holds.
func (w *pass) findLead() {
	const enough = 20
	p := w.player
	if !p.byPeer || !p.numbered() {
		w.keepsPace = false
		return
	}
	votes := [counters]map[int64]int{{}, {}, {}}
	moving, near, alike := 0, 0, 0
	for _, picture := range w.pictures {
		f := &w.screen.frames[picture.frame]
		confirmed := f.drawn[w.index].confirmed
		// On a long link most pictures lack a press. That such a one is off the path says nothing against its pace.
		counts := w.own || confirmed == noInput || !p.pressedBetween(confirmed, picture.at)
		if confirmed == noInput {
			confirmed = p.sampledBy(picture.at - confirmedWithin)
		}
		if !picture.moved || confirmed == noInput || f.input == noInput {
			continue
		}
		for i := p.firstNaming(confirmed); i < len(p.named) && p.named[i].input <= confirmed+furthestGuess; i++ {
			// Only the step onto a place counts, or a rest would vote for every lead.
			if i == 0 || p.named[i].Vector == p.named[i-1].Vector || !w.liesAt(f, p.named[i].Vector) {
				continue
			}
			for c := range counters {
				// A picture that is ahead of the confirmed state goes on when that stops.
				if count := c.of(f, w.index); count != noInput && (c != byConfirmation || count == p.named[i].input) {
					votes[c][p.named[i].input-count]++
				}
			}
			counts, near = true, near+1
			if f.drawn[w.index].Vector == p.named[i].Vector {
				alike++
			}
		}
		if counts {
			moving++
		}
	}
	if moving < enough {
		return
	}
	w.printsAlike, w.keepsPace = 4*alike > 3*near, false
	best := 0
	for c := range counters {
		lead, most, clear := winnerOf(votes[c])
		if c == byConfirmation { // it has no rival, so it must explain every picture
			clear = most == moving
		}
		if clear && 2*most > moving && most > best {
			w.keepsPace, w.counter, w.lead, best = true, c, lead, most
		}
	}
	if w.own && w.keepsPace && w.counter == byInput {
		w.findWaits()
	}
}

// winnerOf returns the lead with the most votes. It is not clear for a picture whose lead wanders or changes.
func winnerOf(votes map[int64]int) (lead int64, most int, clear bool) {
	next := 0
	for _, each := range slices.Sorted(maps.Keys(votes)) {
		next = max(next, min(most, votes[each]))
		if votes[each] > most {
			lead, most = each, votes[each]
		}
	}
	return lead, most, 4*next < most && 10*(votes[lead-1]+votes[lead+1]) < most
}

// pressedBetween reports whether the player pressed after an input, and by an instant.
func (p *player) pressedBetween(input int64, at float64) bool {
	between := func(k press) bool { return k.input > input && seconds(k.at) <= at }
	return slices.ContainsFunc(p.presses, between) || slices.ContainsFunc(p.placed, between)
}
