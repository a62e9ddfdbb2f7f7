// Package judge measures what players saw: delays, errors, jumps and freezes.
//
// It knows no netcode, game or packet. It takes presses, drawn positions and
// the authority's positions, as plain points with times. A Judge is also told what each frame
// contains, and is exact. A Camera is not, and works that out from the positions.
package judge

import (
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/lab/link"
)

// Input numbers one player's inputs, and Tick the authority's steps. Both rise, and the start is 0.
type (
	Input int64
	Tick  int64
)

// Config is what a judge is built from.
type Config struct {
	Recorder *tally.Recorder
	// TickRate is the authority's ticks a second.
	TickRate int
	// Start has where each player is at tick 0.
	Start []Point
	// Paces has one for each screen.
	Paces []Pace

	// Explainer may be nil, and spikes then have no cause.
	Explainer Explainer
	// Judged, if set, gets the true position of each player in each measured frame, once that is known.
	Judged func(viewer int, at link.Time, player int, truth Vector)
}

// Explainer is told of what a judge finds, and knows why it happened.
type Explainer interface {
	// Shown takes a press that a frame has just shown.
	Shown(s Showing)
	WhyDelayed(s Showing) tally.Cause
	// WhyFrozen is asked as a freeze ends.
	WhyFrozen(viewer int, since link.Time) tally.Cause
}

// Judge measures one match. Players are numbered from 0. Calls come in order of time:
//
//	a player's machine   Pressed for each press, Sampled for each input, then Drew for the frame
//	the authority        Ran for each input of a tick, then Ticked
//	after the end        the same, until Settled or for tally.Patience; then Finish, once
//
// A frame is judged once the authority has caught up with it, so samples are recorded late.
type Judge struct {
	Config
	screens []screen
	presses []Presses
	// Every frame reads these for every player, so they lie close together: their newest input, and how many presses are sampled.
	sampled        []Input
	sampledPresses []int
	truth          truth
	samples        []int64 // scratch
	// spare has the sightings of frames that are judged. The last is likely to be in the processor's cache still.
	spare [][]waitingSighting
}

// New returns the judge of a match that is about to start.
func New(c Config) *Judge {
	players := len(c.Start)
	j := &Judge{
		Config: c, screens: make([]screen, players), presses: make([]Presses, players),
		sampled: make([]Input, players), sampledPresses: make([]int, players), truth: newTruth(c.Start, c.TickRate),
		samples: make([]int64, players),
	}
	for i := range j.screens {
		j.screens[i] = screen{follows: make([]follow, players)}
	}
	return j
}

// Settled reports whether, after the measured time, nothing in it still waits for its outcome.
func (j *Judge) Settled() bool {
	for player := range j.screens {
		if j.screens[player].waiting.Len() > 0 || !j.pressesSettled(player) {
			return false
		}
	}
	return true
}

// Finish gives up on whatever still waits.
func (j *Judge) Finish(now link.Time) {
	for player := range j.screens {
		j.judgeFrames(player, now.Add(tally.Patience))
		j.thaw(player)
		for j.presses[player].queue.Len() > 0 {
			j.retirePress(player)
		}
	}
	j.countUnseenByOthers()
}
