package align

import (
	"time"

	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// explainer says where a program's delays go, as far as its lines and its packets show.
type explainer struct{ *Aligner }

func (e explainer) press(s judge.Showing) *press {
	p := &e.players[s.Player]
	return &p.placed[s.Number-p.firstPlaced]
}

// Shown splits a delay at the frame that sampled the press and the tick that ran it, and takes the links' time out of that.
func (e explainer) Shown(s judge.Showing) {
	if e.UnsureAuthorityClock {
		return
	}
	k, screen := e.press(s), &e.screens[s.Viewer]
	within := func(at float64, from link.Time) link.Time { return max(from, min(link.Time(nanoseconds(at)), s.At)) }
	taken := within(k.taken, k.at)
	ran := within(k.ran, taken)
	kind, local := tally.RemoteDelaySpike, false
	if s.Viewer == s.Player {
		kind, local = tally.InputDelaySpike, screen.own.predicted || screen.byOnsets != nil || ran == s.At
	}
	if local || e.Roles == Peers { // a peer's press goes by no authority
		ran = taken
	}
	var stages [metric.StageCount]time.Duration
	stages[metric.FrameWait], stages[metric.ToAuthority], stages[metric.ToScreen] = taken.Sub(k.at), ran.Sub(taken), s.At.Sub(ran)
	if e.Links != nil && !local {
		// Where a peer gives the truth, both links may lie on one side of it.
		take := func(stage metric.Stage, flight time.Duration, from ...metric.Stage) {
			for _, source := range from {
				part := max(0, min(flight-stages[stage], stages[source]))
				stages[stage], stages[source] = stages[stage]+part, stages[source]-part
			}
		}
		up, down := e.Links.Flights(s.Player, s.Viewer, taken, ran)
		if e.players[s.Player].byPeer {
			take(metric.Uplink, up, metric.ToAuthority, metric.ToScreen)
			take(metric.Downlink, down, metric.ToScreen, metric.ToAuthority)
		} else {
			take(metric.Uplink, up, metric.ToAuthority)
			if stages[metric.Uplink] < up { // the input left before the frame that tells of it, as where ticks have a timer of their own
				up, _ = e.Links.Flights(s.Player, s.Viewer, k.at, ran)
				take(metric.Uplink, up, metric.FrameWait)
			}
			take(metric.Downlink, down, metric.ToScreen)
		}
	}
	e.Recorder.AddStages(kind, s.At.Sub(k.at), &stages)
}

func (e explainer) WhyDelayed(s judge.Showing) tally.Cause {
	if e.Links == nil {
		return tally.Cause{}
	}
	return e.Links.WhyDelayed(s.Viewer, s.Player, e.press(s).at, s.At)
}

func (e explainer) WhyFrozen(viewer int, from, to link.Time) tally.Cause {
	s := &e.screens[viewer]
	switch {
	case s.stalledAt > from:
		return tally.Because("the authority hung, and ran no tick")
	case e.Links == nil:
		return tally.Cause{}
	}
	return e.Links.WhyFrozen(viewer, from, to, s.haltedAt > from+(to-from)/2) // any freeze may start in a brief halt
}
