package judge

import (
	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/lab/link"
)

// Frame is what one screen showed at an instant. Frames may come at any pace.
type Frame struct {
	At link.Time
	// Drawn has where it drew each player.
	Drawn []Point
	// Repeated is a frame that a hitch prevented, so that the old picture stayed.
	Repeated bool
	Contents
}

// Contents is what a netcode knows of its own picture.
type Contents struct {
	// Clock is the moment that the frame stands for, in the authority's ticks.
	// Shown is the moment that it has data for, which stands still when the data runs out.
	Clock, Shown float64
	// The viewer is drawn with their inputs up to OwnInput, and all that the authority ran up to OwnTick.
	OwnInput Input
	OwnTick  Tick
	// The others are drawn, unguessed, with all that the authority ran up to KnownTick,
	// and with each player's inputs up to KnownInputs, which may be empty.
	KnownTick   Tick
	KnownInputs []Input
}

// screen follows what one player's frames draw.
type screen struct {
	// waiting has the frames whose truth is not known yet.
	waiting ring.Queue[waitingFrame]
	// judged has where the last frame to be judged drew each player, and judgedAt when.
	judged   []Point
	judgedAt link.Time
	// shownPresses has, for each player, the number of their first press that this screen has yet to deal with.
	shownPresses []int
	freeze       freeze
}

type waitingFrame struct {
	at    link.Time
	clock float64
	// For each player, drawn has where the frame drew them, and inputs the newest that they had sampled.
	drawn  []Point
	inputs []Input
	// awaited is the first player whose true position may still be unknown. It is known for all before them.
	awaited int
}

// maxSightings bounds the players in all waiting frames together, at about a gigabyte. Past it the oldest
// frame is given up early, which shortens tally.Patience above 236 players at 60 frames a second.
const maxSightings = 1 << 25

// Drew takes a frame, which is not kept.
func (j *Judge) Drew(viewer int, f *Frame) {
	if !f.Repeated {
		j.showPresses(viewer, f)
	}
	j.judgeFreeze(viewer, f)
	if j.Recorder.Counts(f.At) {
		w := j.screens[viewer].waiting.Push()
		w.at, w.clock, w.awaited = f.At, f.Clock, 0
		w.drawn, w.inputs = append(w.drawn[:0], f.Drawn...), append(w.inputs[:0], j.sampled...)
	}
	j.judgeFrames(viewer, f.At)
}

// judgeFrames measures the waiting frames whose truth is known, or that have waited long enough.
func (j *Judge) judgeFrames(viewer int, now link.Time) {
	waiting := &j.screens[viewer].waiting
	for waiting.Len() > 0 {
		f := waiting.At(0)
		overdue := now.Sub(f.at) >= tally.Patience || waiting.Len()*len(j.screens)*len(j.screens) >= maxSightings
		if !overdue && !j.truthKnown(f) {
			return
		}
		j.judgeErrors(viewer, f)
		j.judgeJumps(viewer, f)
		waiting.Pop()
	}
}

func (j *Judge) truthKnown(f *waitingFrame) bool {
	for ; f.awaited < len(f.inputs); f.awaited++ {
		if f.inputs[f.awaited] > j.truth.players[f.awaited].resolved {
			return false
		}
	}
	return f.clock <= float64(j.truth.tick)
}

func (j *Judge) judgeErrors(viewer int, f *waitingFrame) {
	r := j.Recorder
	for player := range f.drawn {
		trail, drawn := &j.truth.players[player], &f.drawn[player]
		truth, known := trail.after(f.inputs[player]), trail.has(f.inputs[player])
		if player == viewer {
			r.Unjudged.Happened(!known)
		}
		if !known || !drawn.sameBody(truth) {
			continue
		}
		if j.Judged != nil {
			j.Judged(viewer, f.at, player, truth.Vector)
		}
		recordError(r, viewer, player, f.at, drawn.minus(truth.Vector))
	}
}
