package traffic

import (
	"sort"
	"time"

	"github.com/netlab/netlab/internal/observer/align"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/lab/link"
)

// flight is a packet of a program's that was not dropped.
type flight struct{ sent, arrival link.Time }

// keepFlight keeps a packet for as long as the stages of a press may ask for it. Of those in one millisecond, one is enough.
func (r *route) keepFlight(now, arrival link.Time) {
	if r.flights.Len() > 0 && now.Sub(r.flights.Back().sent) < time.Millisecond {
		return
	}
	*r.flights.Push() = flight{now, arrival}
	for now.Sub(r.flights.At(0).sent) > align.Lag+tally.Patience {
		r.flights.Pop()
	}
}

// Flight returns how long the first packet took that a program sent from an instant on, and that arrived. It is 0 if there is none.
func (w *Watcher) Flight(from, to int, sent link.Time) time.Duration {
	flights := &w.route(from, to).flights
	if flights.Len() == 0 {
		return 0
	}
	first := sort.Search(flights.Len()-1, func(i int) bool { return flights.At(i).sent >= sent })
	return flights.At(first).arrival.Sub(flights.At(first).sent)
}
