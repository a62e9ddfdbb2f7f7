package client

import (
	"slices"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// rollback does not wait. It guesses that the others still hold what they held,
// and runs on. When a real input shows a guess to be wrong, it goes back to the
// state before that tick and simulates again up to the present, all within one
// frame. The player's own input feels local; the others jump a little.
type rollback struct {
	*peer
	// kept is a ring by tick that reaches back to the last confirmed one.
	kept       []keptTick
	confirmed  game.Tick
	firstWrong game.Tick // 0 while every guess holds
	guess      game.Input
}

type keptTick struct {
	inputs world.Tick
	after  *game.State
}

func init() { simulations[plan.Rollback] = newRollback }

func newRollback(p *peer) simulation {
	r := &rollback{peer: p, kept: make([]keptTick, p.settings.MaxPrediction+2), guess: p.World.NewInput()}
	for i := range r.kept {
		r.kept[i].after = p.World.Start()
	}
	return r
}

func (r *rollback) at(tick game.Tick) *keptTick { return &r.kept[int(tick)%len(r.kept)] }

func (r *rollback) window() int { return r.settings.MaxPrediction }

func (r *rollback) onInput(player int, number world.InputNumber, in game.Input) {
	tick := game.Tick(number)
	wrong := tick <= r.tick && !slices.Equal(in, r.exchange.inputs[player].At(number))
	if wrong && (r.firstWrong == 0 || tick < r.firstWrong) {
		r.firstWrong = tick
	}
}

func (r *rollback) settle() {
	if r.firstWrong != 0 {
		before := r.World.Focus(r.current(), r.ID)
		for tick := r.firstWrong; tick <= r.tick; tick++ {
			r.simulate(tick)
		}
		r.Events.RolledBack(int(r.tick - r.firstWrong + 1))
		r.Events.Repredicted(before, r.World.Focus(r.current(), r.ID))
		r.firstWrong = 0
	}
	r.confirm()
}

func (r *rollback) run(tick game.Tick) {
	r.simulate(tick)
	r.confirm()
	r.Events.Unconfirmed(0, int(tick-r.confirmed))
}

// simulate runs a tick from the state before it, with a guess for each input that is not here.
func (r *rollback) simulate(tick game.Tick) {
	for player, heard := range r.exchange.heard {
		if inputs := r.exchange.inputs[player]; heard < world.InputNumber(tick) {
			r.World.Guess(r.guess, inputs.At(heard))
			inputs.Put(world.InputNumber(tick), r.guess, 0)
		}
	}
	kept := r.at(tick)
	world.Copy(kept.after, r.at(tick-1).after)
	r.fill(&kept.inputs, tick)
	r.World.Run(kept.after, &kept.inputs, nil)
}

// confirm makes final the ticks that have run with every real input.
func (r *rollback) confirm() {
	heard := r.slowest()
	for r.confirmed < min(r.tick, game.Tick(heard)) {
		r.confirmed++
		r.checksums.confirm(&r.at(r.confirmed).inputs, r.at(r.confirmed).after)
	}
}

func (r *rollback) current() *game.State { return r.at(r.tick).after }

func (r *rollback) previous() *game.State { return r.at(r.tick - 1).after }
