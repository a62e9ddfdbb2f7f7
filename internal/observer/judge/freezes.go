package judge

import (
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// Pace is how one screen's picture moves on when nothing is late. Both spans are in nanoseconds of the true time.
type Pace struct {
	// Tick is how long a tick lasts there, and Step how far the picture may fall behind before it is frozen.
	Tick, Step float64
}

// freeze follows how long one screen's picture has stood still.
type freeze struct {
	// shown is the moment that the last frame showed, at shownAt, and lag how far behind its pace that is.
	shown   float64
	shownAt link.Time
	lag     float64
	// If frozen, the measured part of the freeze runs from from to to. It is open while the last frame was in it.
	frozen, open bool
	from, to     link.Time
}

// fallsBehind reports whether a frame is frozen: it repeats the last picture, which is a whole step behind its
// pace. Carrying the lag over makes a wait count for its length, however frames and ticks interleave.
func (z *freeze) fallsBehind(at link.Time, shown float64, pace Pace) (frozen bool) {
	const rounding = 10 // nanoseconds
	if z.shownAt != 0 {
		frame := float64(at - z.shownAt)
		lag := z.lag + frame - float64((shown-z.shown)*pace.Tick)
		frozen = shown == z.shown && lag+rounding >= pace.Step
		if frozen {
			lag -= frame
		}
		z.lag = max(0, min(lag, pace.Step))
	}
	z.shown, z.shownAt = shown, at
	return frozen
}

func (j *Judge) judgeFreeze(viewer int, f *Frame) {
	z := &j.screens[viewer].freeze
	z.pass(f.At)
	if f.Shown != z.shown {
		j.thaw(viewer)
	}
	z.count(j.Recorder, viewer, f.At, z.fallsBehind(f.At, f.Shown, j.Paces[viewer]))
}

func (j *Judge) thaw(viewer int) {
	z := &j.screens[viewer].freeze
	z.thaw(j.Recorder, viewer, func() tally.Cause {
		if j.Explainer == nil {
			return tally.Cause{}
		}
		return j.Explainer.WhyFrozen(viewer, z.from)
	})
}

// pass lengthens an open freeze up to the next frame.
func (z *freeze) pass(at link.Time) {
	if z.open {
		z.to, z.open = at, false
	}
}

func (z *freeze) count(r *tally.Recorder, viewer int, at link.Time, frozen bool) {
	if !r.Counts(at) {
		return
	}
	r.Players[viewer][metric.Frozen].Happened(frozen)
	z.open = frozen
	if frozen && !z.frozen {
		z.frozen, z.from, z.to = true, at, at
	}
}

// thaw ends a freeze, if there is one.
func (z *freeze) thaw(r *tally.Recorder, viewer int, cause func() tally.Cause) {
	if z.frozen {
		z.frozen = false
		micros := z.to.Sub(z.from).Microseconds()
		r.Spike(tally.FreezeSpike, viewer, z.from, micros, cause)
		r.Suffered(tally.Freeze, viewer, z.from, z.to, micros)
	}
}
