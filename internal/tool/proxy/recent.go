package proxy

import (
	"time"

	"github.com/netlab/netlab/lab/link"
)

// RecentSpan is how far back a [Recent] reaches. Its oldest packets leave it a slice at a time.
const (
	RecentSpan = 3 * time.Second
	sliceSpan  = 100 * time.Millisecond
)

// Recent is what became of one client's packets, in one direction, in the last RecentSpan.
type Recent struct {
	// Sent is the packets put on the link. LossPct is the share that was lost or overflowed, or nil if none was sent.
	Sent    int64    `json:"sent"`
	LossPct *float64 `json:"loss_pct"`
	// DelayMS is the mean one-way delay of the packets that left the proxy, or nil if none did.
	DelayMS *float64 `json:"delay_ms"`
}

// window counts a lane's latest packets, in a ring of slices of time.
type window [RecentSpan / sliceSpan]slice

type slice struct {
	// number is how many slices came before this one, on the links' clock.
	number                   int64
	sent, dropped, delivered int64
	delays                   time.Duration
}

func sliceNumber(at link.Time) int64 { return int64(max(0, at)) / int64(sliceSpan) }

// sliceAt returns the slice in which an instant counts.
func (w *window) sliceAt(at link.Time) *slice {
	number := sliceNumber(at)
	s := &w[number%int64(len(w))]
	if s.number > number { // a packet that waited long to be read must not wipe out newer ones
		return new(slice)
	}
	if s.number < number {
		*s = slice{number: number}
	}
	return s
}

func (w *window) noteSent(at link.Time, dropped bool) {
	s := w.sliceAt(at)
	s.sent++
	if dropped {
		s.dropped++
	}
}

func (w *window) noteDelivered(entered, left link.Time) {
	s := w.sliceAt(left)
	s.delivered++
	s.delays += left.Sub(entered)
}

func (w *window) recent(now link.Time) Recent {
	var sum slice
	for _, s := range w {
		if s.number > sliceNumber(now)-int64(len(w)) {
			sum.sent += s.sent
			sum.dropped += s.dropped
			sum.delivered += s.delivered
			sum.delays += s.delays
		}
	}
	r := Recent{Sent: sum.sent}
	if sum.sent > 0 {
		r.LossPct = new(100 * float64(sum.dropped) / float64(sum.sent))
	}
	if sum.delivered > 0 {
		r.DelayMS = new(float64(sum.delays) / float64(time.Millisecond) / float64(sum.delivered))
	}
	return r
}
