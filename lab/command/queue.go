package command

import (
	"iter"
	"time"

	"github.com/netlab/netlab/internal/base/ring"
)

// Queue holds what one agent will do, in order. The zero value is an empty queue.
type Queue[T any] struct {
	waiting ring.Queue[Command[T]]
	busy    time.Duration
}

// Push adds commands at the back, and a [Combo] as its steps.
func (q *Queue[T]) Push(commands ...Command[T]) {
	for _, c := range commands {
		if combo, ok := c.(Combo[T]); ok {
			q.Push(combo...)
		} else {
			*q.waiting.Push() = c
		}
	}
}

// Len returns the number of commands that have not started.
func (q *Queue[T]) Len() int { return q.waiting.Len() }

// Waiting yields the commands that have not started, the next one first.
func (q *Queue[T]) Waiting() iter.Seq[Command[T]] {
	return func(yield func(Command[T]) bool) {
		for i := 0; i < q.waiting.Len() && yield(*q.waiting.At(i)); i++ {
		}
	}
}

// Busy returns the time left of the command that started last.
func (q *Queue[T]) Busy() time.Duration { return q.busy }

// Advance lets time pass, and starts each command as the one before it ends.
func (q *Queue[T]) Advance(target T, elapsed time.Duration) {
	for q.waiting.Len() > 0 && q.busy <= elapsed {
		elapsed -= q.busy
		next := *q.waiting.At(0)
		q.waiting.Pop()
		q.busy = next.Do(target)
	}
	q.busy = max(0, q.busy-elapsed)
}
