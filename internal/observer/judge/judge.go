// Package judge measures what players saw: delays, errors, jumps, freezes and the age of the view.
//
// It knows no netcode, game or packet. It takes presses, and frames that say which moment of each player they show.
// A built-in netcode states those moments, and a History adds the true positions. Package align finds both for a program.
package judge

import (
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// Input is a moment counted in one player's inputs, and Tick one counted in the authority's steps. Both rise.
// The judge only compares them, so a source of moments chooses its own units.
type (
	Input int64
	Tick  int64
)

// Config is what a judge is built from.
type Config struct {
	Recorder *tally.Recorder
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
	WhyFrozen(viewer int, from, to link.Time) tally.Cause
}

// Judge measures one match. Players are numbered from 0. Calls come in order of time:
//
//	a player's machine   Pressed for each press, Sampled for each input, then Drew for the frame
//	the authority        Applied for each input that it runs
//	after the end        Finish, once
//
// Compare and Aged take each measured frame too, but may come later, since the truth does.
type Judge struct {
	Config
	screens []viewerState
	presses []Presses
	// sampledPresses has how many of each player's presses are sampled. Every frame reads them all, so they lie together.
	sampledPresses []int
	samples        []int64 // scratch
}

// Frame is what one screen showed at an instant. Frames may come at any pace.
type Frame struct {
	At link.Time
	// Drawn has the viewer, and each other player whom the screen should have. One who is left out is in no measure of it.
	Drawn []Sighting
	// Brackets has one for each of Drawn. It is nil if their moments are exact.
	Brackets []Bracket
	// Repeated is a frame that a hitch prevented, so that the old picture stayed.
	Repeated bool
	// Shown is how far the picture has got, in ticks of the screen's Pace. It stands still when the data runs out.
	Shown float64
	// Unjudged is a frame that has nobody to show, and so is neither frozen nor not.
	Unjudged bool
}

// Sighting is how a frame drew one player.
type Sighting struct {
	Player int
	Point
	// The picture includes, unguessed, their inputs up to Input, and all that the authority ran up to Tick.
	Input Input
	Tick  Tick
	// Source is passed on to the explainer, with the presses that this is the first to show.
	Source int32
}

// viewerState follows what one player's frames draw.
type viewerState struct {
	// frames counts those drawn, and comparedAt is when the last one to be compared was.
	frames     int64
	comparedAt link.Time
	follows    []follow // for each player
	// excused counts the measured presses of others who were not the screen's to show.
	excused int64
	untimed []untimedPress
	freeze  freeze
}

// follow is how far one screen has got with one player. It fills one cache line.
type follow struct {
	// compared is where the frame at comparedAt drew them.
	compared   Point
	comparedAt link.Time
	// listedIn is the last frame that had them, and nextPress their first press that the screen has yet to deal with.
	listedIn  int64
	nextPress int
	// newest is the newest moment that the last frame may have shown, if it had a Bracket.
	newest int64
}

// New returns the judge of a match that is about to start.
func New(c Config) *Judge {
	players := len(c.Recorder.Players)
	j := &Judge{
		Config: c, screens: make([]viewerState, players), presses: make([]Presses, players),
		sampledPresses: make([]int, players), samples: make([]int64, players),
	}
	for i := range j.screens {
		j.screens[i] = viewerState{follows: make([]follow, players)}
	}
	return j
}

// Drew takes a frame, which is not kept.
func (j *Judge) Drew(viewer int, f *Frame) {
	j.showPresses(viewer, f)
	j.judgeFreeze(viewer, f)
}

// Aged takes how long ago the authority had the moment at which a measured frame draws some other players.
// A peer may draw a tick before any has confirmed it, which counts as no time.
func (j *Judge) Aged(viewer int, at link.Time, age time.Duration, players int) {
	j.Recorder.RecordTimes(metric.ViewAge, viewer, at, max(0, age.Microseconds()), int64(players))
}

// Finish gives up on whatever still waits.
func (j *Judge) Finish(now link.Time) {
	for player := range j.screens {
		j.thaw(player)
		j.giveUpUntimed(player, now)
		for j.presses[player].queue.Len() > 0 {
			j.retirePress(player)
		}
	}
	j.countUnseenByOthers()
}
