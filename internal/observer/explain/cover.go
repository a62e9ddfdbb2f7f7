package explain

import (
	"slices"
	"sort"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// cover follows the hits on one player. A hit is judged at a place that their own screen
// drew some time before it shows the hit, and in that time they may have reached cover.
type cover struct {
	// runs has their inputs as the authority ran them, as far back as a shot can be judged.
	runs ring.Queue[run]
	// frames has the newest Explainer.memory of those that drew the player further on than the one before.
	frames ring.Queue[ownFrame]
	// unseen has the hits of the last tally.Patience that their screen has yet to show.
	unseen []hit
}

// run is an input, and the tick that ran it.
type run struct {
	input world.InputNumber
	tick  game.Tick
}

// ownFrame includes the player's inputs up to input, and all that the authority ran up to tick.
type ownFrame struct {
	at    link.Time
	input world.InputNumber
	tick  game.Tick
}

type hit struct {
	shooter int
	// The shot was run in tick, at an instant.
	tick game.Tick
	at   link.Time
	// after is the victim's newest input to have a part in the place where they were hit.
	after run
}

// followHits takes an input of the authoritative history, with what it hit.
func (e *Explainer) followHits(tick game.Tick, m *world.Move) {
	runs := &e.players[m.Player].cover.runs
	for runs.Len() > 1 && runs.At(1).tick < tick-e.rewindTicks {
		runs.Pop()
	}
	*runs.Push() = run{m.Number, tick}

	for _, h := range m.Hits {
		if table := &e.World.Tables[h.Table]; table.Owned && h.Row/table.Rows != m.Player {
			e.followHit(h.Row/table.Rows, tick, m)
		}
	}
}

func (e *Explainer) followHit(victim int, tick game.Tick, m *world.Move) {
	shot := e.measuredPressIn(m)
	if shot == nil {
		return
	}
	judged := tick - 1
	if !e.peers {
		// A moment between two ticks is a blend, in which the later one has a part.
		judged = (m.View + world.MomentOf(1) - 1).Tick()
	}
	c := &e.players[victim].cover
	ran := sort.Search(c.runs.Len(), func(i int) bool { return c.runs.At(i).tick > judged })
	if ran == 0 {
		return
	}
	h := hit{m.Player, tick, e.now(), *c.runs.At(ran - 1)}
	// A peer that rolls back can show a shot before anyone has confirmed its tick.
	if e.peers && shot.trips[victim].shownAt != 0 {
		e.recordHit(victim, h, shot.trips[victim].shownAt)
		return
	}
	c.unseen = append(slices.DeleteFunc(c.unseen, e.overdue), h)
}

// measuredPressIn returns the journey of a press in the measured time that an input carries, or nil.
func (e *Explainer) measuredPressIn(m *world.Move) *journey {
	j := &e.players[m.Player].journeys
	for number := j.presses.Applied - 1; number >= j.presses.Retired && j.presses.At(number).Input >= judge.Input(m.Number); number-- {
		if press := j.presses.At(number); press.Input == judge.Input(m.Number) && e.Recorder.Counts(press.At) {
			return j.at(number)
		}
	}
	return nil
}

func (e *Explainer) overdue(h hit) bool { return e.now().Sub(h.at) > tally.Patience }

// showHits takes a frame, and records the hits on its player that it is the first to show.
func (e *Explainer) showHits(viewer int, p *node.Picture) {
	c := &e.players[viewer].cover
	if c.frames.Len() == 0 { // the start, which no hit is timed from
		*c.frames.Push() = ownFrame{}
	}
	if last := *c.frames.Back(); p.OwnInput > last.input || p.OwnTick > last.tick {
		if c.frames.Len() == e.memory {
			c.frames.Pop()
		}
		*c.frames.Push() = ownFrame{e.now(), max(p.OwnInput, last.input), max(p.OwnTick, last.tick)}
	}
	c.unseen = slices.DeleteFunc(c.unseen, func(h hit) bool {
		if e.overdue(h) {
			return true
		}
		shown := p.OwnTick >= h.tick || e.peers && game.Tick(p.KnownInputs[h.shooter]) >= h.tick
		if shown {
			e.recordHit(viewer, h, e.now())
		}
		return shown
	})
}

func (e *Explainer) recordHit(victim int, h hit, shownAt link.Time) {
	frames := &e.players[victim].cover.frames
	first := sort.Search(frames.Len(), func(i int) bool {
		return frames.At(i).input >= h.after.input || frames.At(i).tick >= h.after.tick
	})
	// If the oldest frame that is kept has the input, one that is forgotten may have drawn it first.
	if first > 0 {
		e.Recorder.Record(metric.BehindCover, victim, shownAt, shownAt.Sub(frames.At(first).at).Microseconds())
	}
}
