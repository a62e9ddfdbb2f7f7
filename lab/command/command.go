// Package command treats actions as data, so that they can be queued and undone.
package command

import (
	"slices"
	"time"
)

// Command is an action on a target, with its parameters as its fields.
type Command[T any] interface {
	// Do starts the action and returns how long it keeps its agent busy.
	Do(target T) time.Duration
	// Undo reverses the latest Do. The target is as that Do left it.
	Undo(target T)
}

// Combo is a command made of others, which may be combos too. A [Queue] starts
// each step as the one before it ends. A [History] undoes them all as one.
type Combo[T any] []Command[T]

// Do does every step at once, in order, and returns their total time.
func (c Combo[T]) Do(target T) (total time.Duration) {
	for _, step := range c {
		total += step.Do(target)
	}
	return total
}

// Undo reverses every step, the last one first.
func (c Combo[T]) Undo(target T) {
	for _, step := range slices.Backward(c) {
		step.Undo(target)
	}
}
