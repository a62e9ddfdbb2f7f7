package measure

import (
	"fmt"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

func (o *Observer) snapshotGap() time.Duration {
	return time.Second / time.Duration(o.Variant.SnapshotRate)
}

// whyHitched names a hitch of a player's machine that reached past an instant, if there was one.
func (o *Observer) whyHitched(player int, since link.Time) (string, bool) {
	w := &o.players[player].waits
	return o.describeHitch(player, w.hitchedFrom, w.hitchedTo), w.hitchedTo > max(0, since)
}

func (o *Observer) describeHitch(player int, from, to link.Time) string {
	return fmt.Sprintf("%s's machine froze for %s from %s", o.Plan.Machine(player), millis(to.Sub(from)), o.clockTime(from))
}

func (o *Observer) whyDelayed(viewer, player int, press *press, s *stages) string {
	for _, machine := range [...]int{player, viewer} {
		if why, ok := o.whyHitched(machine, press.at); ok && (machine == viewer || o.players[machine].waits.hitchedFrom < press.sampledAt) {
			return why
		}
	}
	var c culprit
	if o.peers && viewer != player {
		o.suspectPath(&c, player, viewer, press.sampledAt, press.trips[viewer].posted)
	} else if press.snapshot != 0 && !o.peers {
		server := len(o.players)
		due, carrier := o.players[viewer].snapshots.carrier(press.snapshot)
		o.suspect(&c, player, server, press.sampledAt, press.trips[0].posted, o.World.Span)
		if carrier != nil {
			o.suspect(&c, server, viewer, due.at, carrier.at, o.snapshotGap())
		}
	}
	if s[metric.Stalled] > c.cost {
		if press.stalledFirst > s[metric.Stalled]/2 {
			return o.whyStalled(player, press.at)
		}
		return o.whyStalled(viewer, press.at)
	}
	// Trouble that a buffer absorbed is no cause.
	if c.trouble != nil && s[metric.Interpolation]+s[metric.ScheduledDelay] < c.cost {
		return o.accuse(c)
	}
	longest := slices.Index(s[:], slices.Max(s[:]))
	if s[longest] == 0 {
		return "the press waited for the next tick and frame"
	}
	return fmt.Sprintf("no one packet is to blame; the longest stage was %s, %s", metric.Stages[longest].Name, millis(s[longest]))
}

// suspectPath looks at the packets that one peer sent toward another in a stretch of time.
func (o *Observer) suspectPath(c *culprit, from, to int, start, end link.Time) {
	if o.Variant.Direct {
		o.suspect(c, from, to, start, end, o.World.Span)
		return
	}
	relay := len(o.players)
	firstLeg := o.route(from, relay).troubles.usual
	o.suspect(c, from, relay, start, end, o.World.Span)
	o.suspect(c, relay, to, start.Add(firstLeg-o.World.Span), end.Add(firstLeg+o.World.Span), o.World.Span)
}

// whyStalled names a peer's stall and its origin.
func (o *Observer) whyStalled(player int, since link.Time) string {
	s, ok := o.stallSince(player, since)
	if !ok {
		return o.Plan.Machine(player) + " was ahead, and time sync held it back"
	}
	why := fmt.Sprintf("%s waited for %s's input %d", o.Plan.Machine(player), o.Plan.Machine(s.waitedFor), s.input)
	if s.origin.handedOn > 0 && s.origin.Place != (Place{s.waitedFor, s.waitedFor}) {
		why += ", who had waited too"
	}
	return why + ": " + o.describe(s.origin)
}

func (o *Observer) describe(why origin) string {
	from, to := o.Plan.Machine(why.From), o.Plan.Machine(why.To)
	switch why.kind {
	case hitch:
		return o.describeHitch(why.From, why.start, why.end)
	case slowClock:
		return from + "'s clock runs slower"
	case slowFrames:
		return from + "'s frames are too far apart for the input delay and prediction"
	case lateStart:
		return from + " started later"
	case longPath:
		return "the path takes longer than the input delay and prediction cover"
	}
	var c culprit
	o.suspect(&c, why.From, why.To, why.start, why.end, o.World.Span)
	if c.trouble == nil {
		return fmt.Sprintf("a packet from %s to %s took longer than usual", from, to)
	}
	return o.accuse(c)
}

func (o *Observer) whyFrozen(viewer int, since link.Time) string {
	if why, ok := o.whyHitched(viewer, since); ok {
		return why
	}
	if o.peers {
		return o.whyStalled(viewer, since)
	}
	var c culprit
	server := len(o.players)
	lead := o.route(server, viewer).troubles.usual + max(0, o.Variant.InterpDelay) + 2*o.snapshotGap()
	if o.suspect(&c, server, viewer, since.Add(-lead), o.Now, o.snapshotGap()); c.trouble != nil {
		return o.accuse(c)
	}
	return "no packet was lost or late; the picture waited for the next snapshot"
}

func (o *Observer) whyCorrected(player int) string {
	name, m := o.Plan.Machine(player), &o.players[player].mishaps
	if o.peers {
		return "a guess of another player's input was wrong, and the rollback moved " + name
	}
	server := len(o.players)
	// The snapshot that corrects tells of what happened since the last one that the client read was sent.
	since, log := link.Time(1), &o.players[player].snapshots
	for i := range log.sent.Len() {
		if s := log.sent.At(i); s.arrived && s.arrivedAt <= log.readAt {
			since = s.at
		}
	}
	if why, ok := o.whyHitched(player, log.readAt); ok {
		return why
	}
	// An input that the server guessed during a hitch proves wrong only once the client has caught up and sampled it.
	if w := &o.players[player].waits; since <= w.hitchedTo && m.missedAt >= w.hitchedFrom {
		since = min(since, m.missedAt)
	}
	switch unheard := o.World.Span * time.Duration(o.sampled[player]-o.truth.players[player].resolved); {
	case unheard >= Patience:
		return "the server has had no input from " + name + " for so long that the client forgets them"
	case m.rejectedAt >= since:
		return "the server rejected " + name + "'s inputs as illegal"
	case m.missedAt >= since:
		why := fmt.Sprintf("%s's input %d was not at the server in time", name, m.missed)
		var c culprit
		sent := since.Add(-o.route(player, server).troubles.usual - 4*o.World.Span)
		if hitch, ok := o.whyHitched(player, sent); ok {
			return why + ": " + hitch
		}
		if o.suspect(&c, player, server, sent, m.missedAt, o.World.Span); c.trouble != nil {
			why += ": " + o.accuse(c)
		}
		return why
	case o.Variant.Model == plan.Predicted || o.Variant.Bug == plan.NoReplay:
		return "the snapshot lacked the inputs still on their way, and they were not replayed"
	case m.pushedAt >= since:
		return "the game's Step moved " + name + ", as in a collision, which prediction cannot know"
	}
	return "no input was lost, yet the server's " + name + " was not the predicted one: a hit or other rule of Step changed it, or the prediction is faulty"
}
