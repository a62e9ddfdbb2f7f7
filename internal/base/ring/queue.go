// Package ring holds the first-in, first-out queue that the engine's buffers share.
package ring

// Queue grows until it fits its busiest moment and then allocates nothing.
// Its owner keeps it within a bound. The zero value is an empty queue.
type Queue[T any] struct {
	slots      []T // a power of two of them
	head, size int
}

// Len returns the number of items.
func (q *Queue[T]) Len() int { return q.size }

// At returns the i-th item from the front. The pointer holds until the next Push.
func (q *Queue[T]) At(i int) *T { return &q.slots[(q.head+i)&(len(q.slots)-1)] }

// Back returns the newest item.
func (q *Queue[T]) Back() *T { return q.At(q.size - 1) }

// Push adds a slot at the back and returns it. The slot still holds whatever
// was last there, so that the caller can reuse its buffers.
func (q *Queue[T]) Push() *T {
	if q.size == len(q.slots) {
		q.grow()
	}
	q.size++
	return q.Back()
}

// Pop removes the oldest item.
func (q *Queue[T]) Pop() {
	q.head++
	q.size--
	q.head &= len(q.slots) - 1
}

func (q *Queue[T]) grow() {
	slots := make([]T, max(4, 2*len(q.slots)))
	n := copy(slots, q.slots[q.head:])
	copy(slots[n:], q.slots[:q.head])
	q.slots, q.head = slots, 0
}
