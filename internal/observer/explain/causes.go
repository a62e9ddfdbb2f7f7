package explain

import (
	"fmt"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/observer/traffic"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

func (e *Explainer) snapshotGap() time.Duration {
	return time.Second / time.Duration(e.Variant.SnapshotRate)
}

func (e *Explainer) inputGap() time.Duration {
	return time.Duration(e.Variant.TicksPerPacket()) * e.World.Span
}

// whyHitched names a hitch of a player's machine that ended after an instant, if there was one.
func (e *Explainer) whyHitched(player int, since link.Time) (string, bool) {
	w := &e.players[player].waits
	return e.Traffic.DescribeHitch(player, w.hitchedFrom, w.hitchedTo), w.hitchedTo > max(0, since)
}

// WhyDelayed names what cost a press the most time on its way to a screen.
func (e *Explainer) WhyDelayed(showing judge.Showing) tally.Cause {
	viewer, player, s := showing.Viewer, showing.Player, e.split(showing)
	press, pressedAt := e.players[player].journeys.at(showing.Number), e.Judge.Presses(player).At(showing.Number).At
	leftAt := press.sampledAt
	if viewer != player || !e.peers && !showing.Local {
		leftAt = press.sentAt
	}
	for _, machine := range [...]int{player, viewer} {
		if why, ok := e.whyHitched(machine, pressedAt); ok && (machine == viewer || e.players[machine].waits.hitchedFrom < leftAt) {
			return tally.Because(why)
		}
	}
	var c traffic.Culprit
	if e.Variant.Merged && viewer != player {
		server := len(e.players)
		e.Traffic.Suspect(&c, player, server, leftAt, press.trips[server].posted, e.inputGap())
		e.Traffic.Suspect(&c, server, viewer, e.mergedAt(player, showing.Number), press.trips[viewer].posted, e.World.Span)
	} else if e.peers && viewer != player {
		e.suspectPath(&c, player, viewer, leftAt, press.trips[viewer].posted)
	} else if press.snapshot != 0 && !e.peers {
		server := len(e.players)
		due, carrier := e.players[viewer].snapshots.carrier(press.snapshot)
		e.Traffic.Suspect(&c, player, server, leftAt, press.trips[0].posted, e.inputGap())
		if carrier != nil {
			e.Traffic.Suspect(&c, server, viewer, due.at, carrier.at, e.snapshotGap())
		}
	}
	// A press that its own screen predicted never waited for the server.
	if lost, why := e.whyServerLate(leftAt); !showing.Local && lost > max(c.Cost, e.World.Span/2) {
		return tally.Because(why)
	}
	if s[metric.Stalled] > c.Cost {
		if press.stalledFirst > s[metric.Stalled]/2 {
			return e.whyStalled(player, pressedAt)
		}
		return e.whyStalled(viewer, pressedAt)
	}
	// Trouble that a buffer absorbed is no cause.
	if c.Cost > 0 && s[metric.Interpolation]+s[metric.ScheduledDelay] < c.Cost {
		return e.Traffic.Describe(c)
	}
	s[metric.Device] = e.Recorder.DeviceLag(player, viewer)
	longest := slices.Index(s[:], slices.Max(s[:]))
	if s[longest] == 0 {
		return tally.Because("the press waited for the next tick and frame")
	}
	return tally.Because(fmt.Sprintf("no one packet is to blame; the longest stage was %s, %s", metric.Stages[longest].Name, tally.Millis(s[longest])))
}

// suspectPath looks at the packets that one peer sent toward another in a stretch of time.
func (e *Explainer) suspectPath(c *traffic.Culprit, from, to int, start, end link.Time) {
	if e.Variant.Direct {
		e.Traffic.Suspect(c, from, to, start, end, e.inputGap())
		return
	}
	relay := len(e.players)
	firstLeg := e.Traffic.Usual(from, relay)
	e.Traffic.Suspect(c, from, relay, start, end, e.inputGap())
	e.Traffic.Suspect(c, relay, to, start.Add(firstLeg-e.World.Span), end.Add(firstLeg+e.World.Span), e.inputGap())
}

// whyStalled names a peer's stall and its origin.
func (e *Explainer) whyStalled(player int, since link.Time) tally.Cause {
	s, ok := e.stallSince(player, since)
	if !ok {
		return tally.Because(e.Plan.Machine(player) + " was ahead, and time sync held it back")
	}
	why := fmt.Sprintf("%s waited for %s's input %d", e.Plan.Machine(player), e.Plan.Machine(s.waitedFor), s.input)
	if s.origin.handedOn > 0 && s.origin.Place != (tally.Place{From: s.waitedFor, To: s.waitedFor}) {
		why += ", who had waited too"
	}
	return e.describe(s.origin).LedTo(why).About(s.waitedFor, s.origin.From)
}

func (e *Explainer) describe(why origin) tally.Cause {
	from, to := e.Plan.Machine(why.From), e.Plan.Machine(why.To)
	switch why.kind {
	case hitch:
		return tally.Because(e.Traffic.DescribeHitch(why.From, why.start, why.end))
	case slowClock:
		return tally.Because(from + "'s clock runs slower")
	case slowFrames:
		return tally.Because(from + "'s frames are too far apart for the input delay and prediction")
	case lateStart:
		return tally.Because(from + " started later")
	case departure:
		return tally.Because(from + " had gone")
	case longPath:
		path := "the path"
		if e.Variant.Merged {
			path = "the path, with the wait for a turn,"
		}
		if e.Variant.TicksPerPacket() > 1 {
			return tally.Because("the wait for input_rate and " + path + " take longer than the input delay and prediction cover")
		}
		return tally.Because(path + " takes longer than the input delay and prediction cover")
	}
	gap := e.inputGap()
	if e.Variant.Merged && why.From == len(e.players) {
		gap = e.World.Span
	}
	var c traffic.Culprit
	e.Traffic.Suspect(&c, why.From, why.To, why.start, why.end, gap)
	if c.Cost == 0 {
		return tally.Because(fmt.Sprintf("a packet from %s to %s took longer than usual", from, to))
	}
	return e.Traffic.Describe(c)
}

// WhyFrozen names the cause of a freeze that ends now.
func (e *Explainer) WhyFrozen(viewer int, since, _ link.Time) tally.Cause {
	if why, ok := e.whyHitched(viewer, since); ok {
		return tally.Because(why)
	}
	if e.peers {
		return e.whyStalled(viewer, since)
	}
	var c traffic.Culprit
	server := len(e.players)
	lead := e.Traffic.Usual(server, viewer) + max(0, e.Variant.InterpDelay) + 2*e.snapshotGap()
	if e.Variant.PredictAll {
		lead += plan.LongestExtrapolation
	}
	e.Traffic.Suspect(&c, server, viewer, since.Add(-lead), e.now(), e.snapshotGap())
	if lost, why := e.whyServerLate(since.Add(-lead)); lost > c.Cost {
		return tally.Because(why)
	}
	if c.Cost > 0 {
		return e.Traffic.Describe(c)
	}
	return tally.Because("no packet was lost or late; the picture waited for the next snapshot")
}

func (e *Explainer) whyCorrected(player int) tally.Cause {
	name, m := e.Plan.Machine(player), &e.players[player].mispredictions
	if e.peers {
		return tally.Because("a guess of another player's input was wrong, and the rollback moved " + name)
	}
	server := len(e.players)
	// The cause lies after the server sent the last snapshot that the client had read.
	since, log := link.Time(1), &e.players[player].snapshots
	for i := range log.sent.Len() {
		if s := log.sent.At(i); s.arrived && s.arrivedAt <= log.readAt {
			since = s.at
		}
	}
	if why, ok := e.whyHitched(player, log.readAt); ok {
		return tally.Because(why)
	}
	// An input that the server guessed during a hitch proves wrong only once the client has caught up and sampled it.
	if w := &e.players[player].waits; since <= w.hitchedTo && m.missedAt >= w.hitchedFrom {
		since = min(since, m.missedAt)
	}
	switch unheard := e.World.Span * time.Duration(e.players[player].sampled-e.players[player].resolved); {
	case unheard >= tally.Patience:
		return tally.Because("the server has had no input from " + name + " for so long that the client forgets them")
	case m.rejectedAt >= since:
		return tally.Because("the server rejected " + name + "'s inputs as illegal")
	case m.missedAt >= since:
		why := fmt.Sprintf("%s's input %d was not at the server in time", name, m.missed)
		var c traffic.Culprit
		sent := since.Add(-e.Traffic.Usual(player, server) - 3*e.World.Span - e.inputGap())
		if hitch, ok := e.whyHitched(player, sent); ok {
			return tally.Because(why + ": " + hitch)
		}
		e.Traffic.Suspect(&c, player, server, sent, m.missedAt, e.inputGap())
		if c.Cost > 0 {
			return e.Traffic.Describe(c).LedTo(why)
		}
		return tally.Because(why)
	case !e.Variant.Model.Traits().Replays || e.Variant.Bug == plan.NoReplay:
		return tally.Because("the snapshot lacked the inputs still on their way, and they were not replayed")
	case e.Variant.PredictAll:
		return tally.Because(e.whyWorldDiffered(player, since))
	case m.pushedAt >= since:
		return tally.Because("the game's Step moved " + name + ", as in a collision, which prediction cannot know")
	}
	return tally.Because("no input was lost, yet the server's " + name + " was not the predicted one: a hit or other rule of Step changed it, or the prediction is faulty")
}
