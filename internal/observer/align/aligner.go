// Package align finds the moment that each of a program's pictures shows, and passes the pictures on to the judge.
//
// A moment is a place on the drawn player's own path. The program may state it, in the member "shows". Otherwise
// the drawn path is aligned with the true one, which gives a bracket or nothing. docs/internals/alignment.md has the method.
//
// Times inside the package are seconds from the start of the warm-up. A product is converted to float64 before it is
// added to anything, which keeps processors from fusing the two and rounding differently.
package align

import (
	"math"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/lab/link"
)

// Config is what an aligner is built from.
type Config struct {
	Recorder *tally.Recorder
	// Names has each player's name, for the notes.
	Names []string
	// TickRate is the game's ticks a second, or 0 if that is unknown.
	TickRate int
	Roles    Roles
	// Late has the players who join during the match. Their screens owe nothing for what was pressed before their first frames.
	Late []int
	// Links is nil unless netlab carried the packets.
	Links Links
	// UnsureAuthorityClock withholds what depends on the authority's clock: the age of the view, and the stages.
	UnsureAuthorityClock bool
	// OnlyPlaces looks for no moments, as when a match is played again only for Judged.
	OnlyPlaces bool

	// Judged, if set, gets the true position of each player in each measured frame.
	Judged func(viewer int, at link.Time, player int, truth judge.Vector)
	// Lagged, if set, gets each frame's known moment of each other player: how long ago they sampled it, which needs
	// input numbers, and how long ago the authority had it. Either may be negative.
	Lagged func(viewer, player int, at link.Time, lag, age time.Duration)
	// Preceded, if set, is told of a player without input numbers whom the authority moves before they press, which proves that their clocks differ.
	Preceded func(player int)
}

// Links tells what became of the packets. The server is the machine after the last player.
type Links interface {
	// Flights returns how long the links kept a player's press on its way to a viewer, given when it was sampled and run.
	Flights(player, viewer int, sampled, ran link.Time) (up, down time.Duration)
	// Soonest returns how long after an instant a packet from the authority could bring a viewer news of a player.
	Soonest(player, viewer int, at link.Time) time.Duration
	// Heard returns when the newest packet that had reached a viewer from the authority was sent, and when the next was.
	Heard(viewer int, at link.Time) (newest, next link.Time, found bool)
	// WhyDelayed names what held up a player's press on its way to a viewer, and WhyFrozen what stopped a screen.
	WhyDelayed(viewer, player int, pressed, shown link.Time) tally.Cause
	WhyFrozen(viewer int, from, to link.Time, halted bool) tally.Cause
}

// MaxPlayers is the most that an aligner takes. It keeps every frame of the last Lag, which grows with their square.
const MaxPlayers = 64

const (
	// Frames are judged a block at a time, once the lines have run on for as long as a frame waits for its truth.
	block = 5 * time.Second
	// Lag is the longest that the judge is behind the lines.
	Lag = block + tally.Patience
	// memory is how far before a block the paths are kept, in seconds. It holds the oldest moment that is looked for.
	memory = oldest + 1
	// unseenAfter is how long a press must have been followed to count as unseen, when the lines end first.
	unseenAfter = 2 * time.Second
)

// Aligner takes what the machines of one match print, in order of time. Players are machines 0 and up.
//
//	a player's machine   Pressed, Sampled and then Drew
//	the authority        Warped, Moved and then Ran, or Left; and Stamped
//	any machine          Ticked; and if a player's gives the truth, Confirms and TickedTruth before it draws
//	after the end        the same, until Settled or for tally.Patience; then Finish, once
type Aligner struct {
	Config
	judge   *judge.Judge
	players []player
	screens []screen
	stamps  stamps
	speeds  []speed // for each machine
	// judgedTo is where the next block starts, once started is set.
	judgedTo link.Time
	started  bool
	// easingHidesGuess is whether any screen has been seen to ease toward a guess.
	easingHidesGuess bool
	// ended is when Finish was called, or 0.
	ended link.Time

	lattice     lattice // scratch, as are the rest
	pictures    []picture
	frame       judge.Frame
	comparisons []judge.Comparison
}

// New returns the aligner of a match that is about to start.
func New(c Config) *Aligner {
	n := len(c.Recorder.Players)
	a := &Aligner{Config: c, players: make([]player, n), screens: make([]screen, n), speeds: make([]speed, n+1)}
	a.judge = judge.New(judge.Config{Recorder: c.Recorder, Paces: make([]judge.Pace, n), Explainer: explainer{a}, Judged: c.Judged})
	for i := range n {
		a.players[i].sampled, a.players[i].authority = noInput, n
		a.screens[i].followers = slices.Repeat([]follower{{simulation: simulation{confirmed: noInput, included: noInput}}}, n)
	}
	for _, player := range c.Late {
		a.judge.Went(player, 0, false)
	}
	return a
}

// reach judges the blocks that have waited long enough by an instant.
func (a *Aligner) reach(now link.Time) {
	if !a.started {
		a.judgedTo, a.started = now, true
	}
	for now.Sub(a.judgedTo) >= Lag {
		if !a.waiting() {
			a.judgedTo = max(a.judgedTo, now.Add(-Lag))
		}
		a.judgeBlock()
	}
}

// waiting reports whether the judge has yet to get any press or frame.
func (a *Aligner) waiting() bool {
	for i := range a.players {
		if len(a.players[i].presses) > 0 || a.screens[i].judged < len(a.screens[i].frames) {
			return true
		}
	}
	return false
}

// Settled reports whether the match has run on for long enough after the measured time.
func (a *Aligner) Settled(now link.Time) bool {
	end := seconds(a.Recorder.To)
	for i := range a.players {
		if a.players[i].awaitsInputsBefore(end) {
			return false
		}
	}
	return now.Sub(a.Recorder.To) >= unseenAfter
}

// Finish judges whatever still waits, by what is known.
func (a *Aligner) Finish(now link.Time) {
	a.reach(now)
	for a.ended = now; a.waiting(); {
		a.judgeBlock()
	}
	a.judge.CutShort(now.Add(-unseenAfter))
	a.judge.Finish(now)
	a.recordSpeeds()
	a.withholdBentErrors()
	a.withholdSuspectFreezes()
	a.withholdBlindEvents()
	a.writeNotes()
}

func seconds(at link.Time) float64 { return float64(at) / 1e9 }

// nanoseconds keeps the infinities, which stand for unknown moments, within an int64.
func nanoseconds(seconds float64) int64 {
	return int64(math.Round(max(-1e9, min(seconds, 1e9)) * 1e9))
}

func duration(seconds float64) time.Duration { return time.Duration(nanoseconds(seconds)) }
