package client

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// drops is what a peer needs to play on without another, or to go itself. silences says when, and roster at which tick.
type drops struct {
	roster
	silences silences
	// received has the last input that came from each dropped player themselves.
	// last has each agreed player's last input of all. Their later ones are empty.
	received, last []world.InputNumber
	empty          game.Input
	// asked is whether another peer still waits for this one's notice.
	asked bool
	// out is whether this peer's own match is over.
	out bool

	incoming, outgoing wire.Notice // scratch
}

// goodbyeCopies is for lossy links, since nobody stays to send a goodbye again.
const goodbyeCopies = 3

func newDrops(m node.Machine, timeout time.Duration) drops {
	players := m.World.Players
	return drops{
		roster: newRoster(m.ID, players), silences: newSilences(players, timeout),
		received: make([]world.InputNumber, players), last: make([]world.InputNumber, players), empty: m.World.NewInput(),
		incoming: wire.Notice{Runs: make([]wire.Run, players)}, outgoing: wire.Notice{Runs: make([]wire.Run, players)},
	}
}

// checkDrops is called on each frame, after the messages.
func (p *peer) checkDrops(now node.Time) {
	d := &p.drops
	if p.settings.Timeout > 0 && !d.out && !d.alone() {
		if d.silences.lostAll(now) {
			p.giveUp()
		}
		for player := range p.World.Players {
			if !d.out && d.remains(player) && d.silences.lost(player, now) {
				p.drop(player, false)
			}
		}
	}
	if d.out {
		return
	}
	for agreed, player := d.agree(p.exchange.heard), 0; agreed>>player != 0; player++ {
		if agreed.Has(player) {
			d.last[player] = p.exchange.heard[player]
			p.Events.Connection(player, node.Dropped)
		}
	}
	p.emptyUpTo(p.tick)
}

// drop stops listening to a player, and keeping pace with them.
func (p *peer) drop(player int, byChoice bool) {
	p.drops.dropped |= wire.Seat(player)
	p.exchange.acked[player] = never
	p.drops.received[player] = p.exchange.heard[player]
	p.pings.forget(player)
	p.sync.forget(player)
	p.checksums.forget(player)
	p.lossyTo[player] = false
	// The last of the others may be playing on in the belief that this peer is the one that was lost.
	if p.drops.alone() && !byChoice {
		p.giveUp()
	}
}

// Join is never called, since peers are all there from the start.
func (p *peer) Join() { panic("a peer cannot join late") }

func (p *peer) Leave() { p.sayGoodbye(true) }

// giveUp ends this peer's match for want of a connection.
func (p *peer) giveUp() {
	p.sayGoodbye(false)
	p.Events.Connection(p.ID, node.Dropped)
}

// sayGoodbye spares the others their timeout. It is enough that one of them hears it.
func (p *peer) sayGoodbye(byChoice bool) {
	d, m := &p.drops, &p.drops.outgoing
	if d.out {
		return
	}
	d.out = true
	m.Dropped, m.Agreed, m.Leaving = wire.Seat(p.ID), true, byChoice
	m.Runs[p.ID] = wire.Run{First: 1}
	for range goodbyeCopies {
		p.broadcast(m)
	}
}

// emptyUpTo gives each agreed player empty inputs up to a tick. Their avatar stays in the game, with nothing pressed.
func (p *peer) emptyUpTo(tick game.Tick) {
	d, heard := &p.drops, p.exchange.heard
	for player := 0; d.agreed>>player != 0; player++ {
		for d.agreed.Has(player) && heard[player] < world.InputNumber(tick) {
			p.take(player, heard[player]+1, d.empty)
		}
	}
}

// passedOn takes a dropped player's inputs from another peer's notice.
type passedOn struct{ *peer }

func (p passedOn) TakeInput(player int, number world.InputNumber, in game.Input, _ world.Moment) {
	// The notice's sender is decoded before its inputs.
	if d := &p.drops; d.remains(d.incoming.Player) && player != p.ID && !d.agreed.Has(player) {
		p.take(player, number, in)
	}
}

func (p *peer) readNotice(message *node.Message) {
	d, m := &p.drops, &p.drops.incoming
	if err := p.exchange.codec.DecodeNotice(message.Bytes, m, p.exchange.heard, passedOn{p}); err != nil {
		panic(err)
	}
	if !d.remains(m.Player) {
		return
	}
	if m.Dropped.Has(p.ID) {
		p.giveUp()
		return
	}
	d.silences.heard(m.Player, message.Arrival)
	d.heard(m)
	d.asked = d.asked || !m.Agreed
	for player := range m.Runs {
		if m.Dropped.Has(player) && d.remains(player) && !d.out {
			p.drop(player, m.Leaving)
		}
	}
}

// sendNotice goes with each packet until this peer has agreed, and after that only as an answer.
func (p *peer) sendNotice() {
	d, m := &p.drops, &p.drops.outgoing
	if d.pending() == 0 && !d.asked {
		return
	}
	d.asked = false
	m.Dropped, m.Agreed, m.Leaving = d.dropped, d.pending() == 0, false
	for player := range m.Runs {
		if d.agreed.Has(player) {
			m.Runs[player] = d.lacked(player, d.last[player])
		} else if d.dropped.Has(player) {
			m.Runs[player] = d.lacked(player, p.exchange.heard[player])
		}
	}
	p.broadcast(m)
}

// broadcast sends a notice to all, and so tells a pending player who can still hear that they are out.
func (p *peer) broadcast(m *wire.Notice) {
	m.Player = p.ID
	message, label := p.exchange.codec.EncodeNotice(m, p.exchange.inputs), node.Label{Player: int32(p.ID)}
	if !p.settings.Direct {
		p.Host.Send(p.World.Players, message, label)
		return
	}
	for player := range p.World.Players {
		if player != p.ID && !p.drops.agreed.Has(player) {
			p.Host.Send(player, message, label)
		}
	}
}
