package vnet

import (
	"bytes"
	"net/netip"

	"github.com/netlab/netlab/lab/link"
)

// Counts says what became of the packets sent in one direction of a link. Sent
// and Duplicated add up to the sum of the others.
type Counts struct {
	Sent       int // written
	Duplicated int // copies that the link made
	Lost       int // by the link's Loss, Chain or LossTrace
	Overflowed int // no room in the bottleneck's queue, or 64 MiB already in flight
	InFlight   int // still on their way
	Delivered  int // reached the receive buffer, whether read yet or not
	Discarded  int // the receive buffer was full, or the receiver closed
}

// maxInFlight bounds the cost of the packets on one path. It is 0.48 s of
// 1,200-byte packets at 1 Gbit/s.
const maxInFlight = 64 << 20

// cost is about the memory that a packet holds, so that empty ones are bounded too.
func cost(payload []byte) int { return len(payload) + 128 }

// path is one direction of a link, with the endpoint that it leads to.
type path struct {
	direction *link.Direction
	made      link.Time // the direction's time zero, on the network's clock
	from      netip.AddrPort
	to        *Conn
	load      int // the cost of the packets in flight
	counts    Counts
}

func (p *path) send(now link.Time, payload []byte) {
	p.to.inbox.settle(now) // what has arrived no longer counts against maxInFlight
	p.counts.Sent++
	fate := p.direction.Send(now-p.made, len(payload)+link.HeaderBytes)
	switch fate.Drop {
	case link.NotDropped:
		p.launch(fate.Arrival, payload)
	case link.Lost:
		p.counts.Lost++
	case link.Overflowed:
		p.counts.Overflowed++
	}
	switch fate.Copy {
	case link.CopyArrives:
		p.counts.Duplicated++
		p.launch(fate.CopyArrival, payload)
	case link.CopyOverflowed:
		p.counts.Duplicated++
		p.counts.Overflowed++
	}
}

func (p *path) launch(arrival link.Time, payload []byte) {
	switch {
	case p.to.closed:
		p.counts.Discarded++
	case p.load+cost(payload) > maxInFlight:
		p.counts.Overflowed++
	default:
		p.load += cost(payload)
		p.counts.InFlight++
		p.to.inbox.expect(&packet{path: p, arrival: p.made + arrival, payload: bytes.Clone(payload)})
		p.to.wakeReader()
	}
}

// land ends a packet's flight.
func (p *path) land(payload []byte, delivered bool) {
	p.load -= cost(payload)
	p.counts.InFlight--
	if delivered {
		p.counts.Delivered++
	} else {
		p.counts.Discarded++
	}
}
