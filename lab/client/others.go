package client

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// others draws everything that the player does not own.
type others struct {
	world     *world.World
	settings  *plan.Variant
	snapshots *snapshots
	// offset is from a snapshot's time on the server's clock to its arrival on this one.
	offset node.Average
	// delay is how far behind that mean arrival the picture stays.
	delay time.Duration
	auto  *autoDelay // nil if the delay is fixed
}

const (
	// offsetMemory is long enough to smooth jitter away, and short enough to follow drift and changes of route.
	offsetMemory = 2 // seconds
	// longestExtrapolation stops a guess before it has run through a wall.
	longestExtrapolation = 250 * time.Millisecond
)

func newOthers(w *world.World, v *plan.Variant, s *snapshots) others {
	o := others{world: w, settings: v, snapshots: s}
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
func (o *others) arrived(s *snapshot, at node.Time) {
	o.offset.Add(at.Sub(o.timeOf(s)), offsetMemory*o.settings.SnapshotRate)
	if o.auto != nil && s == o.snapshots.newest && s.number > 1 {
		// The picture would have starved without this much delay.
		needed := at.Sub(o.timeOf(o.snapshots.previous())) - o.offset.Mean
		o.delay = o.auto.follow(o.delay, needed)
	}
}

func (o *others) timeOf(s *snapshot) node.Time {
	return node.TimeOf(int64(s.tick), o.settings.TickRate)
}

func (o *others) draw(p *node.Picture, now node.Time) {
	if o.offset.Samples > 0 {
		// The picture may slow down or stop, but never runs backward.
		p.Clock = max(p.Clock, o.world.Moment(time.Duration(now)-o.offset.Mean-o.delay))
	}
	newest := o.snapshots.newest
	from, to := o.snapshots.around(p.Clock)
	p.Starved = to == nil
	switch {
	case o.settings.Remote == plan.Snap:
		hold(p, newest)
	case o.settings.Remote == plan.Extrapolate && to == nil && newest.number > 0:
		between(p, o.snapshots.previous(), newest, min(p.Clock, world.MomentOf(newest.tick)+o.world.Moment(longestExtrapolation)))
	case to == nil:
		hold(p, from)
	case from == nil:
		hold(p, to)
	default:
		between(p, from, to, p.Clock)
	}
}

func hold(p *node.Picture, s *snapshot) {
	p.From, p.To, p.Share = s.state, s.state, 0
	p.Shown, p.KnownTick = world.MomentOf(s.tick), s.tick
}

func between(p *node.Picture, from, to *snapshot, at world.Moment) {
	p.From, p.To, p.Share = from.state, to.state, at.Between(from.tick, to.tick)
	p.Shown, p.KnownTick = at, min(at.Tick(), to.tick)
}
