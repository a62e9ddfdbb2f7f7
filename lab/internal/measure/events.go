package measure

import (
	"github.com/netlab/netlab/internal/metric"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/internal/world"
)

// reporter takes the events of one machine's node.
type reporter struct {
	*Observer
	machine int
}

func (r *reporter) Ticked() { r.countTicks(r.machine, 1, 1, 0) }

func (r *reporter) Yielded() { r.countTicks(r.machine, 1, 0, 0) }

func (r *reporter) Stalled(int, world.InputNumber) { r.countTicks(r.machine, 1, 0, 1) }

func (o *Observer) countTicks(player int, due, ran, stalled int64) {
	if !o.counts(o.Now) {
		return
	}
	p := &o.players[player]
	p.stats[metric.GameSpeed].Count(ran, due)
	p.stats[metric.Stall].Count(stalled, due)
	bucket := &p.ticks[o.bucket(o.Now)]
	bucket.part += int32(ran)
	bucket.whole += int32(due)
}

func (r *reporter) Unconfirmed(pending, lag int) {
	if !r.counts(r.Now) {
		return
	}
	if metric.All[metric.PendingInputs].AppliesTo(r.Variant.Model) {
		r.record(metric.PendingInputs, r.machine, r.Now, int64(max(0, pending)))
	}
	r.record(metric.AckLag, r.machine, r.Now, int64(max(0, lag)))
}

func (r *reporter) Repredicted(before, after world.Point) {
	if !r.counts(r.Now) || !before.Comparable(after) {
		return
	}
	distance := r.World.Distance(r.machine, before, after)
	r.record(metric.PredictionError, r.machine, r.Now, distance)
	if distance > 0 {
		r.record(metric.Correction, r.machine, r.Now, distance)
	}
}

// Confirmed extends the authoritative history. Among peers, the first to confirm a tick speaks for all.
func (r *reporter) Confirmed(t *world.Tick, s *game.State, hash uint64) {
	if r.peers {
		r.compare(r.machine, t.Number, s, hash)
	}
	if t.Number <= r.truth.tick {
		return
	}
	r.truth.extend(t, s)
	if r.Now < r.to {
		r.truth.hash = world.Chain(r.truth.hash, hash)
	}
	for i := range t.Moves {
		r.applied(t.Number, &t.Moves[i])
	}
}

// applied takes one input of the authoritative history.
func (o *Observer) applied(tick game.Tick, m *world.Move) {
	p := &o.players[m.Player]
	o.applyPresses(tick, m)
	if m.Number < p.measured.first || m.Number > p.measured.last {
		return
	}
	if m.Rejected {
		p.stats[metric.InputsRejected].Sum++
	} else {
		p.stats[metric.InputsLost].Sum--
	}
}

// Sampled says that a tick read a player's hands as an input. It includes all their presses but the newest latched.
func (o *Observer) Sampled(player int, number world.InputNumber, latched int) {
	p := &o.players[player]
	p.sampled = number
	o.samplePresses(player, latched)
	if !o.counts(o.Now) {
		return
	}
	if p.measured.last = number; p.measured.first == 0 {
		p.measured.first = number
	}
	p.stats[metric.InputsLost].Count(1, 1) // until it is applied
	p.stats[metric.InputsRejected].Count(0, 1)
}
