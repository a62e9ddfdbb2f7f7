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

// Flight returns how long a link kept what a program had to send at an instant: from its next packet until one arrived. It is 0 if none did.
func (w *Watcher) Flight(from, to int, sent link.Time) time.Duration {
	flights := &w.route(from, to).flights
	first := sort.Search(flights.Len()-1, func(i int) bool { return flights.At(i).sent >= sent })
	for i := first; i < flights.Len(); i++ {
		if f := flights.At(i); !f.dropped {
			return f.arrival.Sub(flights.At(first).sent)
		}
	}
	return 0
}
