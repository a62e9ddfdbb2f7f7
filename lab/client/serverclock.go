package client

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
)

// serverClock estimates the offset from a snapshot's time on the server's clock to its arrival on this one.
// A mean smooths jitter away, but takes seconds to forget a queue that has drained. So when snapshots
// keep agreeing with each other on an offset far from the mean, the estimate starts afresh from them.
type serverClock struct {
	node.Average
	memory int // samples
	// rival is the mean of the snapshots since rivalSince, which were all far out and all alike.
	rival      node.Average
	rivalSince node.Time
}

const (
	// offsetMemory is long enough to smooth jitter away, and short enough to follow drift and changes of route.
	offsetMemory = 2 // seconds
	// farOut is more than jitter or an ordinary change of route moves the offset by.
	farOut = 250 * time.Millisecond
	// A rival must last, since the packets of one delay spike come together and say nothing of the next.
	rivalLasts   = 250 * time.Millisecond
	rivalSamples = 4
)

func newServerClock(snapshotRate int) serverClock {
	return serverClock{memory: offsetMemory * snapshotRate}
}

// heard takes a snapshot's arrival, and its time on the server's clock.
func (c *serverClock) heard(arrival, taken node.Time) {
	offset := arrival.Sub(taken)
	c.Add(offset, c.memory)
	if (offset - c.Mean).Abs() <= farOut {
		c.rival = node.Average{}
		return
	}
	if c.rival.Samples == 0 || (offset-c.rival.Mean).Abs() > farOut/2 {
		c.rival, c.rivalSince = node.Average{}, arrival
	}
	c.rival.Add(offset, max(c.memory, rivalSamples))
	if c.rival.Samples >= rivalSamples && arrival.Sub(c.rivalSince) >= rivalLasts {
		c.Average, c.rival = c.rival, node.Average{}
	}
}
