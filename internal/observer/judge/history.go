package judge

import (
	"slices"
	"time"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// HistoryConfig is what a history is built from.
type HistoryConfig struct {
	// TickRate is the authority's ticks a second.
	TickRate int
	// Start has where each player is at tick 0.
	Start []Point
	// InputGaps has the usual time between two of each player's packets of inputs. It is nil among peers, who never halt alone.
	InputGaps []time.Duration
}

// History stands between a built-in netcode and the judge. It follows the authority's ticks, and holds
// each frame until they give its true positions. It takes the judge's calls, but for these:
//
//	the authority        Ran for each input of a tick, then Ticked
//	after the end        all calls go on, until Settled or for tally.Patience; then Finish, once
type History struct {
	*Judge
	HistoryConfig
	truth truth
	// sampled has each player's newest input.
	sampled []Input
	viewers []viewerHistory

	comparisons []Comparison // scratch
	// spare has the sightings of frames that are compared. The last is likely to be in the processor's cache still.
	spare [][]waitingSighting
}

type viewerHistory struct {
	// waiting has the frames whose truth is not known yet.
	waiting ring.Queue[waitingFrame]
	// If the authority had halted every other player in the last frame, halted has how it drew them, and shown is its Shown.
	halted []Sighting
	shown  float64
	// away is whether they have been absent since their last frame.
	away bool
}

// StatedFrame is a frame of which the netcode states the moments. They are in the authority's ticks, as is Shown.
type StatedFrame struct {
	Frame
	// Clock is the moment that the frame stands for, even if it has no data for that.
	Clock float64
	// Starved is a frame that has no data past its sightings' ticks.
	Starved bool
}

type waitingFrame struct {
	at    link.Time
	clock float64
	drawn []waitingSighting
	// awaited is the first of them whose true position may still be unknown. It is known for all before it.
	awaited int
	// first is a frame that follows an absence, so that nothing moved to it from the one before.
	first bool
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

// NewHistory returns the history of a match that is about to start.
func NewHistory(j *Judge, c HistoryConfig) *History {
	players := len(c.Start)
	return &History{
		Judge: j, HistoryConfig: c, truth: newTruth(c.Start, c.TickRate),
		sampled: make([]Input, players), viewers: make([]viewerHistory, players), comparisons: make([]Comparison, players),
	}
}

// Sampled says that a tick read a player's hands as an input. It has all their presses but the newest few, which stay latched.
func (h *History) Sampled(player int, input Input, latched int) {
	h.sampled[player] = input
	h.Judge.Sampled(player, input, latched)
}

// Drew takes a frame, which is not kept.
func (h *History) Drew(viewer int, f *StatedFrame) {
	v := &h.viewers[viewer]
	if h.Recorder.Counts(f.At) && h.Recorder.Measures(tally.Ages) {
		h.judgeAges(viewer, f)
	}
	if h.Recorder.Counts(f.At) && h.compares(viewer, f.At) {
		h.keep(v.waiting.Push(), f)
		v.waiting.Back().first = v.away
	}
	v.away = false
	h.holdWhileHalted(viewer, &f.Frame)
	h.Judge.Drew(viewer, &f.Frame)
	h.compareWaiting(viewer, f.At)
}

// compares reports whether a measured frame is set against the truth. Even where places are left out, a flaw asks whether
// a screen drew anybody, and the last frames decide how long the match plays on.
func (h *History) compares(viewer int, at link.Time) bool {
	r := h.Recorder
	return r.Measures(tally.Places) || r.Players[viewer][metric.RemoteJump].N == 0 || r.To.Sub(at) < time.Second/4
}

// judgeAges takes players of one age together, as most are.
func (h *History) judgeAges(viewer int, f *StatedFrame) {
	var known Tick
	players := 0
	record := func() {
		moment := float64(known)
		if !f.Starved && Tick(f.Shown) == known {
			moment = f.Shown
		}
		h.Aged(viewer, f.At, h.truth.since(moment, f.At), players)
	}
	for i := range f.Drawn {
		s := &f.Drawn[i]
		if s.Player == viewer || s.Life == 0 {
			continue
		}
		if tick := max(s.Tick, Tick(s.Input)); tick != known { // a peer's input has the number of its tick
			record()
			known, players = tick, 0
		}
		players++
	}
	record()
}

// holdWhileHalted keeps a frame's Shown where it was, if it repeats a picture in which the authority has halted every other player.
func (h *History) holdWhileHalted(viewer int, f *Frame) {
	v := &h.viewers[viewer]
	if !h.allHalted(viewer, f) {
		v.halted = v.halted[:0]
		return
	}
	alike := func(a, b Sighting) bool { return a.Player == b.Player && (a.Player == viewer || a.Point == b.Point) }
	if slices.EqualFunc(v.halted, f.Drawn, alike) {
		f.Shown = v.shown
	}
	v.halted, v.shown = append(v.halted[:0], f.Drawn...), f.Shown
}

func (h *History) allHalted(viewer int, f *Frame) (halted bool) {
	tick := min(Tick(f.Shown)+1, h.truth.tick) // the one toward which the picture moves
	if h.InputGaps == nil || !h.truth.keeps(tick) {
		return false
	}
	for i := range f.Drawn {
		if s := &f.Drawn[i]; s.Player != viewer && s.Life != 0 {
			step := &h.truth.even(tick)[s.Player]
			silence := time.Duration(step.idle) * time.Second / time.Duration(h.TickRate)
			halted = Halted(silence, h.InputGaps[s.Player], step.running)
			if !halted {
				break
			}
		}
	}
	return halted
}

func (h *History) keep(w *waitingFrame, f *StatedFrame) {
	w.at, w.clock, w.awaited = f.At, f.Clock, 0
	if last := len(h.spare) - 1; last >= 0 {
		w.drawn, h.spare = h.spare[last], h.spare[:last]
	}
	w.drawn = slices.Grow(w.drawn[:0], len(f.Drawn))[:len(f.Drawn)]
	drawn, sampled := f.Drawn, h.sampled
	kept := w.drawn[:len(drawn)]
	for i := range drawn {
		s, k := &drawn[i], &kept[i]
		k.Point = s.Point
		k.player, k.input = s.Player, sampled[s.Player]
	}
}

// compareWaiting passes on the waiting frames whose truth is known, or that have waited long enough.
func (h *History) compareWaiting(viewer int, now link.Time) {
	waiting := &h.viewers[viewer].waiting
	for waiting.Len() > 0 {
		f := waiting.At(0)
		overdue := now.Sub(f.at) >= tally.Patience || waiting.Len()*len(h.viewers)*len(f.drawn) >= maxSightings
		if !overdue && !h.truthKnown(f) {
			return
		}
		h.compare(viewer, f)
		h.spare, f.drawn = append(h.spare, f.drawn), nil
		waiting.Pop()
	}
}

func (h *History) truthKnown(f *waitingFrame) bool {
	drawn, resolved := f.drawn[f.awaited:], h.truth.resolved
	for i := range drawn {
		if s := &drawn[i]; s.input > resolved[s.player] {
			f.awaited += i
			return false
		}
	}
	f.awaited = len(f.drawn)
	return f.clock <= float64(h.truth.tick)
}

func (h *History) compare(viewer int, f *waitingFrame) {
	t, before := &h.truth, h.screens[viewer].comparedAt
	paced := before != 0 && !f.first && f.clock <= float64(t.tick) && t.keeps(Tick(f.clock)-Tick(h.TickRate))
	ticks := float64(f.at.Sub(before)) * float64(h.TickRate) / float64(time.Second)
	from, fromShare := t.evenAt(f.clock - ticks)
	to, toShare := t.evenAt(f.clock)
	all := h.comparisons[:len(f.drawn)]
	for i := range all {
		s, c := &f.drawn[i], &all[i]
		c.Player, c.Drawn, c.True, c.Paced = s.player, s.Point, *t.after(s.player, s.input), paced
		c.Ran = to[s.player].after(toShare).Minus(from[s.player].after(fromShare))
		known := t.has(s.player, s.input)
		if !known {
			c.True.Life = 0
		}
		if s.player == viewer {
			h.Recorder.Unjudged.Happened(!known)
		}
	}
	h.Compare(viewer, f.at, all)
}

// Settled reports whether, after the measured time, nothing in it still waits for its outcome.
func (h *History) Settled() bool {
	for player := range h.viewers {
		if h.viewers[player].waiting.Len() > 0 || !h.pressesSettled(player) {
			return false
		}
	}
	return true
}

// Finish gives up on whatever still waits.
func (h *History) Finish(now link.Time) {
	for player := range h.viewers {
		h.compareWaiting(player, now.Add(tally.Patience))
	}
	h.Judge.Finish(now)
}
