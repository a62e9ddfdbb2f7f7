package explain

import (
	"time"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// journey has the time stamps of a press on its way to the screens.
type journey struct {
	// sentAt is when the first packet with it left.
	sampledAt, sentAt, appliedAt link.Time
	// held is how much of the time until then was not a hitch.
	held time.Duration
	// stalledFirst is how much of the wait to be sampled was a stall.
	stalledFirst time.Duration
	waited       waited // by its player's machine, when it was sampled
	// trips has the first message to bring it to each peer and then their server, or to the server alone.
	trips []trip
	// snapshot is the first that includes it.
	snapshot int32
	// answerTick ran its own player's answer to it. It is 0 until then.
	answerTick game.Tick
}

// journeys has a journey for each of a player's presses that the judge still follows.
type journeys struct {
	presses *judge.Presses
	queue   ring.Queue[journey]
	// first is the number of the oldest. The presses below sampled, sent and applied have those stamps.
	first, sampled, sent, applied int
	// arrived has, for each machine in trips, the first press that has yet to reach it.
	arrived []int
}

func (j *journeys) at(number int) *journey { return j.queue.At(number - j.first) }

// Pressed starts the journey of a player's newest press.
func (e *Explainer) Pressed(player int) {
	j := &e.players[player].journeys
	fresh := j.queue.Push()
	if fresh.trips == nil {
		fresh.trips = make([]trip, len(j.arrived))
	}
	clear(fresh.trips)
	*fresh = journey{trips: fresh.trips}
	for ; j.first < j.presses.Retired; j.first++ {
		j.queue.Pop()
	}
}

// stampSampled stamps every press that no input has taken yet. One that stays latched is stamped
// again at the next tick, so that its stages include each stall that it waited through.
func (j *journeys) stampSampled(now link.Time, w *waits, period time.Duration) {
	for number := max(j.sampled, j.presses.Retired); number < j.presses.Count(); number++ {
		j.at(number).setOut(now, j.presses.At(number).At, w, period)
	}
	j.sampled = j.presses.Sampled
}

func (j *journeys) stampApplied(now link.Time, snapshot int32) {
	for j.applied = max(j.applied, j.presses.Retired); j.applied < j.presses.Applied; j.applied++ {
		j.at(j.applied).appliedAt, j.at(j.applied).snapshot = now, snapshot
	}
}

type trip struct {
	// relayed is when its last link took it.
	posted, relayed, arrived link.Time
	waited                   waited // by the receiver, on arrival
	held                     *node.Held
	// shownAt is when a peer's screen first showed the press, or 0.
	shownAt link.Time
}

// waited is the time that a machine has lost since the match began.
type waited struct{ stalled, hitched time.Duration }

// waits follows the time that one machine loses.
type waits struct {
	waited
	// stalling is whether a tick has stalled since the last input was sampled; the first did at stalledAt.
	stalling  bool
	stalledAt link.Time
	// hitchedFrom and hitchedTo are the start and end of the latest hitch.
	hitchedFrom, hitchedTo link.Time
}

func (w *waits) stall(now link.Time, tick time.Duration) {
	w.stalled += tick
	if !w.stalling {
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
	j.sampledAt, j.waited = now, w.waited
	if w.stalling {
		// Only whole periods count as stall: the press would have waited for the next tick anyway.
		lost := now.Sub(max(pressed, w.stalledAt))
		j.stalledFirst += min(lost, (lost + period/100).Truncate(period))
	}
}

// inputsPosted stamps the presses and inputs that a message is the first to carry.
func (e *Explainer) inputsPosted(label *node.Label) {
	p := &e.players[label.Player]
	j := &p.journeys
	for j.sent = max(j.sent, j.presses.Retired); j.sent < j.presses.Sampled && j.presses.At(j.sent).Input <= judge.Input(label.Last); j.sent++ {
		press := j.at(j.sent)
		press.sentAt = e.now()
		press.held = max(0, e.now().Sub(press.sampledAt)-(p.waits.hitched-press.waited.hitched))
	}
	for e.peers && p.peer.posted < label.Last {
		p.peer.posted++
		p.peer.input(p.peer.posted).sentAt = e.now()
	}
}

// inputsArrived stamps the presses that a message is the first to bring to a machine.
func (e *Explainer) inputsArrived(to int, label *node.Label, sent link.Time) {
	t, receiver := trip{posted: label.Posted, relayed: sent, arrived: e.now(), held: label.Held}, 0
	if e.peers {
		receiver = to
	}
	if to < len(e.players) {
		t.waited = e.players[to].waits.waited
	}
	j := &e.players[label.Player].journeys
	next := max(j.arrived[receiver], j.presses.Retired)
	for ; next < j.presses.Sampled && j.presses.At(next).Input <= judge.Input(label.Last); next++ {
		j.at(next).trips[receiver] = t
	}
	j.arrived[receiver] = next
}
