package traffic

import (
	"fmt"
	"time"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/lab/link"
)

// faultLog has the latest packets of one route that were dropped or late, to name as causes.
type faultLog struct {
	usual    time.Duration // the delay as configured
	log      ring.Queue[fault]
	kept     int
	dropping bool // whether the last packet was dropped
}

// fault is one late packet, a run of packets dropped for one reason, or a message that its label says was held.
type fault struct {
	first, last link.Time // when they were sent
	count       int
	drop        link.Drop
	// delay is how long it took, and usual how long its link was configured to take at the time.
	delay, usual time.Duration
	label        node.Label // of the first
	// uploaded is whether the server's upload dropped it, or caused most of its lateness.
	uploaded bool
}

const faultsKept = 512

func (t *faultLog) note(now link.Time, fate link.Fate, late bool, label *node.Label) {
	dropped, running := fate.Drop != link.NotDropped, t.dropping
	t.dropping = dropped
	switch {
	case !dropped && !late:
	case dropped && running && t.log.Back().drop == fate.Drop:
		t.log.Back().last = now
		t.log.Back().count++
	default:
		*t.push() = fault{now, now, 1, fate.Drop, fate.Arrival.Sub(now), t.usual, *label, false}
	}
}

func (t *faultLog) push() *fault {
	if t.log.Len() == t.kept {
		t.log.Pop()
	}
	return t.log.Push()
}

// Uploaded takes what the server's upload did with the packet that was last Sent on a route.
func (w *Watcher) Uploaded(routeID int, fate link.Fate) {
	log := &w.routes[routeID].faults.log
	if log.Len() == 0 || log.Back().last != w.now() {
		return
	}
	t := log.Back()
	waited := t.drop == link.NotDropped && fate.Arrival.Sub(w.now()) > (t.delay-t.usual)/2
	t.uploaded = t.uploaded || fate.Drop != link.NotDropped || waited
}

// Held takes a message that a transport has delivered over a route, to which it was posted at sent.
func (w *Watcher) Held(routeID int, label *node.Label, sent link.Time) {
	t := &w.routes[routeID].faults
	if wait := label.Held.Congested + label.Held.Blocked; wait > w.tick/2 {
		*t.push(), t.dropping = fault{first: sent, last: sent, delay: t.usual + wait, usual: t.usual, label: *label}, false
	}
}

// Culprit is the lost or late packet that cost the most time, of those that Suspect looked at. Its Cost is 0 if there is none.
type Culprit struct {
	route *route
	fault *fault
	Cost  time.Duration
}

// Suspect looks at the packets that were sent between two machines in a stretch of time.
// gap is the usual time from one to the next, which is what losing one costs.
func (w *Watcher) Suspect(c *Culprit, from, to int, start, end link.Time, gap time.Duration) {
	way, hops := w.between(from, to)
	for _, h := range way[:hops] {
		w.suspectHop(c, h, start, end, gap)
		start, end = start.Add(w.usual(h)), end.Add(w.usual(h))
	}
}

func (w *Watcher) suspectHop(c *Culprit, h hop, start, end link.Time, gap time.Duration) {
	r := w.route(h.from, h.to)
	for i := range r.faults.log.Len() {
		t := r.faults.log.At(i)
		cost := t.last.Sub(max(t.first, start)) + gap
		if t.drop == link.NotDropped {
			cost = min(t.delay, w.now().Sub(t.first)) - t.usual // one that is still on its way has cost only so much yet
		}
		if t.last >= start && t.first <= end && cost > c.Cost {
			*c = Culprit{r, t, cost}
		}
	}
}

func (w *Watcher) route(from, to int) *route {
	return &w.routes[w.routeIDs[from][to]]
}

// Usual returns the configured delay from one machine to another.
func (w *Watcher) Usual(from, to int) time.Duration {
	way, hops := w.between(from, to)
	return w.usualOver(way[:hops])
}

func (w *Watcher) usual(h hop) time.Duration { return w.route(h.from, h.to).faults.usual }

// Describe says which the culprit's packets are, and what happened to them.
func (w *Watcher) Describe(c Culprit) tally.Cause {
	t := c.fault
	packets := &tally.Blamed{
		Place: tally.Place{From: c.route.from, To: c.route.to},
		First: t.first.Sub(w.Recorder.From), Last: t.last.Sub(w.Recorder.From), Flight: t.delay, Lost: t.drop != link.NotDropped,
	}
	if packets.Lost {
		packets.Flight = t.usual
	}
	return tally.Cause{Text: w.fateOf(c), Packets: packets}
}

func (w *Watcher) fateOf(c Culprit) string {
	t := c.fault
	what := fmt.Sprintf("%s's input %d", w.Plan.Machine(int(t.label.Player)), t.label.Last)
	if t.label.Snapshot != 0 {
		what = fmt.Sprintf("snapshot %d", t.label.Snapshot)
	} else if t.label.Turn != 0 {
		what = fmt.Sprintf("turn %d", t.label.Turn)
	} else if t.label.Control {
		what = "a message that opens or ends the connection"
	} else if t.label.Last == 0 {
		what = "QUIC frames"
	}
	way := fmt.Sprintf("from %s to %s", w.Plan.LinkEnd(w.Variant, c.route.from), w.Plan.LinkEnd(w.Variant, c.route.to))
	fate := "lost"
	if t.drop == link.Overflowed {
		fate = "dropped by a full queue"
	}
	queued := ""
	if t.uploaded {
		fate, queued = "dropped by the server's full upload", ", as it queued in the server's upload"
	}
	with, first := " with "+what, " ("+what+")"
	if t.label.Form != 0 { // only the program knows what it carried
		with, first = "", ""
	}
	switch held := t.label.Held; {
	case held != nil && held.Congested > held.Blocked:
		return fmt.Sprintf("%s, posted %s at %s, waited %s for congestion control", what, way, w.Recorder.When(t.first), tally.Millis(held.Congested))
	case held != nil:
		return fmt.Sprintf("%s, posted %s at %s, waited %s on the stream behind a lost packet", what, way, w.Recorder.When(t.first), tally.Millis(held.Blocked))
	case t.drop == link.NotDropped:
		return fmt.Sprintf("a packet %s%s, sent at %s, took %s and not %s%s", way, with, w.Recorder.When(t.first), tally.Millis(t.delay), tally.Millis(t.usual), queued)
	case t.count == 1:
		return fmt.Sprintf("a packet %s%s, sent at %s, was %s", way, with, w.Recorder.When(t.first), fate)
	}
	return fmt.Sprintf("%d packets in a row %s were %s, from %s%s to %s", t.count, way, fate, w.Recorder.When(t.first), first, w.Recorder.When(t.last))
}
