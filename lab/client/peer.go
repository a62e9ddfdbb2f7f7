package client

import (
	"github.com/netlab/netlab/internal/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/internal/node"
	"github.com/netlab/netlab/lab/internal/world"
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
}

// peer simulates the whole game itself, from every player's inputs.
type peer struct {
	node.Machine
	settings   plan.Variant
	ticker     node.Ticker
	simulation simulation
	tick       game.Tick // the last that ran

	exchange  exchange
	pace      pace
	checksums checksums
	picture   node.Picture

	arrivals *arrivals // nil but for a bug
}

func newPeer(config Config, newSimulation func(*peer) simulation) *peer {
	p := &peer{Machine: config.Machine, settings: config.Variant, ticker: node.NewTicker(config.Machine)}
	p.simulation = newSimulation(p)
	p.pace = newPace(p.Machine, p.settings)
	// No peer gets further ahead of another than its delay and window allow, so nothing is ever overwritten in use.
	memory := 4 * (p.pace.longestDelay + p.simulation.window() + 2)
	p.exchange, p.checksums = newExchange(p.World, memory, p.pace.delay), newChecksums(p.Machine, memory)
	p.picture.KnownInputs = make([]world.InputNumber, p.World.Players)
	p.plantBug()
	p.draw()
	return p
}

func (p *peer) Frame(now node.Time) {
	p.simulation.settle()
	due := p.ticker.Due(now)
	for range due {
		p.attemptTick()
	}
	if due > 0 { // a stalled peer sends too, or two of them could wait for ever
		p.pace.ticked(now)
		p.send(now)
	}
	p.draw()
}

func (p *peer) attemptTick() {
	if p.pace.shouldYield() {
		p.Events.Yielded()
		return
	}
	next, window := world.InputNumber(p.tick+1), world.InputNumber(p.simulation.window())
	if window == 0 {
		p.sampleUpTo(next) // with no input delay, the tick waits for this very input everywhere
	}
	if player, heard := p.exchange.slowest(p.ID); next > heard+window {
		p.Events.Stalled(player, heard+1)
		return
	}
	p.sampleUpTo(next + world.InputNumber(p.pace.delay))
	p.tick++
	p.simulation.run(p.tick)
	p.Events.Ticked()
}

// sampleUpTo usually takes one input: more as the delay rises, and none as it falls.
func (p *peer) sampleUpTo(last world.InputNumber) {
	for own := &p.exchange.heard[p.ID]; *own < last; {
		*own++
		in, _ := p.Host.Sample(*own)
		p.exchange.inputs[p.ID].Put(*own, in, 0)
		p.arrivals.note(p.ID, *own)
	}
}

// fill lists every player's input for a tick, in order of player.
func (p *peer) fill(t *world.Tick, number game.Tick) {
	t.Number, t.Moves = number, t.Moves[:0]
	for player, inputs := range p.exchange.inputs {
		n := world.InputNumber(number)
		t.Moves = append(t.Moves, world.Move{Player: player, Number: n, Source: n, Input: inputs.At(n)})
	}
	p.arrivals.unsort(t.Moves)
}

func (p *peer) draw() {
	s, picture := p.simulation.current(), &p.picture
	picture.From, picture.To, picture.Own = s, s, s
	picture.Clock, picture.Shown = world.MomentOf(p.tick), world.MomentOf(p.tick)
	picture.OwnInput = world.InputNumber(p.tick)
	for player, heard := range p.exchange.heard {
		picture.KnownInputs[player] = min(heard, picture.OwnInput)
	}
}

func (p *peer) Picture() *node.Picture { return &p.picture }
