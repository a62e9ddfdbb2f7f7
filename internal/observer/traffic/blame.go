package traffic

import (
	"fmt"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/lab/link"
)

// Nobody knows what a program's packets carry. So its spikes are blamed on the hitch or
// the packets that cost the most time, of those that were on the way at the right moment.

// longestBuffer is how long a program is taken to hold a message, at most, before it draws it.
const longestBuffer = 250 * time.Millisecond

// blame is the costliest cause found so far.
type blame struct {
	cost time.Duration
	why  tally.Cause
}

// WhyDelayed names what held up a program's player on the way from a press to a viewer's screen.
func (w *Watcher) WhyDelayed(viewer, player int, pressed, shown link.Time) tally.Cause {
	const ownTicks = "the press waited for the program's own ticks and frames"
	way := slices.Concat(w.legs(player, viewer))
	usual := w.usualOver(way)
	spare := shown.Sub(pressed) - usual
	var b blame
	if spare < 0 { // it was drawn before any packet could have told of it
		w.blameHitches(&b, viewer, pressed, shown)
		return b.or(0, ownTicks)
	}
	w.blameHitches(&b, player, pressed, pressed.Add(spare))
	w.blameHitches(&b, viewer, shown.Add(-spare), shown)
	w.blameWay(&b, way, pressed, pressed.Add(spare))
	if w.Variant.Model.Peer() && b.cost <= spare/3 {
		w.blamePeers(&b, viewer, pressed, shown)
	}
	if len(way) == 0 {
		return b.or(spare/3, ownTicks)
	}
	return b.or(spare/3, fmt.Sprintf("no one packet or hitch is to blame; the links usually take %s of it", tally.Millis(usual)))
}

// WhyFrozen names what stopped the other players on the screen of a program's viewer. If the authority
// had halted them, the picture was right, and the viewer's own link is not to blame.
func (w *Watcher) WhyFrozen(viewer int, from, to link.Time, halted bool) tally.Cause {
	var b blame
	w.blameHitches(&b, viewer, from, to)
	if b.cost > to.Sub(from)/2 {
		return b.why
	}
	if w.Variant.Model.Peer() {
		w.blamePeers(&b, viewer, from.Add(-longestBuffer), to)
	} else {
		w.blameServed(&b, viewer, from.Add(-longestBuffer), to, halted)
	}
	if halted {
		return b.or(to.Sub(from)/3, "the authority had no input of the other players' to run")
	}
	return b.or(to.Sub(from)/3, "no one packet or hitch is to blame; the program drew the others standing still")
}

// blameServed looks at what a server or host should have passed on to a viewer, to arrive in a stretch of time.
func (w *Watcher) blameServed(b *blame, viewer int, start, end link.Time, halted bool) {
	down := w.way(w.server(), viewer)
	start, end = start.Add(-w.usualOver(down)), end.Add(-w.usualOver(down))
	if !halted {
		w.blameWay(b, down, start, end)
	}
	for other := range w.players {
		if other != viewer {
			w.blameSender(b, other, w.server(), start, end)
		}
	}
}

// blamePeers is the same among peers. One that waits makes the rest wait, so every way between two of them counts.
func (w *Watcher) blamePeers(b *blame, viewer int, start, end link.Time) {
	for i := range w.players {
		receiver := (viewer + i) % len(w.players) // of causes that cost alike, the first is kept
		onward := w.usualOver(w.way(receiver, viewer))
		for sender := range w.players {
			if sender != receiver {
				w.blameSender(b, sender, receiver, start.Add(-onward), end.Add(-onward))
			}
		}
	}
}

// blameSender looks at a player's hitches, and at their packets that should have reached a machine in a stretch of time.
func (w *Watcher) blameSender(b *blame, player, machine int, start, end link.Time) {
	way := w.way(player, machine)
	start, end = start.Add(-w.usualOver(way)), end.Add(-w.usualOver(way))
	w.blameHitches(b, player, start, end)
	w.blameWay(b, way, start, end)
}

// blameWay looks at the packets that set out on a way in a stretch of time.
func (w *Watcher) blameWay(b *blame, way []hop, start, end link.Time) {
	for _, h := range way {
		w.blamePackets(b, h.from, h.to, start, end)
		start, end = start.Add(w.usual(h)), end.Add(w.usual(h))
	}
}

func (w *Watcher) usualOver(way []hop) (delay time.Duration) {
	for _, h := range way {
		delay += w.usual(h)
	}
	return delay
}

// or returns the cause if it cost more than least, and else other words.
func (b blame) or(least time.Duration, otherwise string) tally.Cause {
	if b.cost > least {
		return b.why
	}
	return tally.Because(otherwise)
}

func (w *Watcher) blameHitches(b *blame, player int, start, end link.Time) {
	for _, hitch := range w.Plan.Players[player].Hitches {
		if cost := min(end, hitch.To).Sub(max(start, hitch.From)); cost > b.cost {
			*b = blame{cost, tally.Because(w.DescribeHitch(player, hitch.From, hitch.To))}
		}
	}
}

func (w *Watcher) blamePackets(b *blame, from, to int, start, end link.Time) {
	c := Culprit{Cost: b.cost}
	gap := time.Duration(w.now()) / time.Duration(max(1, w.route(from, to).bursts))
	w.suspectHop(&c, hop{from, to}, start, end, gap)
	if c.Cost > b.cost {
		*b = blame{c.Cost, w.Describe(c)}
	}
}

// DescribeHitch says that a player's machine froze.
func (w *Watcher) DescribeHitch(player int, from, to link.Time) string {
	return fmt.Sprintf("%s's machine froze for %s from %s", w.Plan.Machine(player), tally.Millis(to.Sub(from)), w.Recorder.When(from))
}
