package measure

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// reporter takes the events of one machine's node.
type reporter struct {
	*Observer
	machine int
}

func (r *reporter) RolledBack(depth int) { r.sample(metric.RollbackDepth, r.machine, int64(depth)) }

func (r *reporter) Buffered(player, depth int) { r.sample(metric.ServerBuffer, player, int64(depth)) }

func (r *reporter) Interpolating(delay time.Duration) {
	if r.Variant.Remote == plan.Interpolate {
		r.sample(metric.InterpDelay, r.machine, delay.Microseconds())
	}
}

// sample records a value of a spread, if now is in the measured time.
func (o *Observer) sample(id metric.ID, player int, value int64) {
	if o.counts(o.Now) {
		o.record(id, player, o.Now, value)
	}
}

func (r *reporter) Unconfirmed(pending, lag int) {
	if r.Variant.Model == plan.Reconciled {
		r.sample(metric.PendingInputs, r.machine, int64(max(0, pending)))
	}
	r.sample(metric.AckLag, r.machine, int64(max(0, lag)))
}

func (r *reporter) Repredicted(before, after world.Point) {
	if !r.counts(r.Now) || !before.Comparable(after) {
		return
	}
	distance := r.World.Distance(r.machine, before, after)
	r.record(metric.PredictionError, r.machine, r.Now, distance)
	if distance > 0 {
		r.record(metric.Correction, r.machine, r.Now, distance)
		if r.Tap.Corrected != nil {
			r.Tap.Corrected(r.machine, r.Now, r.inUnits(r.machine, before), r.inUnits(r.machine, after))
		}
		r.spike(CorrectionSpike, r.machine, r.Now, distance, func() string { return r.whyCorrected(r.machine) })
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
	for i := range t.Moves {
		r.noteMishaps(&t.Moves[i], i == 0 || t.Moves[i-1].Player != t.Moves[i].Player)
	}
	r.truth.extend(t, s)
	r.notePushes(t)
	if r.Tap.Confirmed != nil {
		r.Tap.Confirmed(t.Number, r.Now, s)
	}
	if r.Now < r.to {
		r.truth.hash, r.truth.lastHashed = world.Chain(r.truth.hash, hash), t.Number
	}
	for i := range t.Moves {
		r.applied(t.Number, &t.Moves[i])
	}
}

// applied takes one input of the authoritative history.
func (o *Observer) applied(tick game.Tick, m *world.Move) {
	p := &o.players[m.Player]
	o.applyPresses(tick, m)
	o.settleShots(m)
	if m.Source != m.Number || m.Number < p.measured.first || m.Number > p.measured.last {
		return
	}
	if o.Variant.Buffered {
		p.stats[metric.InputsLate].Sum--
	}
	if !o.peers && !m.Rejected && o.World.Shoots(m.Input) {
		// A view is at least a tick old even when max_rewind allows less, and that much is no rewind.
		o.record(metric.Rewind, m.Player, o.Now, min(o.Variant.MaxRewind, o.World.Duration(world.MomentOf(tick)-m.View)).Microseconds())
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
	o.sampled[player] = number
	o.samplePresses(player, latched)
	p.waits.stalling = false
	if o.peers {
		o.peerSampled(player, number)
	}
	if !o.counts(o.Now) {
		return
	}
	if p.measured.last = number; p.measured.first == 0 {
		p.measured.first = number
	}
	p.stats[metric.InputsLost].Count(1, 1) // until it is applied
	p.stats[metric.InputsRejected].Count(0, 1)
	if o.Variant.Buffered {
		p.stats[metric.InputsLate].Count(1, 1)
	}
}
