package client

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// others draws everything that the player does not own.
type others struct {
	world     *world.World
	settings  *plan.Variant
	snapshots *snapshots
	offset    serverClock
	// delay is how far behind the snapshots' mean arrival the picture stays.
	delay time.Duration
	auto  *autoDelay // nil if the delay is fixed
	// guessable is how far past a snapshot the picture may extrapolate.
	guessable world.Moment
	// serverLost is the time that the server has lost to hitches and long ticks. It is kept out of the offset, which
	// would take seconds to learn it. overran is whether it has grown since the last frame.
	serverLost time.Duration
	overran    bool
}

func newOthers(w *world.World, v *plan.Variant, s *snapshots) others {
	o := others{world: w, settings: v, snapshots: s, offset: newServerClock(v.SnapshotRate), guessable: w.Moment(plan.LongestExtrapolation)}
	switch {
	case v.Remote != plan.Interpolate:
	case v.InterpDelay == plan.Auto:
		o.auto = newAutoDelay(v)
		o.delay = o.auto.target
	default:
		o.delay = v.InterpDelay
	}
	return o
}

// arrived takes a snapshot that has just been kept.
func (o *others) arrived(s *worldSnapshot, at node.Time, serverLost time.Duration) {
	if serverLost > o.serverLost {
		o.serverLost, o.overran = serverLost, true
	}
	at -= node.Time(serverLost)
	o.offset.heard(at, o.timeOf(s))
	if o.auto != nil && s == o.snapshots.newest && s.number > 1 {
		// The picture would have starved without this much delay.
		needed := at.Sub(o.timeOf(o.snapshots.previous())) - o.offset.Mean
		o.delay = o.auto.follow(o.delay, needed)
	}
}

func (o *others) timeOf(s *worldSnapshot) node.Time {
	return node.TimeOf(int64(s.tick), o.settings.TickRate)
}

func (o *others) draw(p *node.Picture, now node.Time) {
	if o.overran {
		// The clock ran on through ticks that the server never ran, so it goes back to where the picture stopped.
		p.Clock, o.overran = min(p.Clock, p.Shown), false
	}
	if o.offset.Samples > 0 {
		// The picture may slow down or stop, but never runs backward.
		p.Clock = max(p.Clock, o.world.Moment(time.Duration(now)-o.serverLost-o.offset.Mean-o.delay))
	}
	b, starved := blendOf(o, &o.snapshots.history, p.Clock)
	p.From, p.To, p.Share = &b.from.content.State, &b.to.content.State, b.share()
	p.Shown, p.KnownTick, p.Starved, p.Buffer = b.at, b.knownTick(), starved, o.delay
	if entities := o.snapshots.entities; entities != nil {
		entities.draw(p, o)
	}
}

// blend is a moment between two snapshots, or past the later.
type blend[T any] struct {
	from, to *snapshot[T]
	at       world.Moment
}

// blendOf chooses what to draw of some snapshots at a moment, and reports whether they have run out.
func blendOf[T any](o *others, h *history[T], clock world.Moment) (b blend[T], starved bool) {
	from, to := h.around(clock)
	switch {
	case o.settings.Remote == plan.Snap:
		b = hold(h.newest)
	case o.settings.Remote == plan.Extrapolate && to == nil && h.len() > 1:
		b = blend[T]{h.previous(), h.newest, min(clock, o.furthest(h.newest.tick))}
	case to == nil:
		b = hold(from)
	case from == nil:
		b = hold(to)
	default:
		b = blend[T]{from, to, clock}
	}
	return b, to == nil
}

// furthest returns the last moment that may be guessed from a snapshot of a tick.
func (o *others) furthest(tick game.Tick) world.Moment { return world.MomentOf(tick) + o.guessable }

func hold[T any](s *snapshot[T]) blend[T] { return blend[T]{s, s, world.MomentOf(s.tick)} }

func (b blend[T]) share() world.Share {
	if b.from == b.to {
		return 0
	}
	return b.at.Between(b.from.tick, b.to.tick)
}

// knownTick returns the last tick that the blend includes unguessed, and knownFrom the snapshot that brought that tick.
func (b blend[T]) knownTick() game.Tick { return min(b.at.Tick(), b.to.tick) }

func (b blend[T]) knownFrom() int32 {
	if b.knownTick() <= b.from.tick {
		return b.from.number
	}
	return b.to.number
}
