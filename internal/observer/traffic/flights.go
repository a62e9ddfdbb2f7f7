package traffic

import (
	"sort"
	"time"

	"github.com/netlab/netlab/internal/observer/align"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/lab/link"
)

// flight is a packet of a program's.
type flight struct {
	sent, arrival link.Time
	dropped       bool
}

// keepFlight keeps a packet for as long as the stages of a press may ask for it. Of those in one millisecond, one that arrives is enough.
func (r *route) keepFlight(now link.Time, fate link.Fate) {
	f := flight{now, fate.Arrival, fate.Drop != link.NotDropped}
	if r.flights.Len() == 0 || now.Sub(r.flights.Back().sent) >= time.Millisecond {
		*r.flights.Push() = f
	} else if r.flights.Back().dropped {
		*r.flights.Back() = f
	}
	for now.Sub(r.flights.At(0).sent) > align.Lag+tally.Patience {
		r.flights.Pop()
	}
}

// Flights returns how long the links kept a press on its way to a viewer: up from when it was sampled, and down from
// when the server or host ran it. A relay passes it on as it comes.
func (w *Watcher) Flights(player, viewer int, sampled, ran link.Time) (up, down time.Duration) {
	toMiddle, toViewer := w.legs(player, viewer)
	up, arrival := w.flight(toMiddle, sampled)
	if w.Variant.Model.Peer() {
		ran = arrival
	}
	down, _ = w.flight(toViewer, ran)
	return up, down
}

// Soonest returns how long after an instant a packet from the server or host brought a viewer news of a player.
func (w *Watcher) Soonest(player, viewer int, at link.Time) time.Duration {
	_, toViewer := w.legs(player, viewer)
	_, arrival := w.flight(toViewer, at)
	return arrival.Sub(at)
}

// Heard returns when the newest packet that had reached a viewer from the server or host was sent, and when the next was.
func (w *Watcher) Heard(viewer int, at link.Time) (newest, next link.Time, found bool) {
	way := w.way(w.server(), viewer)
	if w.Variant.Model.Peer() || len(way) != 1 {
		return 0, 0, false
	}
	flights := &w.route(way[0].from, way[0].to).flights
	for i := sort.Search(flights.Len(), func(i int) bool { return flights.At(i).sent > at }) - 1; i >= 0; i-- {
		if f := flights.At(i); !f.dropped && f.arrival <= at && i+1 < flights.Len() {
			return f.sent, flights.At(i + 1).sent, true
		}
	}
	return 0, 0, false
}

// flight returns how long some links kept what a program had to send at an instant, and when it arrived.
// Each counts from its next packet until one arrived, or as 0 if none did.
func (w *Watcher) flight(way []hop, ready link.Time) (kept time.Duration, arrival link.Time) {
	for _, h := range way {
		flights := &w.route(h.from, h.to).flights
		first := sort.Search(flights.Len()-1, func(i int) bool { return flights.At(i).sent >= ready })
		for i := first; i < flights.Len(); i++ {
			if f := flights.At(i); !f.dropped {
				kept, ready = kept+f.arrival.Sub(flights.At(first).sent), f.arrival
				break
			}
		}
	}
	return kept, ready
}
