//go:build linux && amd64

package virtual

import (
	"cmp"
	"container/heap"
)

// event is a thread's next turn, or a timer's next expiry.
type event struct {
	at     instant
	happen func()
	// order settles ties, by when the event was set. place is its index in the agenda and one more, or 0 if it is not there.
	order uint64
	place int
}

// agenda is a heap of events with the soonest first, for container/heap.
type agenda struct {
	events []*event
	count  uint64
}

// set replaces an event's time.
func (a *agenda) set(e *event, at instant) {
	if e.place > 0 {
		heap.Remove(a, e.place-1)
	}
	a.count++
	e.at, e.order = at, a.count
	if at < never {
		heap.Push(a, e)
	}
}

func (a *agenda) due(now instant) bool { return len(a.events) > 0 && a.events[0].at <= now }

func (a *agenda) Len() int { return len(a.events) }

func (a *agenda) Less(i, j int) bool {
	x, y := a.events[i], a.events[j]
	return cmp.Or(cmp.Compare(x.at, y.at), cmp.Compare(x.order, y.order)) < 0
}

func (a *agenda) Swap(i, j int) {
	a.events[i], a.events[j] = a.events[j], a.events[i]
	a.events[i].place, a.events[j].place = i+1, j+1
}

func (a *agenda) Push(x any) {
	e := x.(*event)
	a.events = append(a.events, e)
	e.place = len(a.events)
}

func (a *agenda) Pop() any {
	last := len(a.events) - 1
	e := a.events[last]
	a.events, e.place = a.events[:last], 0
	return e
}
