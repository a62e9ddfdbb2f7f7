package judge

import (
	"slices"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// Frame is what one screen showed at an instant. Frames may come at any pace.
type Frame struct {
	At link.Time
	// Drawn has the viewer, and each other player whom the screen should have. One who is left out is in no measure of it.
	Drawn []Sighting
	// Repeated is a frame that a hitch prevented, so that the old picture stayed.
	Repeated bool
	// Clock is the moment that the frame stands for, in the authority's ticks.
	// Shown is the moment that it has data for, which stands still when the data runs out.
	Clock, Shown float64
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

// screen follows what one player's frames draw.
type screen struct {
	// waiting has the frames whose truth is not known yet.
	waiting ring.Queue[waitingFrame]
	// frames counts those drawn, and judgedAt is when the last one to be judged was.
	frames   int64
	judgedAt link.Time
	follows  []follow // for each player
	// excused counts the measured presses of others who were not the screen's to show.
	excused int64
	freeze  freeze
}

// follow is how far one screen has got with one player.
type follow struct {
	// judged is where the frame at judgedAt drew them.
	judged   Point
	judgedAt link.Time
	// listedIn is the last frame that had them, and nextPress their first press that the screen has yet to deal with.
	listedIn  int64
	nextPress int
}

type waitingFrame struct {
	at    link.Time
	clock float64
	drawn []waitingSighting
	// awaited is the first of them whose true position may still be unknown. It is known for all before it.
	awaited int
}

type waitingSighting struct {
	Point
	player int
	// input is the newest that they had sampled.
	input Input
}

// maxSightings bounds the players in all waiting frames together, at 1.5 GiB. Past it the oldest
// frame is given up early, which shortens tally.Patience above 236 players at 60 frames a second.
const maxSightings = 1 << 25

// Drew takes a frame, which is not kept.
func (j *Judge) Drew(viewer int, f *Frame) {
	j.showPresses(viewer, f)
	j.judgeFreeze(viewer, f)
	if j.Recorder.Counts(f.At) {
		w := j.screens[viewer].waiting.Push()
		w.at, w.clock, w.awaited = f.At, f.Clock, 0
		w.drawn = slices.Grow(w.drawn[:0], len(f.Drawn))[:len(f.Drawn)]
		for i := range f.Drawn {
			s, kept := &f.Drawn[i], &w.drawn[i]
			kept.Point, kept.player, kept.input = s.Point, s.Player, j.sampled[s.Player]
		}
	}
	j.judgeFrames(viewer, f.At)
}

// judgeFrames measures the waiting frames whose truth is known, or that have waited long enough.
func (j *Judge) judgeFrames(viewer int, now link.Time) {
	waiting := &j.screens[viewer].waiting
	for waiting.Len() > 0 {
		f := waiting.At(0)
		overdue := now.Sub(f.at) >= tally.Patience || waiting.Len()*len(j.screens)*len(f.drawn) >= maxSightings
		if !overdue && !j.truthKnown(f) {
			return
		}
		j.judgeErrors(viewer, f)
		j.judgeJumps(viewer, f)
		waiting.Pop()
	}
}

func (j *Judge) truthKnown(f *waitingFrame) bool {
	for ; f.awaited < len(f.drawn); f.awaited++ {
		if s := &f.drawn[f.awaited]; s.input > j.truth.players[s.player].resolved {
			return false
		}
	}
	return f.clock <= float64(j.truth.tick)
}

func (j *Judge) judgeErrors(viewer int, f *waitingFrame) {
	r, remote := j.Recorder, j.samples[:0]
	for i := range f.drawn {
		drawn := &f.drawn[i]
		player, trail := drawn.player, &j.truth.players[drawn.player]
		truth, known := trail.after(drawn.input), trail.has(drawn.input)
		if player == viewer {
			r.Unjudged.Happened(!known)
		}
		if !known || !drawn.sameBody(truth) {
			continue
		}
		if j.Judged != nil {
			j.Judged(viewer, f.at, player, truth.Vector)
		}
		if player == viewer {
			recordError(r, viewer, player, f.at, drawn.minus(truth.Vector))
		} else {
			remote = append(remote, drawn.minus(truth.Vector).milliunits())
		}
	}
	r.RecordAll(metric.RemoteError, viewer, f.at, remote)
}
