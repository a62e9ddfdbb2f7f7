// Package command treats actions as data, so that they can be queued and undone.
package command

import "time"

// Command is an action on a target, with its parameters as its fields.
type Command[T any] interface {
	// Do starts the action and returns how long it keeps its agent busy.
	Do(target T) time.Duration
	// Undo reverses the latest Do. The target is as that Do left it.
	Undo(target T)
}
