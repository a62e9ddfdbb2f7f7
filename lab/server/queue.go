package server

import (
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// queue holds one client's inputs from their arrival until a tick deals with them.
type queue struct {
	inputs *world.Inputs
	// newest is the highest input that has arrived, and done the highest that a tick has dealt with.
	newest, done world.InputNumber
	// source is the highest input that has been run, or used to guess a missing one. It and all before it are no longer needed.
	source world.InputNumber
}

func newQueue(w *world.World) queue {
	return queue{inputs: w.NewInputs(node.InputMemory(w.TickRate))}
}

func (q *queue) TakeInput(_ int, number world.InputNumber, in game.Input, view world.Moment) {
	if number <= q.newest && q.inputs.Has(number) || number <= q.forgotten() {
		return
	}
	q.inputs.Put(number, in, view)
	q.newest = max(q.newest, number)
}

// forgotten returns the highest input that is too old to be kept.
func (q *queue) forgotten() world.InputNumber { return q.newest - q.inputs.Capacity() }

// waiting returns how many ticks' worth of inputs are in hand.
func (q *queue) waiting() int { return int(max(0, q.newest-q.done)) }

// takeAll appends every waiting input. It does not wait for one that is
// missing, which is then too late: it would run out of order.
func (q *queue) takeAll(moves []world.Move) []world.Move {
	for n := max(q.done, q.forgotten()) + 1; n <= q.newest; n++ {
		if q.inputs.Has(n) {
			moves = append(moves, q.move(n))
		}
	}
	q.done, q.source = q.newest, q.newest
	return moves
}

func (q *queue) move(n world.InputNumber) world.Move {
	return world.Move{Number: n, Source: n, Input: q.inputs.At(n), View: q.inputs.View(n)}
}
