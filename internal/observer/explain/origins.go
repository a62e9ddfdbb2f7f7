package explain

import (
	"slices"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

// origin is where and how a peer's loss of time began.
type origin struct {
	tally.Place
	kind originKind
	// start and end span the packets or the hitch that are to blame.
	start, end link.Time
	// handedOn counts the peers that passed the stall on, only because they were waiting too.
	handedOn int
}

type originKind int

const (
	noOrigin    originKind = iota
	latePackets            // lost or slow packets
	longPath               // the usual delay is more than the input delay and prediction cover
	hitch
	slowClock
	slowFrames
	lateStart
	departure // the peer has left or was dropped
)

// mostHandedOn is how far one incident travels: to a neighbour, to the rest, and back.
// A wait that goes round for longer is kept alive by the length of the paths.
const mostHandedOn = 4

// traced returns a peer's open stall as it stands now, with its origin.
func (e *Explainer) traced(player int) stall {
	s := e.players[player].peer.open
	s.to = e.now()
	s.waitedFor = e.lastToArrive(player)
	s.origin = e.originOf(player, &s)
	return s
}

// arrival returns when a sender's input for a peer's open stall came, or now if it has not.
func (e *Explainer) arrival(player, sender int) link.Time {
	p := &e.players[player].peer
	if p.heard[sender] < p.open.input {
		return e.now()
	}
	return p.awaitedAt[sender]
}

// lastToArrive returns the player whose input ends a peer's open stall. A tie is broken at random.
func (e *Explainer) lastToArrive(player int) (last int) {
	latest, tied := link.Time(-1), int32(0)
	for sender := range e.players {
		at := e.arrival(player, sender)
		if sender == player || at < latest {
			continue
		}
		if at > latest {
			latest, tied = at, 0
		}
		if e.tieBreak.Int(0, tied) == 0 {
			last = sender
		}
		tied++
	}
	return last
}

// leg is one link of an input's way to a peer.
type leg struct {
	tally.Place
	start, end link.Time
	usual      time.Duration
}

func (e *Explainer) leg(from, to int, start, end link.Time) leg {
	return leg{tally.Place{From: from, To: to}, start, end, e.Traffic.Usual(from, to)}
}

func (l leg) excess() time.Duration { return l.end.Sub(l.start) - l.usual }

// legs returns the way of the input that a stall waited for. A direct route has one leg, which is then both.
// usual includes the waits for input_rate and for a turn, which are no fault of a link.
func (e *Explainer) legs(player int, s *stall) (first, last leg, usual time.Duration) {
	sender, arrived := &e.players[s.waitedFor].peer, e.arrival(player, s.waitedFor)
	in := sender.input(s.input)
	sent := in.sentAt
	if sender.posted < s.input {
		sent = e.now()
	}
	held := sent.Sub(in.sampledAt)
	if e.Variant.Direct {
		only := e.leg(s.waitedFor, player, sent, arrived)
		return only, only, held + only.usual
	}
	relay, relayed := len(e.players), in.relayedAt
	if sender.atRelay < s.input {
		relayed = e.now()
	}
	var wait time.Duration
	if e.Variant.Merged {
		// An uplink costs the turns that the input missed, so count only the wait that it would have had in time.
		wait, relayed = e.waitForTurn(sent.Add(e.Traffic.Usual(s.waitedFor, relay))), in.mergedAt
		if sender.merged < s.input {
			relayed = e.now()
		}
	}
	first, last = e.leg(s.waitedFor, relay, sent, relayed.Add(-wait)), e.leg(relay, player, relayed, arrived)
	return first, last, held + wait + first.usual + last.usual
}

// originOf finds what made the awaited input late. Its lateness has three parts, and the largest is blamed:
// how far its sender was behind, how much longer than usual it travelled, and how much of the usual way is not covered.
func (e *Explainer) originOf(player int, s *stall) origin {
	sender := &e.players[s.waitedFor].peer
	if s.input > e.players[s.waitedFor].sampled { // it has not even set out
		if !e.Recorder.Present(s.waitedFor) {
			return origin{Place: tally.Place{From: s.waitedFor, To: s.waitedFor}, kind: departure, end: e.now()}
		}
		if sender.open.input != 0 && sender.open.input < s.input {
			return e.traced(s.waitedFor).origin.passed()
		}
		why := e.whyBehind(s.waitedFor, player, sender.setback, e.now().Sub(s.from))
		if why.kind == noOrigin {
			why = origin{Place: tally.Place{From: s.waitedFor, To: s.waitedFor}, kind: lateStart}
		}
		return why.passed()
	}
	in := sender.input(s.input)
	cover := time.Duration(s.tick-in.tick) * e.World.Span
	behind := in.sampledAt.Sub(s.from) + cover
	first, last, usual := e.legs(player, s)

	// An input waits for a frame at each end, so the peer with the longer frames lengthens the way.
	sluggish, extra := player, e.players[player].frameSpan-e.players[s.waitedFor].frameSpan
	if extra < 0 {
		sluggish, extra = s.waitedFor, -extra
	}
	uncovered := usual + extra - cover

	slower := first
	if last.excess() > first.excess() {
		slower = last
	}
	if behind > max(0, slower.excess(), uncovered) {
		why := e.whyBehind(s.waitedFor, player, in.setback, behind)
		// If the sender has long been behind without causing a stall, blame the slow packet that caused this one.
		old := why.kind == lateStart || why.kind != slowClock && in.sampledAt.Sub(in.setbackAt) > tally.SameMoment
		tipped := old && slower.excess() >= last.end.Sub(s.from)
		if why.kind != noOrigin && why.handedOn < mostHandedOn && !tipped {
			return why.passed()
		}
	}
	if slower.excess() > max(0, uncovered) {
		return origin{Place: slower.Place, kind: latePackets, start: slower.start, end: slower.end.Add(-slower.usual)}
	}
	if extra > 0 && extra > usual-cover {
		return origin{Place: tally.Place{From: sluggish, To: sluggish}, kind: slowFrames, end: e.now()}
	}
	longer := first
	if last.usual > first.usual || last.usual == first.usual && e.tieBreak.Int(0, 1) == 0 {
		longer = last
	}
	return origin{Place: longer.Place, kind: longPath, end: e.now()}
}

// ownerOf returns the player whose link or machine an origin is.
// A direct link is its sender's, unless its packets were late during an event on the receiver's links alone.
func (e *Explainer) ownerOf(why origin) int {
	if why.From == len(e.players) {
		return why.To
	}
	struck := func(player int) bool {
		return slices.ContainsFunc(e.Plan.Players[player].LinkEvents, func(e plan.Period) bool {
			return e.From <= why.end && why.start < e.To
		})
	}
	if e.Variant.Direct && why.kind == latePackets && struck(why.To) && !struck(why.From) {
		return why.To
	}
	return why.From
}

func (why origin) passed() origin {
	why.handedOn++
	return why
}

// whyBehind returns why one peer is behind another by a span, given why it last lost time.
// There is no origin if the span is only the phase of their frames.
func (e *Explainer) whyBehind(slow, fast int, setback origin, behind time.Duration) origin {
	machine := tally.Place{From: slow, To: slow}
	ppm := e.Plan.Players[fast].DriftPPM - e.Plan.Players[slow].DriftPPM
	drifted := e.now().Sub(setback.end) / 1_000_000 * time.Duration(ppm)
	switch {
	case drifted > behind/2:
		return origin{Place: machine, kind: slowClock, end: setback.end}
	case setback.kind == noOrigin && behind > max(e.World.Span, e.players[slow].frameSpan):
		return origin{Place: machine, kind: lateStart}
	}
	return setback
}

// peerYielded makes the peer that is furthest behind the reason for a tick given up to time sync.
func (e *Explainer) peerYielded(player int) {
	p, slowest := &e.players[player].peer, player
	for other := range e.players {
		if e.Recorder.Present(other) && e.players[other].peer.tick < e.players[slowest].peer.tick {
			slowest = other
		}
	}
	slow := &e.players[slowest].peer
	if slowest != player {
		p.setback, p.setbackAt = e.whyBehind(slowest, player, slow.setback, time.Duration(p.tick-slow.tick)*e.World.Span), e.now()
	}
}
