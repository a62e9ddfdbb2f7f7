package client

import (
	"slices"
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// simulation is where the peer models differ: what to do about inputs that are not here yet.
type simulation interface {
	// window returns how many ticks may run beyond the last for which every input is here.
	window() int
	// onInput is called with another player's next input, before it is stored.
	onInput(player int, number world.InputNumber, in game.Input)
	// settle is called on each frame, after the messages and before the ticks.
	settle()
	// run runs the tick after the current one.
	run(tick game.Tick)
	// current returns the state after the last tick that ran.
	current() *game.State
	// previous returns the state before that tick. Only blend_ticks asks for it.
	previous() *game.State
}

// peer simulates the whole game itself, from every player's inputs.
type peer struct {
	node.Machine
	settings   plan.Variant
	ticker     node.Ticker
	pacer      pacer
	simulation simulation
	tick       game.Tick     // the last that ran
	tickDue    time.Duration // when that one fell due
	// due counts the ticks whose time has come and that have not yet run or been dropped.
	// waiting is whether the first of them already lacked an input in an earlier frame.
	due     int
	waiting bool

	pings   pings
	losses  []losses // of each player's packets on their way here
	lossyTo []bool   // whether each player misses this peer's packets
	delay   inputDelay
	sync    timeSync

	exchange exchange
	drops    drops
	// fill lists a tick's inputs in the order in which they run, which must be the same on every peer.
	fill      func(*world.Tick, game.Tick)
	checksums checksums
	blending  blending
	picture   node.Picture
}

func newPeer(config Config, newSimulation func(*peer) simulation) *peer {
	p := &peer{Machine: config.Machine, settings: config.Variant, ticker: node.NewTicker(config.Machine)}
	p.simulation, p.fill = newSimulation(p), p.fillByPlayer
	players, tickSpan := p.World.Players, p.World.Span
	p.pacer = newPacer(&p.settings)
	sendSpan := max(tickSpan, p.FrameSpan) + p.pacer.addedGap(p.FrameSpan)
	p.pings = newPings(p.ID, players, tickSpan, sendSpan)
	p.losses, p.lossyTo = slices.Repeat([]losses{newLosses(sendSpan)}, players), make([]bool, players)
	p.delay = newInputDelay(p.settings.InputDelayOf(p.ID), tickSpan, p.FrameSpan)
	p.delay.pacer, p.delay.window = p.pacer, p.simulation.window()
	p.sync = timeSync{tickSpan: tickSpan, frameSpan: p.FrameSpan, pacer: p.pacer, guesses: p.simulation.window() > 0, remotes: make([]remoteGame, players)}
	p.sync.merge = p.longestMerge()
	memory := p.settings.PeerMemory(players)
	p.exchange, p.checksums = newExchange(p.World, &p.settings, p.ID, memory), newChecksums(p.Machine, memory)
	p.drops = newDrops(p.Machine, p.settings.Timeout)
	p.picture.KnownInputs = make([]world.InputNumber, players)
	if p.settings.BlendTicks {
		p.blending.drawn = p.World.NewState()
	}
	p.draw(0)
	return p
}

func (p *peer) Frame(now node.Time) {
	p.checkDrops(now)
	if p.drops.out {
		return
	}
	p.simulation.settle()
	sampled := p.exchange.heard[p.ID]
	fresh := p.ticker.Due(now)
	p.due += fresh
	due := p.due
	p.runDue(now)
	// Send even if the tick was dropped. Otherwise two stalled peers would wait for each other for ever.
	if p.pacer.sends(fresh, p.due < due || p.exchange.heard[p.ID] > sampled) {
		p.adjustDelay(now)
		p.send(now)
	}
	p.draw(now)
}

// runDue runs each due tick, or drops it: for time sync, or for want of an input. Only the newest may wait for a later frame.
func (p *peer) runDue(now node.Time) {
	blocked := false
	for ; p.due > 0; p.due-- {
		retried := p.waiting
		p.waiting = false
		if p.settings.TimeSync && !retried && p.sync.shouldYield(p.start(now)) {
			p.Events.Yielded()
			continue
		}
		input, missing := p.missingInput()
		if !missing {
			p.tickDue = p.start(now) + p.gameTime(p.tick+1)
			p.sync.ran(p.tickDue)
			p.runTick()
			continue
		}
		if !blocked {
			blocked = true
			p.Events.Waiting(input)
		}
		if p.due == 1 && !p.tickDueByNextFrame(now) {
			p.waiting = true
			return
		}
		p.Events.Stalled()
	}
}

func (p *peer) tickDueByNextFrame(now node.Time) bool {
	nextFrame := now + node.Time(p.FrameSpan) + 1 // the span is rounded down
	return node.BeatsBy(nextFrame, p.World.TickRate) > node.BeatsBy(now, p.World.TickRate)
}

// missingInput returns an input without which the next tick cannot run, if there is one.
func (p *peer) missingInput() (input world.InputNumber, missing bool) {
	next, window := world.InputNumber(p.tick+1), world.InputNumber(p.simulation.window())
	if window == 0 {
		p.sampleUpTo(next) // with no input delay, the other peers need this input before they can run the tick
	}
	heard := p.slowest()
	return heard + 1, next > heard+window
}

func (p *peer) runTick() {
	p.emptyUpTo(p.tick + 1)
	p.tick++
	p.sampleUpTo(world.InputNumber(p.tick) + world.InputNumber(p.delay.ticks))
	p.simulation.run(p.tick)
	p.Events.Ticked()
}

// sampleUpTo usually takes one input: more as the delay rises, and none as it falls.
func (p *peer) sampleUpTo(last world.InputNumber) {
	own := &p.exchange.heard[p.ID]
	for *own < last {
		*own++
		in, _ := p.Host.Sample(*own)
		p.exchange.inputs[p.ID].Put(*own, in, 0)
	}
}

// fillByPlayer lists every player's input for a tick, in order of player.
func (p *peer) fillByPlayer(t *world.Tick, number game.Tick) {
	t.Number, t.Moves = number, t.Moves[:0]
	for player, inputs := range p.exchange.inputs {
		n := world.InputNumber(number)
		t.Moves = append(t.Moves, world.Move{Player: player, Number: n, Source: n, Input: inputs.At(n)})
	}
}

func (p *peer) draw(now node.Time) {
	s, picture, at := p.simulation.current(), &p.picture, world.MomentOf(p.tick)
	picture.OwnInput = world.InputNumber(p.tick)
	if b := &p.blending; p.settings.BlendTicks && p.tick > 0 {
		b.draw(p.World, p.simulation.previous(), s, p.tick, time.Duration(now)-p.tickDue)
		s, at, picture.OwnInput = b.drawn, b.at, b.begun()
	}
	picture.From, picture.To, picture.Own = s, s, s
	picture.Clock, picture.Shown = at, at
	for player, heard := range p.exchange.heard {
		if p.drops.dropped.Has(player) {
			heard = p.drops.received[player]
		}
		picture.KnownInputs[player] = min(heard, world.InputNumber(at.Tick()))
	}
}

func (p *peer) Picture() *node.Picture { return &p.picture }
