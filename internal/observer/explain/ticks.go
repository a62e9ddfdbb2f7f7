package explain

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
func (e *Explainer) countDueTicks(player int) int64 {
	d := &e.players[player].due
	if d.count == 0 {
		d.start = e.now()
	}
	due := node.BeatsBy(node.Time(e.now()-d.start), e.World.TickRate) - d.count
	d.count += due
	e.countSpeed(player, 0, due)
	return due
}

func (e *Explainer) countSpeed(player int, ran, due int64) {
	if !e.Recorder.Counts(e.now()) || !e.Recorder.Present(player) {
		return
	}
	p := &e.players[player]
	p.stats[metric.GameSpeed].Count(ran, due)
	bucket := &p.ticks[e.Recorder.Bucket(e.now())]
	bucket.part += int32(ran)
	bucket.whole += int32(due)
}

func (e *Explainer) countStall(player int, stalled, due int64) {
	if e.Recorder.Counts(e.now()) {
		e.players[player].stats[metric.Stall].Count(stalled, due)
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
	r.players[r.machine].waits.stall(r.now(), r.World.Span)
	r.peerYielded(r.machine)
}

// Waiting counts a stall in frames or in ticks, whichever are shorter.
func (r *reporter) Waiting(input world.InputNumber) {
	r.waitFor(r.machine, input)
	p := &r.players[r.machine]
	if frame := p.frameSpan; frame < r.World.Span {
		p.waits.stall(r.now(), frame)
	}
}

func (r *reporter) Stalled() {
	r.countStall(r.machine, 1, 1)
	p := &r.players[r.machine]
	if p.frameSpan >= r.World.Span {
		p.waits.stall(r.now(), r.World.Span)
	}
	if r.Recorder.Counts(r.now()) {
		p.peer.open.lost++
	}
}
