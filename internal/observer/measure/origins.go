package measure

import (
	"slices"
	"time"

	"github.com/netlab/netlab/internal/plan"
	"github.com/netlab/netlab/lab/link"
)

// Place is where a stall began: the direction of a link, or a machine if From and To are the same.
type Place struct{ From, To int }

// origin is where and how a peer's loss of time began.
type origin struct {
	Place
	kind originKind
	// start and end span the packets or the hitch that are to blame.
	start, end link.Time
	// handedOn counts the peers in between, who only waited.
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
)

// mostHandedOn is how far one incident travels: to a neighbour, to the rest, and back.
// A wait that goes round for longer is kept alive by the length of the paths.
const mostHandedOn = 4

// traced returns a peer's open stall as it stands now, with its origin.
func (o *Observer) traced(player int) stall {
	s := o.players[player].peer.open
	s.to = o.Now
	s.waitedFor = o.lastToArrive(player)
	s.origin = o.originOf(player, &s)
	return s
}

// arrival returns when a sender's input for a peer's open stall came, or now if it has not.
func (o *Observer) arrival(player, sender int) link.Time {
	p := &o.players[player].peer
	if p.heard[sender] < p.open.input {
		return o.Now
	}
	return p.awaitedAt[sender]
}

// lastToArrive returns the player whose input ends a peer's open stall. Lots decide a tie.
func (o *Observer) lastToArrive(player int) (last int) {
	latest, tied := link.Time(-1), int32(0)
	for sender := range o.players {
		at := o.arrival(player, sender)
		if sender == player || at < latest {
			continue
		}
		if at > latest {
			latest, tied = at, 0
		}
		if o.lots.Int(0, tied) == 0 {
			last = sender
		}
		tied++
	}
	return last
}

// leg is one link of an input's way to a peer.
type leg struct {
	Place
	start, end link.Time
	usual      time.Duration
}

func (o *Observer) leg(from, to int, start, end link.Time) leg {
	return leg{Place{from, to}, start, end, o.route(from, to).troubles.usual}
}

func (l leg) excess() time.Duration { return l.end.Sub(l.start) - l.usual }

// legs returns the way of the input that a stall waited for. A direct route has one leg, which is then both.
func (o *Observer) legs(player int, s *stall) (first, last leg, usual time.Duration) {
	sender, arrived := &o.players[s.waitedFor].peer, o.arrival(player, s.waitedFor)
	in := sender.input(s.input)
	if o.Variant.Direct {
		only := o.leg(s.waitedFor, player, in.sampledAt, arrived)
		return only, only, only.usual
	}
	relay, relayed := len(o.players), in.relayedAt
	if sender.atRelay < s.input {
		relayed = o.Now
	}
	first, last = o.leg(s.waitedFor, relay, in.sampledAt, relayed), o.leg(relay, player, relayed, arrived)
	return first, last, first.usual + last.usual
}

// originOf finds what made the awaited input late. Its lateness has three parts, and the largest is blamed:
// how far its sender was behind, how much longer than usual it travelled, and how much of the usual way is not covered.
func (o *Observer) originOf(player int, s *stall) origin {
	sender := &o.players[s.waitedFor].peer
	if s.input > o.sampled[s.waitedFor] { // it has not even set out
		if sender.open.input != 0 && sender.open.input < s.input {
			return o.traced(s.waitedFor).origin.passed()
		}
		why := o.whyBehind(s.waitedFor, player, sender.setback, o.Now.Sub(s.from))
		if why.kind == noOrigin {
			why = origin{Place: Place{s.waitedFor, s.waitedFor}, kind: lateStart}
		}
		return why.passed()
	}
	in := sender.input(s.input)
	cover := time.Duration(s.tick-in.tick) * o.World.Span
	behind := in.sampledAt.Sub(s.from) + cover
	first, last, usual := o.legs(player, s)

	// An input waits for a frame at each end, so the peer with the longer frames lengthens the way.
	sluggish, extra := player, o.players[player].screen.frameSpan()-o.players[s.waitedFor].screen.frameSpan()
	if extra < 0 {
		sluggish, extra = s.waitedFor, -extra
	}
	uncovered := usual + extra - cover

	slower := first
	if last.excess() > first.excess() {
		slower = last
	}
	if behind > max(0, slower.excess(), uncovered) {
		why := o.whyBehind(s.waitedFor, player, in.setback, behind)
		// A lag that has long done no harm is not to blame when a slow packet tips it over.
		old := why.kind == lateStart || why.kind != slowClock && in.sampledAt.Sub(in.setbackAt) > sameMoment
		tipped := old && slower.excess() >= last.end.Sub(s.from)
		if why.kind != noOrigin && why.handedOn < mostHandedOn && !tipped {
			return why.passed()
		}
	}
	if slower.excess() > max(0, uncovered) {
		return origin{Place: slower.Place, kind: latePackets, start: slower.start, end: slower.end.Add(-slower.usual)}
	}
	if extra > 0 && extra > usual-cover {
		return origin{Place: Place{sluggish, sluggish}, kind: slowFrames, end: o.Now}
	}
	longer := first
	if last.usual > first.usual || last.usual == first.usual && o.lots.Int(0, 1) == 0 {
		longer = last
	}
	return origin{Place: longer.Place, kind: longPath, end: o.Now}
}

// ownerOf returns the player whose link or machine an origin is.
// A direct link is its sender's, unless its packets were late during an event on the receiver's links alone.
func (o *Observer) ownerOf(why origin) int {
	if why.From == len(o.players) {
		return why.To
	}
	struck := func(player int) bool {
		return slices.ContainsFunc(o.Plan.Players[player].LinkEvents, func(e plan.Period) bool {
			return e.From <= why.end && why.start < e.To
		})
	}
	if o.Variant.Direct && why.kind == latePackets && struck(why.To) && !struck(why.From) {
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
func (o *Observer) whyBehind(slow, fast int, setback origin, behind time.Duration) origin {
	machine := Place{slow, slow}
	ppm := o.Plan.Players[fast].DriftPPM - o.Plan.Players[slow].DriftPPM
	drifted := o.Now.Sub(setback.end) / 1_000_000 * time.Duration(ppm)
	switch {
	case drifted > behind/2:
		return origin{Place: machine, kind: slowClock, end: setback.end}
	case setback.kind == noOrigin && behind > max(o.World.Span, o.players[slow].screen.frameSpan()):
		return origin{Place: machine, kind: lateStart}
	}
	return setback
}

// peerYielded makes the peer that is furthest behind the reason for a tick given up to time sync.
func (o *Observer) peerYielded(player int) {
	p, slowest := &o.players[player].peer, player
	for other := range o.players {
		if o.players[other].peer.tick < o.players[slowest].peer.tick {
			slowest = other
		}
	}
	slow := &o.players[slowest].peer
	if slowest != player {
		p.setback, p.setbackAt = o.whyBehind(slowest, player, slow.setback, time.Duration(p.tick-slow.tick)*o.World.Span), o.Now
	}
}
