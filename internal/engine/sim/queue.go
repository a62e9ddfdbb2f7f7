// Package sim is the event queue of a match.
package sim

import (
	"container/heap"
	"math"
	"math/bits"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/lab/link"
)

// Event is a machine's frame, or the delivery of a packet to it.
type Event struct {
	At      link.Time
	Machine int
	Frame   bool
	Packet  Packet

	order uint64 // breaks ties in At
	next  *Event
}

// Packet is a datagram on its way. Its Bytes keep their capacity when its event is reused.
type Packet struct {
	Bytes []byte
	// Route joins its sender and receiver, and Hop counts the links of that route which it has left behind.
	Route, Hop int
	// Number is its place among those sent on its present link, from 1, and Sent when that link took it.
	Number int64
	Sent   link.Time
	Label  node.Label
}

// The wheel has 8,192 slots of 33 µs, and so reaches 268 ms ahead. Slots this
// fine seldom hold two events, even with 256 players, and so seldom need sorting.
const (
	slotBits = 15
	slots    = 1 << 13
)

// Queue yields events in order of time; then deliveries before frames; then
// machine; then insertion. It is a timing wheel, with a heap for the few events
// beyond the wheel's reach. The zero value is an empty queue.
type Queue struct {
	wheel    [slots]struct{ first, last *Event }
	occupied [slots / 64]uint64
	inWheel  int
	cursor   int64 // the slot of the last event popped, counted from time zero
	distant  distantEvents
	pushed   uint64
	free     *Event
}

// New returns an event to fill in and Push. Its fields hold old values.
func (q *Queue) New() *Event {
	e := q.free
	if e == nil {
		return new(Event)
	}
	q.free = e.next
	return e
}

// Free takes back an event that was popped.
func (q *Queue) Free(e *Event) { e.next, q.free = q.free, e }

// Len returns the number of events waiting.
func (q *Queue) Len() int { return q.inWheel + len(q.distant) }

// Push adds an event, which must not be earlier than the last one popped.
func (q *Queue) Push(e *Event) {
	q.pushed++
	e.order = uint64(e.Machine)<<50 | q.pushed
	if e.Frame {
		e.order |= 1 << 63
	}
	at := int64(e.At) >> slotBits
	if at-q.cursor >= slots {
		heap.Push(&q.distant, e)
		return
	}
	q.inWheel++
	i := at & (slots - 1)
	slot := &q.wheel[i]
	switch {
	case q.occupied[i/64]>>(i%64)&1 == 0: // which is in the cache, as the slot seldom is
		e.next, slot.first, slot.last = nil, e, e
		q.occupied[i/64] |= 1 << (i % 64)
	case slot.last.before(e):
		e.next, slot.last.next, slot.last = nil, e, e
	default:
		place := &slot.first
		for (*place).before(e) {
			place = &(*place).next
		}
		e.next, *place = *place, e
	}
}

// Pop removes and returns the first event if it is before limit, or else nil.
func (q *Queue) Pop(limit link.Time) *Event {
	var e *Event
	var i uint
	if q.inWheel > 0 {
		i = q.firstOccupied()
		e = q.wheel[i].first
	}
	switch {
	case len(q.distant) > 0 && (e == nil || q.distant[0].before(e)):
		if q.distant[0].At >= limit {
			return nil
		}
		e = heap.Pop(&q.distant).(*Event)
	case e == nil || e.At >= limit:
		return nil
	default:
		q.inWheel--
		q.wheel[i].first = e.next
		if e.next == nil {
			q.occupied[i/64] &^= 1 << (i % 64)
		}
	}
	q.cursor = int64(e.At) >> slotBits
	return e
}

// Next returns the time of the first event, or the end of time if there is none.
func (q *Queue) Next() link.Time {
	next := link.Time(math.MaxInt64)
	if q.inWheel > 0 {
		next = q.wheel[q.firstOccupied()].first.At
	}
	if len(q.distant) > 0 {
		next = min(next, q.distant[0].At)
	}
	return next
}

func (q *Queue) firstOccupied() uint {
	i := uint(q.cursor & (slots - 1))
	for {
		if ahead := q.occupied[i/64] >> (i % 64); ahead != 0 {
			return (i + uint(bits.TrailingZeros64(ahead))) % slots
		}
		i = ((i | 63) + 1) % slots
	}
}

func (e *Event) before(other *Event) bool {
	return e.At < other.At || e.At == other.At && e.order < other.order
}

type distantEvents []*Event

func (h distantEvents) Len() int           { return len(h) }
func (h distantEvents) Less(i, j int) bool { return h[i].before(h[j]) }
func (h distantEvents) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *distantEvents) Push(e any)        { *h = append(*h, e.(*Event)) }
func (h *distantEvents) Pop() any {
	last := len(*h) - 1
	e := (*h)[last]
	*h = (*h)[:last]
	return e
}
