package observer

import (
	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// objects measures how far from the truth the screens draw what a game tracks. A frame's truth is the tick
// that runs the viewer's newest input, since that is where the input meets the ball. It is never a tick
// that had passed when the frame was drawn, or a screen that hangs would have no error.
type objects struct {
	world    *world.World
	recorder *tally.Recorder
	viewers  []objectViewer
	// history is a ring by tick, up to tick, with a place for each object.
	history [][]objectPlace
	tick    game.Tick
	// judged is the tap's JudgedObject, and may be nil.
	judged func(viewer int, at link.Time, object int, truth tap.Point)
}

// objectPlace is where the authority has an object, and where it first had it.
type objectPlace struct{ now, spawned world.Point }

type objectViewer struct {
	// sampled is their newest input, and resolved the newest that the authority has dealt with.
	sampled, resolved world.InputNumber
	waiting           ring.Queue[objectSighting]
}

type objectSighting struct {
	at     link.Time
	object int
	drawn  world.Point
	// input was the viewer's newest, and tick the authority's.
	input world.InputNumber
	tick  game.Tick
}

// newObjects returns nil for a game that tracks none.
func newObjects(w *world.World, r *tally.Recorder, t tap.Tap) *objects {
	if w.Objects() == 0 {
		return nil
	}
	o := &objects{world: w, recorder: r, viewers: make([]objectViewer, w.Players), history: make([][]objectPlace, judge.Memory(w.TickRate))}
	o.judged = t.JudgedObject
	for i := range o.history {
		o.history[i] = make([]objectPlace, w.Objects())
	}
	start := w.Start()
	for object := range w.Objects() {
		o.history[0][object] = objectPlace{w.Object(start, object), w.Object(start, object)}
	}
	return o
}

func (o *objects) placesAt(tick game.Tick) []objectPlace { return o.history[int(tick)%len(o.history)] }

// sight takes how a frame drew an object that its screen should have.
func (o *objects) sight(viewer, object int, at link.Time, p *node.Picture) {
	if !o.recorder.Counts(at) {
		return
	}
	v := &o.viewers[viewer]
	s := objectSighting{at, object, o.world.ObjectBetween(p.From, p.To, p.Share, object), v.sampled, o.tick}
	if s.input <= v.resolved {
		o.judge(viewer, &s, o.tick)
		return
	}
	v.forgetOverdue(at)
	*v.waiting.Push() = s
}

func (v *objectViewer) forgetOverdue(now link.Time) {
	for v.waiting.Len() > 0 && now.Sub(v.waiting.At(0).at) >= tally.Patience {
		v.waiting.Pop()
	}
}

// ticked takes the authority's next tick, and the state after it.
func (o *objects) ticked(t *world.Tick, s *game.State, now link.Time) {
	before, places := o.placesAt(o.tick), o.placesAt(t.Number)
	o.tick = t.Number
	for object, last := range before {
		places[object] = objectPlace{o.world.Object(s, object), last.spawned}
		if p := &places[object]; !p.now.Comparable(last.now) {
			p.spawned = p.now
		}
	}
	for i := range t.Moves {
		m := &t.Moves[i]
		v := &o.viewers[m.Player]
		v.resolved = m.Number
		for v.forgetOverdue(now); v.waiting.Len() > 0 && v.waiting.At(0).input <= m.Number; v.waiting.Pop() {
			s := v.waiting.At(0)
			// An input that was lost has the tick that it would have had, counting back from this one.
			o.judge(m.Player, s, max(s.tick, t.Number-game.Tick(m.Number-s.input)))
		}
	}
}

func (o *objects) judge(viewer int, s *objectSighting, tick game.Tick) {
	truth, drawn := o.placesAt(tick)[s.object], s.drawn
	if o.judged != nil && drawn.Comparable(truth.now) {
		x, y := o.world.ObjectUnits(s.object, truth.now)
		o.judged(viewer, s.at, s.object, tap.Point{X: x, Y: y})
	}
	if drawn.Precedes(truth.now) {
		// The screen has yet to show this one. The leap of a respawn is no error, but the movement since is.
		drawn = truth.spawned
	}
	if drawn.Comparable(truth.now) {
		o.recorder.Record(metric.ObjectError, viewer, s.at, o.world.ObjectDistance(s.object, drawn, truth.now))
	}
}
