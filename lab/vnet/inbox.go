package vnet

import (
	"cmp"
	"container/heap"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/lab/link"
)

// maxBuffered bounds the cost of the packets that have arrived and are unread.
const maxBuffered = 4 << 20

type packet struct {
	path    *path
	arrival link.Time
	serial  uint64
	payload []byte
}

// inbox holds the packets bound for one endpoint. Nothing runs when one arrives:
// only a read makes room in the buffer, so settling the arrivals before each
// read keeps and discards the same packets as doing so on time would.
type inbox struct {
	flying   byArrival
	serial   uint64
	buffer   ring.Queue[*packet]
	buffered int // the cost of the buffer's packets
}

func (in *inbox) expect(p *packet) {
	in.serial++
	p.serial = in.serial
	heap.Push(&in.flying, p)
}

// settle moves the packets that have arrived by now into the buffer.
func (in *inbox) settle(now link.Time) {
	for len(in.flying) > 0 && in.flying[0].arrival <= now {
		p := heap.Pop(&in.flying).(*packet)
		fits := in.buffered+cost(p.payload) <= maxBuffered
		p.path.land(p.payload, fits)
		if fits {
			in.buffered += cost(p.payload)
			*in.buffer.Push() = p
		}
	}
}

// take returns the oldest packet that has arrived by now, or nil.
func (in *inbox) take(now link.Time) *packet {
	in.settle(now)
	if in.buffer.Len() == 0 {
		return nil
	}
	p := *in.buffer.At(0)
	*in.buffer.At(0) = nil
	in.buffer.Pop()
	in.buffered -= cost(p.payload)
	return p
}

func (in *inbox) close(now link.Time) {
	in.settle(now)
	for _, p := range in.flying {
		p.path.land(p.payload, false)
	}
	*in = inbox{}
}

// byArrival is a heap. Ties go by sender before order of writing, so that they
// do not depend on which of two senders' goroutines ran first.
type byArrival []*packet

func (h byArrival) Less(i, j int) bool {
	a, b := h[i], h[j]
	return cmp.Or(cmp.Compare(a.arrival, b.arrival), a.path.from.Compare(b.path.from), cmp.Compare(a.serial, b.serial)) < 0
}

func (h byArrival) Len() int      { return len(h) }
func (h byArrival) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *byArrival) Push(p any)   { *h = append(*h, p.(*packet)) }

func (h *byArrival) Pop() any {
	last := len(*h) - 1
	p := (*h)[last]
	(*h)[last] = nil
	*h = (*h)[:last]
	return p
}
