package explain

import (
	"math/bits"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// peer follows one peer's inputs and stalls, so that each stall can be traced to where it began.
type peer struct {
	// tick is the last that it ran.
	tick game.Tick
	// ran is a ring by tick. It is empty without blend_ticks.
	ran []ranTick
	// sent is a ring by input number.
	sent []sentInput
	// heard has each player's newest input to have arrived here, and atRelay this peer's newest at the relay.
	heard   []world.InputNumber
	atRelay world.InputNumber
	// merged is its newest that a turn server has sent on.
	merged world.InputNumber
	// posted is this peer's newest input to have left.
	posted world.InputNumber
	// awaitedAt has when each player's input for the open stall arrived. It is 0 if that was before the stall.
	awaitedAt []link.Time

	// open is the stall that is going on. Of those that are over, longest is the longest of the last second.
	open, latest, longest stall
	// setback is why the peer last fell behind, and setbackAt is when.
	setback   origin
	setbackAt link.Time
}

// sentInput records how things stood when a peer sampled one input.
type sentInput struct {
	sampledAt, sentAt, relayedAt, mergedAt link.Time
	// tick is the one that the peer was about to run, and setback why it had last lost time.
	tick      game.Tick
	setback   origin
	setbackAt link.Time
}

// ranTick is when a peer first ran a tick, and what it had lost by then.
type ranTick struct {
	at     link.Time
	waited waited
}

// stall is a wait for every player's input of one number. Its input is 0 if there is none.
type stall struct {
	from, to link.Time
	input    world.InputNumber
	// tick is the one that waits, and lost how many due ticks of the measured time that has cost.
	tick game.Tick
	lost int64

	// Once it is over, waitedFor is the player whose input came last, and origin where its lateness began.
	waitedFor int
	origin    origin
}

func (e *Explainer) newPeer() peer {
	memory := e.memory
	if e.Variant.Merged { // the stamps say what a turn carries, so none may be forgotten while it is on its way
		memory = max(memory, 1<<bits.Len(uint(e.Variant.PeerMemory(len(e.players)))))
	}
	p := peer{sent: make([]sentInput, memory), awaitedAt: make([]link.Time, len(e.players))}
	if e.Variant.BlendTicks {
		p.ran = make([]ranTick, e.memory)
	}
	for player := range e.players {
		p.heard = append(p.heard, world.InputNumber(e.Variant.FirstDelayOf(player)))
	}
	return p
}

func (p *peer) input(number world.InputNumber) *sentInput {
	return &p.sent[int(number)&(len(p.sent)-1)]
}

func (e *Explainer) peerSampled(player int, number world.InputNumber) {
	e.closeStallIfOver(player)
	p := &e.players[player].peer
	*p.input(number) = sentInput{sampledAt: e.now(), tick: p.tick + 1, setback: p.setback, setbackAt: p.setbackAt}
}

func (e *Explainer) peerTicked(player int) {
	e.closeStallIfOver(player)
	p := &e.players[player]
	p.peer.tick++
	if e.Variant.BlendTicks {
		p.peer.ran[int(p.peer.tick)%e.memory] = ranTick{e.now(), p.waits.waited}
	}
}

// peerHeard takes a message of inputs that has reached a peer or the relay.
func (e *Explainer) peerHeard(machine int, label *node.Label) {
	if machine == len(e.players) {
		sender := &e.players[label.Player].peer
		for sender.atRelay < label.Last {
			sender.atRelay++
			sender.input(sender.atRelay).relayedAt = e.now()
		}
		return
	}
	p := &e.players[machine].peer
	heard := &p.heard[label.Player]
	if *heard < p.open.input && p.open.input <= label.Last {
		p.awaitedAt[label.Player] = e.now()
	}
	*heard = max(*heard, label.Last)
}

// waitFor notes that a peer's next tick lacks an input.
func (e *Explainer) waitFor(player int, input world.InputNumber) {
	p := &e.players[player].peer
	if p.open.input != input {
		e.closeStall(player)
		p.open = stall{from: e.now(), input: input, tick: p.tick + 1}
		clear(p.awaitedAt)
	}
}

func (e *Explainer) closeStallIfOver(player int) {
	p := &e.players[player].peer
	if p.open.input == 0 {
		return
	}
	for other, heard := range p.heard {
		if other != player && heard < p.open.input {
			return
		}
	}
	e.closeStall(player)
}

// closeStall blames a peer's open stall, if it has one.
func (e *Explainer) closeStall(player int) {
	p := &e.players[player].peer
	if p.open.input == 0 {
		return
	}
	s := e.traced(player)
	if s.lost > 0 {
		e.Recorder.Stalls[s.origin.Place] += s.lost
		e.Recorder.StallsByPlayer[e.ownerOf(s.origin)] += s.lost
	}
	if e.now().Sub(p.longest.to) > tally.SameMoment || s.to-s.from >= p.longest.to-p.longest.from {
		p.longest = s
	}
	p.open, p.latest, p.setback, p.setbackAt = stall{}, s, s.origin, e.now()
}

// stallSince returns a peer's stall that is most worth blaming, of those that reach past an instant.
func (e *Explainer) stallSince(player int, t link.Time) (stall, bool) {
	p := &e.players[player].peer
	s := p.latest
	if p.longest.to >= t {
		s = p.longest
	}
	if p.open.input != 0 && (s.to < t || e.now()-p.open.from > s.to-s.from) {
		s = e.traced(player)
	}
	return s, s.input != 0 && s.to >= t
}
