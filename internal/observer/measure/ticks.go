package measure

import (
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// dueTicks counts the ticks that have fallen due since a machine's first frame. They fall due by
// the true time, so that a game on slow clocks counts as slow.
type dueTicks struct {
	start link.Time
	count int64
}

// countDueTicks counts and returns the ticks that fell due since a player's last frame.
func (o *Observer) countDueTicks(player int) int64 {
	d := &o.players[player].due
	if d.count == 0 {
		d.start = o.Now
	}
	due := node.BeatsBy(node.Time(o.Now-d.start), o.World.TickRate) - d.count
	d.count += due
	o.countSpeed(player, 0, due)
	return due
}

func (o *Observer) countSpeed(player int, ran, due int64) {
	if !o.counts(o.Now) {
		return
	}
	p := &o.players[player]
	p.stats[metric.GameSpeed].Count(ran, due)
	bucket := &p.ticks[o.bucket(o.Now)]
	bucket.part += int32(ran)
	bucket.whole += int32(due)
}

func (o *Observer) countStall(player int, stalled, due int64) {
	if o.counts(o.Now) {
		o.players[player].stats[metric.Stall].Count(stalled, due)
	}
}

func (r *reporter) Ticked() {
	r.countSpeed(r.machine, 1, 0)
	if r.peers {
		r.countStall(r.machine, 0, 1)
		r.peerTicked(r.machine)
	}
}

func (r *reporter) Yielded() {
	r.countStall(r.machine, 0, 1)
	r.players[r.machine].waits.stall(r.Now, r.World.Span)
	r.peerYielded(r.machine)
}

// A wait costs its frames or its ticks, whichever are the finer.
func (r *reporter) Waiting(input world.InputNumber) {
	r.waitFor(r.machine, input)
	p := &r.players[r.machine]
	if frame := p.screen.frameSpan(); frame < r.World.Span {
		p.waits.stall(r.Now, frame)
	}
}

func (r *reporter) Stalled() {
	r.countStall(r.machine, 1, 1)
	p := &r.players[r.machine]
	if p.screen.frameSpan() >= r.World.Span {
		p.waits.stall(r.Now, r.World.Span)
	}
	if r.counts(r.Now) {
		p.peer.open.lost++
	}
}
