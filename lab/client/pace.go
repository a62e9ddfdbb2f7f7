package client

import (
	"time"

	"github.com/netlab/netlab/internal/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/internal/node"
	"github.com/netlab/netlab/lab/internal/wire"
)

// pace measures the round trip to each peer. From that it chooses the input
// delay, and gives up ticks when this peer runs ahead of another.
type pace struct {
	self                int
	tickSpan, frameSpan time.Duration
	sendSpan            time.Duration // from one packet to the next
	remotes             []remote
	nextEcho            int
	lastTick            node.Time // the last frame in which a tick was due

	auto                bool
	delay, longestDelay int
	neededAt            node.Time // when the delay was last found to be no more than is needed

	sync, direct bool
	sinceYield   int
}

type remote struct {
	// jitter is the change from one round trip to the next, which a change of route hardly moves.
	roundTrip, jitter node.Average
	// latest is the last round trip, and sustained the shorter of the last two.
	latest, sustained time.Duration
	// advantage is how far this peer's game is ahead of theirs.
	advantage node.Average
	ping      wire.Stamp
	pingAt    node.Time
	unechoed  bool
}

const (
	firstAutoDelay   = 2 // ticks, until a round trip is measured
	longestAutoDelay = 2 * time.Second
	// A steady delay feels better than a changing one, so it rises at once and falls slowly.
	delayPatience   = time.Second
	roundTripMemory = 32 // samples
	advantageMemory = time.Second / 2
	ticksPerYield   = 5 // spread out, so that the game slows and does not freeze
	echoEvery       = 100 * time.Millisecond
)

func newPace(m node.Machine, v plan.Variant) pace {
	p := pace{
		self: m.ID, tickSpan: m.World.Span, frameSpan: m.FrameSpan, sendSpan: max(m.World.Span, m.FrameSpan),
		remotes: make([]remote, m.World.Players), delay: v.InputDelayTicks, longestDelay: v.InputDelayTicks, sync: v.TimeSync, direct: v.Direct,
	}
	if v.InputDelayTicks == plan.Auto {
		p.auto, p.delay, p.longestDelay = true, firstAutoDelay, firstAutoDelay+int(longestAutoDelay/p.tickSpan)
	}
	return p
}

// heard takes the timing of a message that came when this peer had run tick.
func (p *pace) heard(m *wire.Peer, arrival node.Time, tick game.Tick) {
	r := &p.remotes[m.Player]
	r.ping, r.pingAt, r.unechoed = m.Ping, arrival, true
	for _, echo := range m.Echoes {
		if echo.Player == p.self {
			r.measured(wire.StampOf(arrival).Sub(echo.Stamp), p.tickSpan)
		}
	}
	if r.roundTrip.Samples > 0 {
		ahead := time.Duration(tick-m.Tick)*p.tickSpan + min(arrival.Sub(p.lastTick), p.sendSpan)
		r.advantage.Add(ahead-r.roundTrip.Mean/2, max(4, int(advantageMemory/p.sendSpan)))
	}
}

func (r *remote) measured(trip, tick time.Duration) {
	if r.roundTrip.Samples > 0 {
		// When a route gets shorter, old and new packets interleave for a while. That is not jitter, so it may only creep in.
		r.jitter.Add(min((trip-r.latest).Abs(), 2*r.jitter.Mean+tick), roundTripMemory)
	}
	r.roundTrip.Add(trip, roundTripMemory)
	r.latest, r.sustained = trip, min(trip, r.latest)
}

// echo appends the answer to a player's newest ping, if it has had none.
func (p *pace) echo(echoes []wire.Echo, player int, now node.Time) []wire.Echo {
	r := &p.remotes[player]
	if !r.unechoed {
		return echoes
	}
	r.unechoed = false
	return append(echoes, wire.Echo{Player: player, Stamp: r.ping.Add(now.Sub(r.pingAt))})
}

// echoesInTurn appends enough answers for each player to get one every echoEvery.
func (p *pace) echoesInTurn(echoes []wire.Echo, now node.Time) []wire.Echo {
	players := len(p.remotes)
	for range min(players, 1+int(time.Duration(players)*p.sendSpan/echoEvery)) {
		p.nextEcho = (p.nextEcho + 1) % players
		echoes = p.echo(echoes, p.nextEcho, now)
	}
	return echoes
}

// ticked is called after each frame in which a tick was due.
func (p *pace) ticked(now node.Time) {
	p.lastTick = now
	if !p.auto {
		return
	}
	if needed := p.neededDelay(); needed >= p.delay {
		p.delay, p.neededAt = needed, now
	} else if now.Sub(p.neededAt) >= delayPatience {
		p.delay, p.neededAt = (p.delay+needed)/2, now
	}
}

// neededDelay is the worst one-way path and its jitter in ticks, plus the wait for the frame that reads the input.
func (p *pace) neededDelay() int {
	var worst time.Duration
	for i := range p.remotes {
		// The mean is slow to see a sudden rise, which the last two samples show at once.
		r := &p.remotes[i]
		worst = max(worst, r.roundTrip.Mean/2+r.jitter.Mean*3/2, r.sustained/2)
	}
	ticks := func(d time.Duration) int {
		const rounding = 100 * time.Microsecond // stamps are coarse, and a path of whole ticks needs no extra one
		return int((d - rounding + p.tickSpan) / p.tickSpan)
	}
	return min(p.longestDelay, ticks(worst)+max(1, ticks(p.frameSpan)))
}

// shouldYield reports whether to give up a due tick. A peer that is ahead waits
// or guesses more than its share, since the others' inputs always reach it late.
func (p *pace) shouldYield() bool {
	if p.sinceYield++; !p.sync || p.sinceYield < ticksPerYield {
		return false
	}
	var ahead bool
	var total time.Duration
	for i := range p.remotes {
		r := &p.remotes[i]
		ahead = ahead || r.advantage.Mean > p.tickSpan+r.roundTrip.Deviation
		total += r.advantage.Mean
	}
	// Lopsided direct links can put every peer ahead of some other, and all would yield for ever.
	if p.direct && total <= time.Duration(len(p.remotes)-1)*p.tickSpan/2 {
		return false
	}
	if ahead {
		p.sinceYield = 0
		for i := range p.remotes {
			p.remotes[i].advantage.Mean -= p.tickSpan
		}
	}
	return ahead
}
