package traffic

import (
	"fmt"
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
	server := len(w.players)
	up, down := w.Usual(player, server), w.Usual(server, viewer)
	spare := shown.Sub(pressed) - up - down
	var b blame
	if spare < 0 { // it was drawn before any packet could have told of it
		w.blameHitches(&b, viewer, pressed, shown)
		return b.or(0, "the press waited for the program's own ticks and frames")
	}
	w.blameHitches(&b, player, pressed, pressed.Add(spare))
	w.blameHitches(&b, viewer, shown.Add(-spare), shown)
	w.blamePackets(&b, player, server, pressed, pressed.Add(spare))
	w.blamePackets(&b, server, viewer, pressed.Add(up), shown.Add(-down))
	return b.or(spare/3, fmt.Sprintf("no one packet or hitch is to blame; the links usually take %s of it", tally.Millis(up+down)))
}

// WhyFrozen names what stopped the other players on the screen of a program's viewer. If the authority
// had halted them, the picture was right, and the viewer's own link is not to blame.
func (w *Watcher) WhyFrozen(viewer int, from, to link.Time, halted bool) tally.Cause {
	var b blame
	w.blameHitches(&b, viewer, from, to)
	if b.cost > to.Sub(from)/2 {
		return b.why
	}
	server := len(w.players)
	down := w.Usual(server, viewer)
	start, end := from.Add(-down-longestBuffer), to.Add(-down)
	if !halted {
		w.blamePackets(&b, server, viewer, start, end)
	}
	for other := range server {
		if other != viewer {
			up := w.Usual(other, server)
			w.blameHitches(&b, other, start.Add(-up), end.Add(-up))
			w.blamePackets(&b, other, server, start.Add(-up), end.Add(-up))
		}
	}
	if halted {
		return b.or(to.Sub(from)/3, "the authority had no input of the other players' to run")
	}
	return b.or(to.Sub(from)/3, "no one packet or hitch is to blame; the program drew the others standing still")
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
	w.Suspect(&c, from, to, start, end, gap)
	if c.Cost > b.cost {
		*b = blame{c.Cost, w.Describe(c)}
	}
}

// DescribeHitch says that a player's machine froze.
func (w *Watcher) DescribeHitch(player int, from, to link.Time) string {
	return fmt.Sprintf("%s's machine froze for %s from %s", w.Plan.Machine(player), tally.Millis(to.Sub(from)), w.Recorder.When(from))
}
