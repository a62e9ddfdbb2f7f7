package proxy

import (
	"time"

	"github.com/netlab/netlab/lab/link"
)

// Carrier gives the fate of a packet of so many bytes, headers included, that sets out at an instant. Way is 0 for up and 1 for down.
// The fate's times count from that instant. It is for a caller that keeps the links' clock itself, and sees each packet.
type Carrier func(way int, at time.Time, bytes int) link.Fate

// sender is what a proxy needs of one direction of a link.
type sender interface {
	Send(at link.Time, bytes int) link.Fate
}

// or returns one way of the carrier, on a clock that counts from epoch. With no carrier it returns own.
func (c Carrier) or(own sender, way int, epoch *time.Time) sender {
	if c == nil {
		return own
	}
	return carried{c, way, epoch}
}

type carried struct {
	carrier Carrier
	way     int
	epoch   *time.Time
}

func (c carried) Send(at link.Time, bytes int) link.Fate {
	fate := c.carrier(c.way, c.epoch.Add(time.Duration(at)), bytes)
	fate.Arrival += at
	fate.CopyArrival += at
	return fate
}
