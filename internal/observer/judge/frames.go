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
	_         [8]byte // fills a cache line, so that none lies across two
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
		j.keep(j.screens[viewer].waiting.Push(), f)
	}
	j.judgeFrames(viewer, f.At)
}

func (j *Judge) keep(w *waitingFrame, f *Frame) {
	w.at, w.clock, w.awaited = f.At, f.Clock, 0
	if last := len(j.spare) - 1; last >= 0 {
		w.drawn, j.spare = j.spare[last], j.spare[:last]
	}
	w.drawn = slices.Grow(w.drawn[:0], len(f.Drawn))[:len(f.Drawn)]
	drawn, sampled := f.Drawn, j.sampled
	kept := w.drawn[:len(drawn)]
	for i := range drawn {
		s, k := &drawn[i], &kept[i]
		k.Point = s.Point
		k.player, k.input = s.Player, sampled[s.Player]
	}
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
		j.spare, f.drawn = append(j.spare, f.drawn), nil
		waiting.Pop()
	}
}

func (j *Judge) truthKnown(f *waitingFrame) bool {
	drawn, resolved := f.drawn[f.awaited:], j.truth.resolved
	for i := range drawn {
		if s := &drawn[i]; s.input > resolved[s.player] {
			f.awaited += i
			return false
		}
	}
	f.awaited = len(f.drawn)
	return f.clock <= float64(j.truth.tick)
}

func (j *Judge) judgeErrors(viewer int, f *waitingFrame) {
	r, t, all := j.Recorder, &j.truth, f.drawn
	for i := 0; j.Judged != nil && i < len(all); i++ {
		if truth := t.of(&all[i]); truth != nil {
			j.Judged(viewer, f.at, all[i].player, truth.Vector)
		}
	}
	// This loop makes no calls, which would cost it its registers.
	var own *waitingSighting
	remote, n := j.samples, 0
	for i := range all {
		drawn := &all[i]
		if drawn.player == viewer {
			own = drawn
		} else if truth := t.after(drawn.player, drawn.input); t.has(drawn.player, drawn.input) && drawn.sameBody(truth) {
			remote[n] = drawn.minus(truth.Vector).milliunits()
			n++
		}
	}
	if own != nil {
		r.Unjudged.Happened(!t.has(viewer, own.input))
		if truth := t.of(own); truth != nil {
			recordError(r, viewer, viewer, f.at, own.minus(truth.Vector))
		}
	}
	r.RecordAll(metric.RemoteError, viewer, f.at, remote[:n])
	if r.Worst != nil && n > 0 {
		r.Suffered(tally.RemoteError, viewer, f.at, f.at, slices.Max(remote[:n]))
	}
}

// of returns the true position that a sighting is judged by, or nil if there is none.
func (t *truth) of(s *waitingSighting) *Point {
	if p := t.after(s.player, s.input); t.has(s.player, s.input) && s.sameBody(p) {
		return p
	}
	return nil
}
