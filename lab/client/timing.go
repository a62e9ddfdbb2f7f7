package client

import (
	"slices"
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/lab/game"
)

// What a peer's packets say about time and loss, for pings, losses, inputDelay and timeSync.

// stamp fills in the timing of the packets that leave in this frame.
func (p *peer) stamp(m *wire.Peer, now node.Time) {
	start := p.start(now)
	m.Sequence++
	m.Tick, m.Ping = p.tick, wire.StampOf(now)
	m.FrameRate = int(time.Second / p.FrameSpan)
	m.SinceTick = wire.StepsOf(time.Duration(now)-start-p.gameTime(p.tick), p.World.Span)
	m.Advantage = wire.StepsOf(p.sync.advantage(start), p.World.Span)
}

// reportLosses tells each player who gets an echo whether their packets go missing.
func (p *peer) reportLosses(echoes []wire.Echo) {
	for i := range echoes {
		echoes[i].Lossy = p.losses[echoes[i].Player].lossy()
	}
}

func (p *peer) readTiming(m *wire.Peer, arrival node.Time) {
	p.pings.heard(m, arrival)
	p.losses[m.Player].heard(m.Sequence)
	if m.FrameRate > 0 {
		p.delay.heard(time.Second / time.Duration(m.FrameRate))
	}
	if echo := m.EchoFor(p.ID); echo != nil {
		p.lossyTo[m.Player] = echo.Lossy
	}
	if trip := &p.pings.trips[m.Player]; trip.Samples > 0 {
		fresh := time.Duration(arrival) - m.SinceTick.Span(p.World.Span)
		p.sync.heard(m.Player, report{
			start: fresh - trip.Mean/2 - p.gameTime(m.Tick), fresh: fresh,
			advantage: m.Advantage.Span(p.World.Span), noise: trip.Deviation,
		})
	}
}

func (p *peer) adjustDelay(now node.Time) {
	p.delay.follow(now, p.pings.slowestOneWay()+p.longestMerge(), slices.Contains(p.lossyTo, true))
}

// start returns this game's start, as timeSync defines it. Each dropped tick moves it a tick later.
func (p *peer) start(now node.Time) time.Duration {
	lost := node.BeatsBy(now, p.World.TickRate) - int64(p.tick) - int64(p.due)
	return time.Duration(node.TimeOf(lost, p.World.TickRate))
}

// gameTime returns how long after a game's start a tick falls due.
func (p *peer) gameTime(tick game.Tick) time.Duration {
	return time.Duration(node.TimeOf(int64(tick)-1, p.World.TickRate))
}
