package client

import (
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// snapshot is of the whole world or of one entity's row. Other clients share its content.
type snapshot[T any] struct {
	number  int32
	tick    game.Tick
	content *T
}

// history keeps the latest snapshots that arrived, in order. When it is full the oldest is forgotten.
type history[T any] struct {
	slots  []snapshot[T] // a ring whose length is a power of two
	added  int           // how many were ever kept; the newest is in slot added-1
	newest *snapshot[T]
}

func (h *history[T]) len() int { return min(h.added, len(h.slots)) }

// slot returns the place of a snapshot by its age: 0 is the newest, 1 the one before it.
func (h *history[T]) slot(age int) *snapshot[T] { return &h.slots[(h.added-1-age)&(len(h.slots)-1)] }

// previous returns the snapshot before the newest, once one has arrived.
func (h *history[T]) previous() *snapshot[T] { return h.slot(1) }

// oldest returns the earliest snapshot that is kept.
func (h *history[T]) oldest() *snapshot[T] { return h.slot(h.len() - 1) }

// find returns how many kept snapshots are newer than a number, and the one that has it, if any.
func (h *history[T]) find(number int32) (age int, found *snapshot[T]) {
	for kept := h.len(); age < kept; age++ {
		switch slot := h.slot(age); {
		case slot.number == number:
			return age, slot
		case slot.number < number:
			return age, nil
		}
	}
	return age, nil
}

// insert makes room for a snapshot that has so many newer ones, and returns it with old values.
func (h *history[T]) insert(age int) *snapshot[T] {
	h.added++
	for i := range age {
		*h.slot(i), *h.slot(i + 1) = *h.slot(i + 1), *h.slot(i)
	}
	h.newest = h.slot(0)
	return h.slot(age)
}

// around returns the last snapshot at or before a moment and the first after it. Either may be nil.
func (h *history[T]) around(m world.Moment) (from, to *snapshot[T]) {
	for age := range h.len() {
		from = h.slot(age)
		if from.tick <= m.Tick() {
			return from, to
		}
		to = from
	}
	return nil, to
}
