package client

import (
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// predictAll is reconciled for the whole world. Each of the player's inputs runs a whole tick, in which
// the others hold what the last snapshot said they held. So a ball is where the player's next input will
// meet it, and not a round trip behind. The price is that everything jumps when someone else presses.
type predictAll struct {
	*core
	state *game.State
	tick  world.Tick // the last that was run
	// ackedBefore is what the last snapshot acknowledged.
	ackedBefore world.InputNumber
	// The world halts at lastTick unless a snapshot comes, and skipped counts the ticks since.
	lastTick, skipped game.Tick
	sliding           sliding
}

func newPredictAll(c *core) avatar {
	p := &predictAll{core: c, state: c.World.Start(), lastTick: c.settings.TicksWithoutSnapshot()}
	p.sliding = newSliding(c.World, c.settings.Smoothing)
	for player := range c.World.Players {
		p.tick.Moves = append(p.tick.Moves, world.Move{Player: player, Input: c.World.NewInput()})
		if player != c.ID {
			c.held = append(c.held, c.World.NewInput())
		}
	}
	c.drawOthers = p.drawWorld
	return p
}

func (p *predictAll) onInput(number world.InputNumber) {
	if p.tick.Number < p.lastTick {
		p.run(number)
		return
	}
	p.skipped++
	p.apply(p.state, number)
}

func (p *predictAll) onSnapshot(s *game.State) {
	before := p.position(p.state)
	p.sliding.remember(p.state)
	ahead := p.ticksAhead()
	world.Copy(p.state, s)
	p.tick.Number, p.skipped, p.ackedBefore = p.baseTick(), 0, p.acked
	p.lastTick = p.tick.Number + game.Tick(ahead) + p.settings.TicksWithoutSnapshot()
	p.guessOthers()
	for number := p.firstUnacked(); number <= p.newestDue(); number++ {
		if number > p.newestDue()-ahead {
			p.run(number)
		} else {
			p.apply(p.state, number)
		}
	}
	p.corrected(before, p.position(p.state))
	p.sliding.absorb(p.state, p.drawnAt)
}

// ticksAhead returns how far to run from the newest snapshot: a tick for each input that it lacks.
func (p *predictAll) ticksAhead() world.InputNumber {
	ahead := min(p.newestDue()-p.acked, world.InputNumber(p.World.Moment(plan.LongestReplay).Tick()))
	if p.acked == p.ackedBefore {
		// The server has gone on without the inputs. Counting its ticks and them too would double the world's speed.
		ahead = min(ahead, world.InputNumber(p.tick.Number-p.baseTick()))
	}
	return max(0, ahead)
}

func (p *predictAll) guessOthers() {
	for i, in := range p.held {
		if i >= p.ID {
			i++
		}
		copy(p.tick.Moves[i].Input, in)
	}
}

// run takes the world through one tick, with one of the player's inputs.
func (p *predictAll) run(number world.InputNumber) {
	p.tick.Number++
	for i := range p.tick.Moves {
		p.tick.Moves[i].Number = world.InputNumber(p.tick.Number) // the others' numbers are not sent
	}
	own := &p.tick.Moves[p.ID]
	own.Number, own.Input = number, p.inputs.At(number)
	p.World.Run(p.state, &p.tick, nil)
}

func (p *predictAll) shown() (*game.State, world.InputNumber) { return p.state, p.newestDue() }

func (p *predictAll) drawWorld(picture *node.Picture, now node.Time) {
	state, _ := p.avatar.shown() // blended, with blend_ticks
	drawn := p.sliding.draw(state, now)
	picture.From, picture.To, picture.KnownTick = drawn, drawn, p.baseTick()
	picture.Clock = max(0, world.MomentOf(p.tick.Number+p.skipped)-p.behindNewest())
	picture.Shown = min(picture.Clock, world.MomentOf(p.tick.Number))
}
