package judge

import (
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// Pace is how one screen's picture moves on when nothing is late. Both spans are in nanoseconds of the true time.
type Pace struct {
	// Tick is how long a tick lasts there, and Step how far the picture may fall behind before it is frozen.
	Tick, Step float64
}

// longestStep is how long a picture that steps by design may stand before it is frozen. It is the
// same at all usual rates, or a higher snapshot rate would seem to freeze more.
const longestStep = 100 * time.Millisecond

// SteppedPace returns the pace of a screen that stands still between snapshots, which is no freeze.
func SteppedPace(tick, betweenSnapshots float64) Pace {
	return Pace{Tick: tick, Step: max(betweenSnapshots, float64(longestStep))}
}

// Halted reports whether a player's moment stands still, when the authority has run none of their inputs for a while.
// At rest a short wait for an input cannot be seen, so it gets the allowance of a picture that steps.
func Halted(silence, usualGap time.Duration, running bool) bool {
	return silence >= usualGap && (running || silence > longestStep)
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
	if z.open {
		z.to, z.open = f.At, false
	}
	if f.Shown != z.shown {
		j.thaw(viewer)
	}
	frozen := z.fallsBehind(f.At, f.Shown, j.Paces[viewer])
	if !j.Recorder.Counts(f.At) || f.Unjudged {
		return
	}
	j.Recorder.Players[viewer][metric.Frozen].Happened(frozen)
	z.open = frozen
	if frozen && !z.frozen {
		z.frozen, z.from, z.to = true, f.At, f.At
	}
}

// thaw ends a freeze, if there is one.
func (j *Judge) thaw(viewer int) {
	z := &j.screens[viewer].freeze
	if !z.frozen {
		return
	}
	z.frozen = false
	micros := z.to.Sub(z.from).Microseconds()
	j.Recorder.Spike(tally.FreezeSpike, viewer, z.from, micros, func() tally.Cause {
		if j.Explainer == nil {
			return tally.Cause{}
		}
		return j.Explainer.WhyFrozen(viewer, z.from, z.to)
	})
	j.Recorder.Suffered(tally.Freeze, viewer, z.from, z.to, micros)
}
