package align

import (
	"fmt"
	"slices"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/scenario/metric"
)

// findings is what a screen's alignment showed that a reader of its figures must know.
type findings struct {
	// Of the other players in its measured frames, these count all, and those of each kind.
	sightings, unknown, guessed, eased, unclear int
	// ownMissing is the share of those frames that left out its own player.
	ownMissing metric.Stat
	// offset is a screen that draws another point of the body than the authority gives.
	offset bool
	// bunched counts the smoothed sightings of a player whose inputs, which have no numbers, run several at a time.
	bunched int
	// misstates is a screen whose "shows" disagreed with its pictures.
	misstates bool
	// lacksTicks is one whose "shows" could not be placed, for want of the authority's ticks.
	lacksTicks bool
	// unnumbered is a screen that draws a peer whose inputs have no numbers, and hidesStalls one whose own ticks are not counted either.
	unnumbered, hidesStalls bool
	// suspect counts its measured frames that may be frozen by a halt, and hidesHalts is whether they are too many for a figure.
	suspect    int64
	hidesHalts bool
	// rested counts those that were taken to be on time, since nobody should have moved. restsHide is whether that matters.
	rested    int64
	restsHide bool
	// ownByOnsets is whether the last block's own presses were timed by where the picture changed course.
	ownByOnsets bool
}

func (f *findings) count(known, guessed, eased, unclear bool) {
	f.sightings++
	add := func(count *int, is bool) {
		if is {
			*count++
		}
	}
	add(&f.unknown, !known)
	add(&f.guessed, guessed)
	add(&f.eased, eased)
	add(&f.unclear, unclear)
}

func (a *Aligner) writeNotes() {
	note := func(format string, holds func(*findings) bool) {
		var names []string
		for i := range a.screens {
			if holds(&a.screens[i].findings) {
				names = append(names, a.Names[i])
			}
		}
		if names != nil {
			a.Recorder.Notes = append(a.Recorder.Notes, fmt.Sprintf(format, spell.Some(names)))
		}
	}
	most := func(f *findings, count int) bool { return 2*count > f.sightings }
	note(`No delays, view age or jumps on the screen of %s: among peers, positions alone do not tell when a press showed. Have each peer print "input" with "draw", and "inputs" with "truth".`,
		func(f *findings) bool { return f.unnumbered })
	note(`No frozen frames for %s, and no harm from events: a peer's stall looks like a rest. Print "input" and "inputs", or "tick" with "draw" and give the tick rate.`,
		func(f *findings) bool { return f.hidesStalls })
	note(`No frozen frames for %s, and no harm from events: the others stood still against their keys, and positions do not tell lost inputs from an obstacle or a stun. Print "input" and "inputs".`,
		func(f *findings) bool { return f.hidesHalts })
	note(`The screen of %s probably froze more than frozen_pct says: a freeze does not show while the others stand still. Print "shows", or keep them moving.`,
		func(f *findings) bool { return f.restsHide })
	note(`The "shows" of %s disagrees with the positions drawn, so netlab went by the positions. Give the moment that is drawn, after any buffer and smoothing.`,
		func(f *findings) bool { return f.misstates })
	note(`The "shows" of %s is not the "t" of any "truth", so netlab went by the positions. If it is a tick, print "tick" on the lines with "truth" too.`,
		func(f *findings) bool { return f.lacksTicks })
	note(`On the screen of %s the others do not follow their true paths, so netlab cannot tell which moment it shows. It may guess, smooth or round them much, or draw another point of the body than "truth" gives. Print "shows".`,
		func(f *findings) bool { return most(f, f.unclear) })
	note(`On the screen of %s several moments fit alike, as when a bot repeats itself exactly. Vary the bot's timing, or print "shows".`,
		func(f *findings) bool { return most(f, f.unknown) && !most(f, f.unclear) && !most(f, f.guessed) })
	note(`The screen of %s guesses ahead of its data, in a way that netlab cannot follow closely. It has no view age, and few timed presses, without "shows".`,
		func(f *findings) bool { return most(f, f.guessed) && most(f, f.unknown) })
	note(`The authority moves the others on the screen of %s only now and then, so there is no view age, and no jump, without "input" and "inputs".`,
		func(f *findings) bool { return most(f, f.bunched) })
	note(`The screen of %s guesses ahead of its data. A press counts there once the guess is put right, and there is no view age without "shows".`,
		func(f *findings) bool { return most(f, f.guessed) && !most(f, f.unknown) })
	note("The screen of %s eases the others toward their places, and the time that this takes is in its remote delay and view age.",
		func(f *findings) bool { return most(f, f.eased) && !most(f, f.unclear) })
	note("The screen of %s often did not draw its own player, who has no input delay or own error then.",
		func(f *findings) bool { return 100*f.ownMissing.Sum > f.ownMissing.N })
	note(`The screen of %s draws the others at a fixed distance from their true places, which is in its errors. Print the same point of the body in "draw" and "truth".`,
		func(f *findings) bool { return f.offset })
	if a.Links != nil && a.Roles == Unstated && slices.ContainsFunc(a.players, func(p player) bool { return p.byPeer }) {
		a.Recorder.Notes = append(a.Recorder.Notes, "A player's machine gives the truth, but the round trip is only to the server. "+
			"If that just passes messages on, use --peer-netcode or a playtest's --peer, which give the whole way between peers.")
	}
	slices.Sort(a.Recorder.Notes)
}
