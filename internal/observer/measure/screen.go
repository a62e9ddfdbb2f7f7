package measure

import (
	"time"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

// screen follows what one player's frames draw.
type screen struct {
	frameRate int
	// waiting has the frames whose truth is not known yet.
	waiting ring.Queue[frame]
	// judged has where the last frame to be judged drew each player, and judgedAt when.
	judged   []world.Point
	judgedAt link.Time
	// shownPresses has, for each player, the mark below which their presses are dealt with here.
	shownPresses []int

	// shown is the moment that the frame at shownAt showed, and lag how far behind its normal pace that is, in nanoseconds.
	shown   world.Moment
	shownAt link.Time
	lag     float64
	// frozenAt is the first frozen frame of a freeze that is going on, and frozenFor its measured frames.
	frozenAt  link.Time
	frozenFor int
}

type frame struct {
	at    link.Time
	clock world.Moment
	// For each player, drawn has where the frame drew them, and inputs the newest that they had sampled.
	drawn  []world.Point
	inputs []world.InputNumber
	// known is how many players, from the first, are known to have their truth.
	known int
}

// maxSightings bounds all waiting frames together at half a gigabyte. Past it the
// oldest is given up early, which shortens Patience above 236 players at 60 frames a second.
const maxSightings = 1 << 25

func newScreen(players, frameRate int) screen {
	return screen{frameRate: frameRate, judged: make([]world.Point, players)}
}

// Drew takes the picture that a player's frame drew.
func (o *Observer) Drew(viewer int, p *node.Picture) {
	if log := &o.players[viewer].snapshots; p.OwnTick != log.readTick {
		log.readTick, log.readAt = p.OwnTick, o.Now
	}
	o.countDueTicks(viewer)
	o.showPresses(viewer, p)
	o.look(viewer, p)
}

// Froze takes a frame that a hitch prevented. The old picture stays on the screen.
func (o *Observer) Froze(viewer int, p *node.Picture) {
	player := &o.players[viewer]
	player.waits.hitch(o.Now, player.screen.frameSpan())
	player.peer.setback = origin{Place: Place{viewer, viewer}, kind: hitch, start: player.waits.hitchedFrom, end: player.waits.hitchedTo}
	player.peer.setbackAt = o.Now
	o.countStall(viewer, 0, o.countDueTicks(viewer))
	o.look(viewer, p)
}

func (o *Observer) look(viewer int, p *node.Picture) {
	s, stats := &o.players[viewer].screen, o.players[viewer].stats
	if p.Shown != s.shown {
		o.thaw(viewer)
	}
	frozen := o.fallsBehind(viewer, p.Shown)
	if o.counts(o.Now) {
		if stats[metric.Frozen].Happened(frozen); frozen {
			if s.frozenFor++; s.frozenFor == 1 {
				s.frozenAt = o.Now
			}
		}
		if o.Variant.Remote == plan.Interpolate {
			stats[metric.InterpStarved].Happened(p.Starved)
		}

		f := s.waiting.Push()
		if f.at, f.clock, f.known = o.Now, p.Clock, 0; f.drawn == nil {
			f.drawn, f.inputs = make([]world.Point, len(o.players)), make([]world.InputNumber, len(o.players))
		}
		p.Focus(o.World, viewer, f.drawn)
		copy(f.inputs, o.sampled)
	}
	o.judgeFrames(viewer, false)
}

// fallsBehind reports whether a frame is frozen: it repeats the last picture, which is a whole step behind its
// normal pace. Carrying the lag over makes a wait count for its length, however frames and ticks interleave.
func (o *Observer) fallsBehind(viewer int, shown world.Moment) (frozen bool) {
	const rounding = 10 // nanoseconds
	s := &o.players[viewer].screen
	tick := float64(time.Second) / float64(o.World.TickRate)
	if o.peers {
		tick = tick * 1e6 / float64(1e6+o.Plan.Players[viewer].DriftPPM)
	}
	step := tick
	if !o.peers && o.Variant.Remote == plan.Snap {
		ticks := (o.World.TickRate + o.Variant.SnapshotRate - 1) / o.Variant.SnapshotRate
		step = max(float64(ticks)*tick, float64(100*time.Millisecond))
	}
	if s.shownAt != 0 {
		frame := float64(o.Now - s.shownAt)
		lag := s.lag + frame - float64(float64(shown-s.shown)/4096*tick)
		frozen = shown == s.shown && lag+rounding >= step
		if frozen {
			lag -= frame
		}
		s.lag = max(0, min(lag, step))
	}
	s.shown, s.shownAt = shown, o.Now
	return frozen
}

func (s *screen) frameSpan() time.Duration { return time.Second / time.Duration(s.frameRate) }

// thaw ends a freeze, if there is one.
func (o *Observer) thaw(viewer int) {
	if s := &o.players[viewer].screen; s.frozenFor > 0 {
		micros := int64(s.frozenFor) * time.Second.Microseconds() / int64(s.frameRate)
		o.spike(FreezeSpike, viewer, s.frozenAt, micros, func() string { return o.whyFrozen(viewer, s.frozenAt) })
		s.frozenFor = 0
	}
}

// judgeFrames measures the waiting frames whose truth is known, or that have waited long enough.
func (o *Observer) judgeFrames(viewer int, all bool) {
	waiting := &o.players[viewer].screen.waiting
	for waiting.Len() > 0 {
		f := waiting.At(0)
		overdue := all || o.Now.Sub(f.at) >= Patience || waiting.Len()*len(o.players)*len(o.players) >= maxSightings
		if !overdue && !o.truthKnown(f) {
			return
		}
		o.judgeErrors(viewer, f)
		o.judgeJumps(viewer, f)
		waiting.Pop()
	}
}

func (o *Observer) truthKnown(f *frame) bool {
	for ; f.known < len(f.inputs); f.known++ {
		if f.inputs[f.known] > o.truth.players[f.known].resolved {
			return false
		}
	}
	return f.clock <= world.MomentOf(o.truth.tick)
}

func (o *Observer) judgeErrors(viewer int, f *frame) {
	bucket := o.bucket(f.at)
	for i, drawn := range f.drawn {
		truth, known := o.truth.players[i].after(f.inputs[i])
		if i == viewer {
			o.tally.Unjudged.Happened(!known)
		}
		if !known || !drawn.Comparable(truth) {
			continue
		}
		if o.Tap.Judged != nil {
			o.Tap.Judged(viewer, f.at, i, o.inUnits(i, truth))
		}
		id, distance := metric.RemoteError, o.World.Distance(i, drawn, truth)
		if i == viewer {
			id = metric.OwnError
		}
		o.record(id, viewer, f.at, distance)
		o.tally.Timelines[id][bucket].Note(distance)
	}
}
