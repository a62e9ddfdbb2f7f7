package client

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
)

// roundTrip follows the time that a packet takes to one peer and back.
type roundTrip struct {
	node.Average
	// jitter is the change from one round trip to the next, which a change of route hardly moves.
	jitter node.Average
	// latest is the last round trip, and sustained the shorter of the last two.
	latest, sustained time.Duration
}

const roundTripMemory = 32 // samples

func (r *roundTrip) add(trip, tickSpan time.Duration) {
	if r.Samples > 0 {
		// When a route gets shorter, old and new packets interleave for a while. That is not jitter, so each sample is capped.
		r.jitter.Add(min((trip-r.latest).Abs(), 2*r.jitter.Mean+tickSpan), roundTripMemory)
	}
	r.Add(trip, roundTripMemory)
	r.latest, r.sustained = trip, min(trip, r.latest)
}

// slowOneWay returns a one-way time that few packets exceed.
func (r *roundTrip) slowOneWay() time.Duration {
	// The mean is slow to see a sudden rise, which the last two samples show at once.
	return max(r.Mean/2+r.jitter.Mean*3/2, r.sustained/2)
}

// pings measures the round trip to each peer. Every packet is a ping, and a later packet echoes it.
type pings struct {
	self       int
	tickSpan   time.Duration
	trips      []roundTrip
	newest     []ping
	perPacket  int // echoes in a packet that goes to all
	lastEchoed int
}

type ping struct {
	stamp    wire.Stamp
	arrival  node.Time
	unechoed bool
}

const echoEvery = 100 * time.Millisecond

func newPings(self, players int, tickSpan, sendSpan time.Duration) pings {
	others := players - 1
	return pings{
		self: self, tickSpan: tickSpan, trips: make([]roundTrip, players), newest: make([]ping, players),
		perPacket: min(others, 1+int(time.Duration(others)*sendSpan/echoEvery)),
	}
}

// heard takes a message's ping, and its echo of this peer's.
func (p *pings) heard(m *wire.Peer, arrival node.Time) {
	p.newest[m.Player] = ping{stamp: m.Ping, arrival: arrival, unechoed: true}
	if echo := m.EchoFor(p.self); echo != nil {
		p.trips[m.Player].add(wire.StampOf(arrival).Sub(echo.Stamp), p.tickSpan)
	}
}

func (p *pings) forget(player int) { p.trips[player], p.newest[player] = roundTrip{}, ping{} }

// echo appends the answer to a player's newest ping, if it has had none.
func (p *pings) echo(echoes []wire.Echo, player int, now node.Time) []wire.Echo {
	newest := &p.newest[player]
	if !newest.unechoed {
		return echoes
	}
	newest.unechoed = false
	return append(echoes, wire.Echo{Player: player, Stamp: newest.stamp.Add(now.Sub(newest.arrival))})
}

// echoInTurn appends enough answers for each player to get one every echoEvery.
func (p *pings) echoInTurn(echoes []wire.Echo, now node.Time) []wire.Echo {
	for range p.perPacket {
		p.lastEchoed = (p.lastEchoed + 1) % len(p.newest)
		if p.lastEchoed == p.self {
			p.lastEchoed = (p.self + 1) % len(p.newest)
		}
		echoes = p.echo(echoes, p.lastEchoed, now)
	}
	return echoes
}

// slowestOneWay returns the longest of the peers' slow one-way times.
func (p *pings) slowestOneWay() (slowest time.Duration) {
	for i := range p.trips {
		slowest = max(slowest, p.trips[i].slowOneWay())
	}
	return slowest
}
