package explain

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// reporter takes the events of one machine's node.
type reporter struct {
	*Explainer
	machine int
}

func (r *reporter) RolledBack(depth int) {
	r.sample(metric.RollbackDepth, r.machine, int64(depth))
	if r.Tap.Marked != nil {
		r.Tap.Marked(tap.Mark{Kind: tap.RolledBack, Player: r.machine, At: r.now(), Value: int32(depth)})
	}
}

func (r *reporter) Buffered(player, depth int) { r.sample(metric.ServerBuffer, player, int64(depth)) }

func (r *reporter) Interpolating(delay time.Duration) {
	if r.Variant.Remote == plan.Interpolate {
		r.sample(metric.InterpDelay, r.machine, delay.Microseconds())
	}
}

// sample records a value of a spread, if now is in the measured time.
func (e *Explainer) sample(id metric.ID, player int, value int64) {
	if e.Recorder.Counts(e.now()) && e.Recorder.Measures(tally.PartOf(id)) {
		e.Recorder.Record(id, player, e.now(), value)
	}
}

func (r *reporter) Unconfirmed(pending, lag int) {
	if r.Variant.Model.Traits().Replays {
		r.sample(metric.PendingInputs, r.machine, int64(max(0, pending)))
	}
	r.sample(metric.AckLag, r.machine, int64(max(0, lag)))
}

func (r *reporter) Repredicted(before, after world.Point) {
	if !r.Recorder.Counts(r.now()) || !before.Comparable(after) {
		return
	}
	distance := r.World.Distance(r.machine, before, after)
	r.Recorder.Record(metric.PredictionError, r.machine, r.now(), distance)
	if distance > 0 {
		r.Recorder.Record(metric.Correction, r.machine, r.now(), distance)
		if r.Tap.Corrected != nil {
			r.Tap.Corrected(r.machine, r.now(), r.inUnits(r.machine, before), r.inUnits(r.machine, after))
		}
		r.Recorder.Spike(tally.CorrectionSpike, r.machine, r.now(), distance, func() tally.Cause { return r.whyCorrected(r.machine) })
	}
}

// Confirmed extends the authoritative history. Among peers, the first to confirm a tick is the authority for it.
func (r *reporter) Confirmed(t *world.Tick, s *game.State, hash uint64) {
	if r.peers {
		r.compare(r.machine, t.Number, s, hash)
	} else {
		r.chain(t.Number, hash)
	}
	if t.Number <= r.tick {
		return
	}
	r.tick = t.Number
	if !r.peers {
		r.serverTicked(t.Number)
	}
	r.noteMispredictions(t, s)
	if r.Tap.Confirmed != nil {
		r.Tap.Confirmed(t.Number, r.now(), s)
	}
	for i := range t.Moves {
		r.applied(t.Number, &t.Moves[i])
	}
}

// chain adds a tick to the match's hash, if some machine confirmed one of that number in the measured time.
func (e *Explainer) chain(tick game.Tick, hash uint64) {
	if e.now() < e.Recorder.To {
		e.lastHashed = max(e.lastHashed, tick)
	}
	if tick <= e.lastHashed {
		e.hash = world.Chain(e.hash, hash)
	}
}

// applied takes one input of the authoritative history.
func (e *Explainer) applied(tick game.Tick, m *world.Move) {
	p := &e.players[m.Player]
	p.journeys.stampApplied(e.now(), p.snapshots.newest+1)
	e.settleShots(m)
	e.runAnswers(tick, m)
	if e.rewindTicks > 0 {
		e.followHits(tick, m)
	}
	if m.Source != m.Number || m.Number < p.measured.first || m.Number > p.measured.last {
		return
	}
	if e.Variant.Buffered {
		p.stats[metric.InputsLate].Sum--
	}
	if !e.peers && !m.Rejected && e.World.Shoots(m.Input) {
		// What a shooter saw is always at least a tick old, so cap the figure at what max_rewind allows.
		e.Recorder.Record(metric.Rewind, m.Player, e.now(), min(e.Variant.MaxRewind, e.World.Duration(world.MomentOf(tick)-m.View)).Microseconds())
	}
	if m.Rejected {
		p.stats[metric.InputsRejected].Sum++
	} else {
		p.stats[metric.InputsLost].Sum--
	}
}

// Sampled says that a tick read a player's hands as an input.
func (e *Explainer) Sampled(player int, number world.InputNumber) {
	p := &e.players[player]
	p.sampled = number
	p.journeys.stampSampled(e.now(), &p.waits, max(e.World.Span, p.frameSpan))
	p.waits.stalling = false
	if e.peers {
		e.peerSampled(player, number)
	}
	if !e.Recorder.Counts(e.now()) {
		return
	}
	p.measured.last = number
	if p.measured.first == 0 {
		p.measured.first = number
	}
	p.stats[metric.InputsLost].Count(1, 1) // until it is applied
	p.stats[metric.InputsRejected].Count(0, 1)
	if e.Variant.Buffered {
		p.stats[metric.InputsLate].Count(1, 1)
	}
}
