package measure

import (
	"fmt"
	"time"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/lab/link"
)

// troubles has the latest packets of one route that were dropped or late, to name as causes.
type troubles struct {
	usual    time.Duration // the delay as configured
	log      ring.Queue[trouble]
	dropping bool // whether the last packet was dropped
}

// trouble is one late packet, a run of packets dropped for one reason, or a message that its label says was held.
type trouble struct {
	first, last link.Time // when they were sent
	count       int
	drop        link.Drop
	// delay is how long it took, and usual how long its link was configured to take at the time.
	delay, usual time.Duration
	label        node.Label // of the first
}

const troublesKept = 512

func (t *troubles) note(now link.Time, fate link.Fate, label *node.Label, tick time.Duration) {
	dropped, running := fate.Drop != link.NotDropped, t.dropping
	t.dropping = dropped
	switch {
	case !dropped && fate.Arrival.Sub(now) <= t.usual+tick/2:
	case dropped && running && t.log.Back().drop == fate.Drop:
		t.log.Back().last = now
		t.log.Back().count++
	default:
		*t.push() = trouble{now, now, 1, fate.Drop, fate.Arrival.Sub(now), t.usual, *label}
	}
}

func (t *troubles) push() *trouble {
	if t.log.Len() == troublesKept {
		t.log.Pop()
	}
	return t.log.Push()
}

// Held takes a message that a transport has delivered over a route, to which it was posted at sent.
func (o *Observer) Held(routeID int, label *node.Label, sent link.Time) {
	t := &o.routes[routeID].troubles
	if wait := label.Held.Congested + label.Held.Blocked; wait > o.World.Span/2 {
		*t.push(), t.dropping = trouble{first: sent, last: sent, delay: t.usual + wait, usual: t.usual, label: *label}, false
	}
}

// culprit is the trouble that cost the most time among those looked at.
type culprit struct {
	route   *route
	trouble *trouble
	cost    time.Duration
}

// suspect looks at the packets that were sent between two machines in a stretch of time.
// gap is the usual time from one to the next, which is what losing one costs.
func (o *Observer) suspect(c *culprit, from, to int, start, end link.Time, gap time.Duration) {
	r := o.route(from, to)
	for i := range r.troubles.log.Len() {
		t := r.troubles.log.At(i)
		cost := t.last.Sub(max(t.first, start)) + gap
		if t.drop == link.NotDropped {
			cost = min(t.delay, o.Now.Sub(t.first)) - t.usual // one that is still on its way has cost only so much yet
		}
		if t.last >= start && t.first <= end && cost > c.cost {
			*c = culprit{r, t, cost}
		}
	}
}

func (o *Observer) route(from, to int) *route { return &o.routes[o.routeIDs[Place{from, to}]] }

// accuse says what happened to the culprit's packets.
func (o *Observer) accuse(c culprit) string {
	t := c.trouble
	what := fmt.Sprintf("%s's input %d", o.Plan.Machine(int(t.label.Player)), t.label.Last)
	if t.label.Snapshot != 0 {
		what = fmt.Sprintf("snapshot %d", t.label.Snapshot)
	} else if t.label.Last == 0 {
		what = "QUIC frames"
	}
	way := fmt.Sprintf("from %s to %s", o.Plan.Machine(c.route.from), o.Plan.Machine(c.route.to))
	fate := "lost"
	if t.drop == link.Overflowed {
		fate = "dropped by a full queue"
	}
	switch held := t.label.Held; {
	case held != nil && held.Congested > held.Blocked:
		return fmt.Sprintf("%s, posted %s at %s, waited %s for congestion control", what, way, o.clockTime(t.first), millis(held.Congested))
	case held != nil:
		return fmt.Sprintf("%s, posted %s at %s, waited %s on the stream behind a lost packet", what, way, o.clockTime(t.first), millis(held.Blocked))
	case t.drop == link.NotDropped:
		return fmt.Sprintf("a packet %s with %s, sent at %s, took %s and not %s", way, what, o.clockTime(t.first), millis(t.delay), millis(t.usual))
	case t.count == 1:
		return fmt.Sprintf("a packet %s with %s, sent at %s, was %s", way, what, o.clockTime(t.first), fate)
	}
	return fmt.Sprintf("%d packets in a row %s were %s, from %s (%s) to %s", t.count, way, fate, o.clockTime(t.first), what, o.clockTime(t.last))
}

func (o *Observer) clockTime(t link.Time) string {
	return fmt.Sprintf("%.3f s", t.Sub(o.from).Seconds())
}

func millis(d time.Duration) string {
	return fmt.Sprintf("%d ms", d.Round(time.Millisecond).Milliseconds())
}
