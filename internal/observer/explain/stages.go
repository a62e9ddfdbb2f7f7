package explain

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// stages is one delay, split. What no other stage claims was spent waiting for a frame or tick.
type stages [metric.StageCount]time.Duration

// Shown adds up the stages of a press that a frame has just shown, and has the viewer answer it.
func (e *Explainer) Shown(showing judge.Showing) {
	e.answerPress(showing)
	if e.peers {
		e.players[showing.Player].journeys.at(showing.Number).trips[showing.Viewer].shownAt = e.now()
	}
	if !e.Recorder.Measures(tally.Accounts) {
		return
	}
	kind := tally.RemoteDelaySpike
	if showing.Viewer == showing.Player {
		kind = tally.InputDelaySpike
	}
	s := e.split(showing)
	e.Recorder.AddStages(kind, e.now().Sub(e.Judge.Presses(showing.Player).At(showing.Number).At), (*[metric.StageCount]time.Duration)(&s))
}

// split returns the stages of a press that a viewer's frame has just shown.
func (e *Explainer) split(showing judge.Showing) (s stages) {
	viewer, player := showing.Viewer, showing.Player
	press := e.players[player].journeys.at(showing.Number)
	v := &e.players[viewer]
	s[metric.Stalled] = press.stalledFirst
	switch {
	case e.peers && viewer == player:
		e.splitAtPeer(&s, showing, e.now().Sub(press.sampledAt), press.waited)
	case e.peers:
		s[metric.SendWait] = press.held
		t := &press.trips[viewer]
		s[metric.Resend] = t.posted.Sub(press.sentAt)
		switch {
		case e.Variant.Merged:
			s.throughTurn(press.sentAt, &press.trips[len(e.players)], e.mergedAt(player, showing.Number), t)
		case e.Variant.Direct:
			s[metric.Uplink] = t.arrived.Sub(t.posted)
			s.hold(metric.Uplink, t.held)
		default:
			s[metric.Uplink], s[metric.Downlink] = t.relayed.Sub(t.posted), t.arrived.Sub(t.relayed)
			if t.held != nil {
				s.hold(metric.Uplink, t.held.Earlier)
				s.hold(metric.Downlink, t.held)
			}
		}
		e.splitAtPeer(&s, showing, e.now().Sub(t.arrived).Truncate(v.frameSpan), t.waited)
	case showing.Local && e.Variant.InputDelayTicks > 0:
		s.scheduled(min(e.now().Sub(press.sampledAt), time.Duration(e.Variant.InputDelayTicks)*e.World.Span), press.waited, v.waits.waited)
	case !showing.Local:
		s[metric.SendWait] = press.held
		t := &press.trips[0]
		s[metric.Resend], s[metric.Uplink], s[metric.ServerWait] = t.posted.Sub(press.sentAt), t.arrived.Sub(t.posted), press.appliedAt.Sub(t.arrived)
		due, carrier := v.snapshots.carrier(press.snapshot)
		// Under a budget the first snapshot to come may have had no room for the player.
		if held := v.snapshots.at(showing.Source); held != nil && held.arrived && held.at > carrier.at {
			due, carrier = held, held
		}
		s[metric.SnapshotWait], s[metric.TickTime] = due.at.Sub(press.appliedAt)-due.computed, due.computed
		s[metric.Downlink] = carrier.arrivedAt.Sub(carrier.at)
		s[metric.Resend] += carrier.at.Sub(due.at)
		s.hold(metric.Uplink, t.held)
		s.hold(metric.Downlink, carrier.held)
		// Had it been drawn on the first frame that could, interpolation would have cost nothing.
		if readable := max(carrier.arrivedAt, v.waits.hitchedTo); viewer != player && e.Variant.Remote == plan.Interpolate {
			s[metric.Interpolation] = max(0, e.now().Sub(readable)).Truncate(v.frameSpan)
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

// splitAtPeer splits the time that a press has lain at its viewer, who had lost some time before.
// With blend_ticks, the part since its tick ran is interpolation.
func (e *Explainer) splitAtPeer(s *stages, showing judge.Showing, span time.Duration, before waited) {
	v := &e.players[showing.Viewer]
	if !e.Variant.BlendTicks {
		s.scheduled(span, before, v.waits.waited)
		return
	}
	ran := v.peer.ran[int(e.Judge.Presses(showing.Player).At(showing.Number).Input)%e.memory]
	if blended := e.now().Sub(ran.at); blended < span {
		s.scheduled(span-blended, before, ran.waited)
		span, before = blended, ran.waited
	}
	s[metric.Interpolation] = max(0, span-(v.waits.hitched-before.hitched))
}

// scheduled splits the time that an input lay at a peer before its tick ran.
func (s *stages) scheduled(span time.Duration, before, after waited) {
	span -= min(span, after.hitched-before.hitched)
	stalled := min(span, after.stalled-before.stalled)
	s[metric.Stalled] += stalled
	s[metric.ScheduledDelay] = span - stalled
}

// carrier returns the snapshot with a number, and whichever arrived first among it and the later ones.
// At least one of them must have arrived.
func (l *snapshotLog) carrier(number int32) (due, first *sentSnapshot) {
	due = l.at(number)
	for s := due; s != nil && (first == nil || s.at < first.arrivedAt); s = l.at(number) {
		number++
		if s.arrived && (first == nil || s.arrivedAt < first.arrivedAt) {
			first = s
		}
	}
	return due, first
}
