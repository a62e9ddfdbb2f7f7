// Package desync compares the truth that a program's machines give. Two that put a player in different places
// after one input have desynced. It passes over whatever could differ between machines that agree:
//
//   - a place that one of them rounds in print, unless they are peers
//   - a truth that names no input, or the input 0, which may stand for none
//   - an input with which the player warps or leaves, or after which a machine gives several places
//   - where an input often lasts for several ticks, every truth that does not say which tick it is of
package desync

import (
	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/lab/link"
)

// Truth is what one line says of one player.
type Truth struct {
	At    link.Time
	Place judge.Vector
	// Input is the player's newest that has run, and Tick the line's. Each is nil if unknown.
	Input, Tick *int64
	// Draws is a line that also has a picture. Its Tick may then be later than the one that Place is of.
	Draws bool
	// Left is a player who is out of play, and has no Place.
	Warped, Left bool
}

// Unchecked is why a desync could have passed unseen.
type Unchecked int

// The reasons.
const (
	Checked      Unchecked = iota
	OneMachine             // no two machines gave a player's truth
	NoInputs               // some did, but never after the same input
	SeveralTicks           // an input lasts for several ticks, and the lines do not tell those apart
)

// Finder takes the truths of one match, in order of time.
type Finder struct {
	players  []player
	printers []printer // for each machine
	// end is that of the measured time. What no machine has given by then is not compared, since a game may fall apart as it ends.
	end link.Time
}

// player has a player's places twice over, since only the whole match shows which of the two can be trusted.
type player struct {
	byInput, byTick ledger
	// firstMachine is the first to give their truth, or -1, and shared whether another has too.
	firstMachine int
	shared       bool
	// first and last are the input and tick of the lines in which that machine named its first input and its newest.
	first, last struct{ input, tick int64 }
	ticked      bool
}

// inputsLast reports whether an input often lasts for several ticks. Two machines may then give different ones of those.
func (p *player) inputsLast() bool {
	// A player may be pushed once or twice before their inputs start. A peer's tick may lead its truth by some.
	const fewMoves, longestLead = 2, 64
	inputs, ticks := p.last.input-p.first.input, p.last.tick-p.first.tick
	return p.byInput.moves > fewMoves || ticks > inputs+inputs/50+longestLead
}

func (p *player) count(input, tick int64) {
	if !p.ticked {
		p.first.input, p.first.tick = input, tick
	}
	if !p.ticked || input > p.last.input {
		p.last.input, p.last.tick, p.ticked = input, tick, true
	}
}

// NewFinder returns the finder of a match. Its machines are the players, and then a server.
// In a hosted match they may run different programs.
func NewFinder(players int, hosted bool, end link.Time) *Finder {
	f := &Finder{players: make([]player, players), printers: make([]printer, players+1), end: end}
	for i := range players {
		f.printers[i].peer = !hosted
	}
	for i := range f.players {
		f.players[i] = player{byInput: newLedger(f.printers), byTick: newLedger(f.printers), firstMachine: -1}
	}
	return f
}

// Take takes a machine's truth of a player.
func (f *Finder) Take(machine, index int, t Truth) {
	p := &f.players[index]
	if p.firstMachine < 0 {
		p.firstMachine = machine
	}
	p.shared = p.shared || machine != p.firstMachine
	if t.Input == nil || *t.Input == 0 {
		return
	}
	e := entry{key: *t.Input, input: *t.Input, place: t.Place, at: t.At, unsure: t.Warped || t.Left, late: t.At >= f.end}
	p.byInput.take(machine, e)
	if t.Tick != nil && machine == p.firstMachine {
		p.count(*t.Input, *t.Tick)
	}
	if t.Tick != nil && !t.Draws {
		e.key = *t.Tick
		p.byTick.take(machine, e)
	}
}

// Finish returns the earliest desync. If there is none, it says whether one would have been found.
func (f *Finder) Finish() (found *tally.Desync, why Unchecked) {
	var earliest *difference
	why = OneMachine
	for index := range f.players {
		p := &f.players[index]
		trusted := &p.byInput
		if p.inputsLast() {
			trusted = &p.byTick
		}
		if d := trusted.first(); d != nil && (earliest == nil || d.at < earliest.at) {
			earliest, found = d, d.desync(index)
		}
		switch {
		case !p.shared:
		case trusted.compared && why == OneMachine:
			why = Checked
		case !trusted.compared && trusted == &p.byTick:
			why = SeveralTicks
		case !trusted.compared:
			why = NoInputs
		}
	}
	return found, why
}
