package measure

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

// journey has the time stamps of a press on its way to the screens.
type journey struct {
	sampledAt, appliedAt link.Time
	// stalledFirst is how much of the wait to be sampled was a stall.
	stalledFirst time.Duration
	waited       waited // by its player's machine, when it was sampled
	// trips has the first message to bring it to each peer, or to the server alone.
	trips []trip
	// snapshot is the first that includes it.
	snapshot int32
}

type trip struct {
	// relayed is when its last link took it.
	posted, relayed, arrived link.Time
	waited                   waited // by the receiver, on arrival
	held                     *node.Held
}

// waited is the time that a machine has lost since the match began.
type waited struct{ stalled, hitched time.Duration }

// waits follows the time that one machine loses.
type waits struct {
	waited
	// stalling is whether a tick has stalled since the last input was sampled; the first did at stalledAt.
	stalling  bool
	stalledAt link.Time
	// hitchedFrom and hitchedTo span the latest hitch.
	hitchedFrom, hitchedTo link.Time
}

func (w *waits) stall(now link.Time, tick time.Duration) {
	if w.stalled += tick; !w.stalling {
		w.stalling, w.stalledAt = true, now
	}
}

func (w *waits) hitch(now link.Time, frame time.Duration) {
	if now.Sub(w.hitchedTo) > frame/2 {
		w.hitchedFrom = now
	}
	w.hitched, w.hitchedTo = w.hitched+frame, now.Add(frame)
}

func (j *journey) setOut(now, pressed link.Time, w *waits, period time.Duration) {
	if j.sampledAt, j.waited = now, w.waited; w.stalling {
		// Up to the next chance to sample, it would have waited anyway.
		lost := now.Sub(max(pressed, w.stalledAt))
		j.stalledFirst += min(lost, (lost + period/100).Truncate(period))
	}
}

// inputsArrived stamps the presses that a message is the first to bring to a machine.
func (o *Observer) inputsArrived(to int, label *node.Label, sent link.Time) {
	t, receiver := trip{posted: label.Posted, relayed: sent, arrived: o.Now, held: label.Held}, 0
	if o.peers {
		if to == len(o.players) {
			return
		}
		t.waited, receiver = o.players[to].waits.waited, to
	}
	p := &o.players[label.Player].presses
	for mark := &p.arrivedAt[receiver]; *mark < p.sampled && p.at(*mark).input <= label.Last; *mark++ {
		p.at(*mark).trips[receiver] = t
	}
}

// stages is one delay, split. What no other stage claims was spent waiting for a frame or tick.
type stages [metric.StageCount]time.Duration

func (s *stages) addTo(totals *[metric.StageCount]int64, delay time.Duration) {
	rest := delay.Microseconds()
	for stage, span := range s {
		totals[stage] += span.Microseconds()
		rest -= span.Microseconds()
	}
	totals[metric.FrameWait] += rest
}

// split returns the stages of a press that a viewer's frame has just shown.
// A local one was shown from the viewer's own simulation and not from a snapshot.
func (o *Observer) split(viewer, player int, press *press, local bool) (s stages) {
	v := &o.players[viewer]
	s[metric.Stalled] = press.stalledFirst
	switch {
	case o.peers && viewer == player:
		s.scheduled(o.Now.Sub(press.sampledAt), press.waited, v.waits.waited)
	case o.peers:
		t := &press.trips[viewer]
		s[metric.Resend], s[metric.Uplink] = t.posted.Sub(press.sampledAt), t.arrived.Sub(t.posted)
		if !o.Variant.Direct {
			s[metric.Uplink], s[metric.Downlink] = t.relayed.Sub(t.posted), t.arrived.Sub(t.relayed)
		}
		switch {
		case t.held == nil:
		case o.Variant.Direct:
			s.hold(metric.Uplink, t.held)
		default:
			s.hold(metric.Uplink, t.held.Earlier)
			s.hold(metric.Downlink, t.held)
		}
		s.scheduled(o.Now.Sub(t.arrived).Truncate(v.screen.frameSpan()), t.waited, v.waits.waited)
	case !local:
		t := &press.trips[0]
		s[metric.Resend], s[metric.Uplink], s[metric.ServerWait] = t.posted.Sub(press.sampledAt), t.arrived.Sub(t.posted), press.appliedAt.Sub(t.arrived)
		due, carrier := v.snapshots.carrier(press.snapshot)
		s[metric.SnapshotWait], s[metric.Downlink] = due.at.Sub(press.appliedAt), carrier.arrivedAt.Sub(carrier.at)
		s[metric.Resend] += carrier.at.Sub(due.at)
		s.hold(metric.Uplink, t.held)
		s.hold(metric.Downlink, carrier.held)
		// Had it been drawn on the first frame that could, interpolation would have cost nothing.
		if readable := max(carrier.arrivedAt, v.waits.hitchedTo); viewer != player && o.Variant.Remote == plan.Interpolate {
			s[metric.Interpolation] = max(0, o.Now.Sub(readable)).Truncate(v.screen.frameSpan())
		}
	}
	return s
}

// hold takes what a transport held a message back for out of the time on its link.
func (s *stages) hold(on metric.Stage, held *node.Held) {
	if held != nil {
		s[metric.Congestion] += held.Congested
		s[metric.HeadOfLine] += held.Blocked
		s[on] -= held.Congested + held.Blocked
	}
}

// scheduled splits the time that an input lay at a peer before its tick ran.
func (s *stages) scheduled(span time.Duration, before, after waited) {
	span -= min(span, after.hitched-before.hitched)
	stalled := min(span, after.stalled-before.stalled)
	s[metric.Stalled] += stalled
	s[metric.ScheduledDelay] = span - stalled
}

// carrier returns a snapshot, and the first to arrive of it and those after it. One of them has arrived.
func (l *snapshotLog) carrier(number int32) (due, first *sentSnapshot) {
	due = l.at(number)
	for s := due; s != nil && (first == nil || s.at < first.arrivedAt); s = l.at(number) {
		if number++; s.arrived && (first == nil || s.arrivedAt < first.arrivedAt) {
			first = s
		}
	}
	return due, first
}
