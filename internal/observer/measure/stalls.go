package measure

import (
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// peer follows one peer's inputs and stalls, so that each stall can be traced to where it began.
type peer struct {
	// tick is the last that it ran.
	tick game.Tick
	// sent is a ring by input number.
	sent []sentInput
	// heard has each player's newest input to have arrived here, and atRelay this peer's newest at the relay.
	heard   []world.InputNumber
	atRelay world.InputNumber
	// awaitedAt has when each player's input for the open stall arrived. It is 0 if that was before the stall.
	awaitedAt []link.Time

	// open is the stall that is going on. Of those that are over, longest is the longest of the last second.
	open, latest, longest stall
	// setback is why the peer last lost time, and setbackAt when.
	setback   origin
	setbackAt link.Time
}

// sentInput is one input's start from its peer.
type sentInput struct {
	sampledAt, relayedAt link.Time
	// tick is the one that the peer was about to run, and setback why it had last lost time.
	tick      game.Tick
	setback   origin
	setbackAt link.Time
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

func newPeer(players, memory int) peer {
	return peer{sent: make([]sentInput, memory), heard: make([]world.InputNumber, players), awaitedAt: make([]link.Time, players)}
}

func (p *peer) input(number world.InputNumber) *sentInput {
	return &p.sent[int(number)&(len(p.sent)-1)]
}

func (o *Observer) peerSampled(player int, number world.InputNumber) {
	o.closeStallIfOver(player)
	p := &o.players[player].peer
	*p.input(number) = sentInput{sampledAt: o.Now, tick: p.tick + 1, setback: p.setback, setbackAt: p.setbackAt}
}

func (o *Observer) peerTicked(player int) {
	o.closeStallIfOver(player)
	o.players[player].peer.tick++
}

// peerHeard takes a message of inputs that has reached a peer or the relay.
func (o *Observer) peerHeard(machine int, label *node.Label) {
	if machine == len(o.players) {
		sender := &o.players[label.Player].peer
		for sender.atRelay < label.Last {
			sender.atRelay++
			sender.input(sender.atRelay).relayedAt = o.Now
		}
		return
	}
	p := &o.players[machine].peer
	heard := &p.heard[label.Player]
	if *heard < p.open.input && p.open.input <= label.Last {
		p.awaitedAt[label.Player] = o.Now
	}
	*heard = max(*heard, label.Last)
}

// waitFor notes that a peer's next tick lacks an input.
func (o *Observer) waitFor(player int, input world.InputNumber) {
	p := &o.players[player].peer
	if p.open.input != input {
		o.closeStall(player)
		p.open = stall{from: o.Now, input: input, tick: p.tick + 1}
		clear(p.awaitedAt)
	}
}

func (o *Observer) closeStallIfOver(player int) {
	p := &o.players[player].peer
	if p.open.input == 0 {
		return
	}
	for other, heard := range p.heard {
		if other != player && heard < p.open.input {
			return
		}
	}
	o.closeStall(player)
}

// closeStall blames a peer's open stall, if it has one.
func (o *Observer) closeStall(player int) {
	p := &o.players[player].peer
	if p.open.input == 0 {
		return
	}
	s := o.traced(player)
	if s.lost > 0 {
		o.tally.Stalls[s.origin.Place] += s.lost
		o.tally.StallsByPlayer[o.ownerOf(s.origin)] += s.lost
	}
	if o.Now.Sub(p.longest.to) > sameMoment || s.to-s.from >= p.longest.to-p.longest.from {
		p.longest = s
	}
	p.open, p.latest, p.setback, p.setbackAt = stall{}, s, s.origin, o.Now
}

// stallSince returns a peer's stall that is most worth blaming, of those that reach past an instant.
func (o *Observer) stallSince(player int, t link.Time) (stall, bool) {
	p := &o.players[player].peer
	s := p.latest
	if p.longest.to >= t {
		s = p.longest
	}
	if p.open.input != 0 && (s.to < t || o.Now-p.open.from > s.to-s.from) {
		s = o.traced(player)
	}
	return s, s.input != 0 && s.to >= t
}
