package client

import (
	"time"

	"github.com/netlab/netlab/internal/plan"
	"github.com/netlab/netlab/lab/internal/node"
	"github.com/netlab/netlab/lab/internal/world"
)

// others draws everything that the player does not own. It stays a little
// behind the snapshots, so that there is usually a later one to move toward.
type others struct {
	settings  *plan.Variant
	snapshots *snapshots
	// offset is from a snapshot's time on the server's clock to its arrival on this one.
	offset average
}

// offsetMemory is long enough to smooth jitter away, and short enough to follow drift and changes of route.
const offsetMemory = 2 // seconds

func (o *others) arrived(s *snapshot, at node.Time) {
	sent := node.TimeOf(int64(s.tick), o.settings.TickRate)
	o.offset.add(at.Sub(sent), offsetMemory*o.settings.SnapshotRate)
}

func (o *others) draw(p *node.Picture, now node.Time) {
	if o.offset.samples > 0 {
		// The picture may slow down or stop, but never runs backward.
		p.Clock = max(p.Clock, o.moment(time.Duration(now)-o.offset.mean-o.settings.InterpDelay))
	}
	from, to := o.snapshots.around(p.Clock)
	p.Starved = to == nil
	switch {
	case to == nil:
		hold(p, from)
	case from == nil:
		hold(p, to)
	default:
		p.From, p.To, p.Share = from.state, to.state, p.Clock.Between(from.tick, to.tick)
		p.Shown, p.KnownTick = p.Clock, p.Clock.Tick()
	}
}

func hold(p *node.Picture, s *snapshot) {
	p.From, p.To, p.Share = s.state, s.state, 0
	p.Shown, p.KnownTick = world.MomentOf(s.tick), s.tick
}

// moment returns the nearest moment to a time on the server's clock.
func (o *others) moment(serverTime time.Duration) world.Moment {
	const second = int64(time.Second)
	scaled := int64(max(0, serverTime)) * int64(o.settings.TickRate)
	return world.Moment(scaled/second<<world.MomentBits + (scaled%second<<world.MomentBits+second/2)/second)
}
