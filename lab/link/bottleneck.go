package link

import (
	"math"
	"time"

	"github.com/netlab/netlab/internal/base/ring"
)

// bottleneck sends one packet at a time and queues the rest.
type bottleneck struct {
	waiting ring.Queue[queued] // the packet being sent is the first
	bytes   int
	turn    traceCursor
}

type queued struct {
	leaves Time
	size   int
}

// pass returns when a packet's last bit leaves, or false if the queue is full.
func (b *bottleneck) pass(now Time, size int, c *Config, changes []Change) (Time, bool) {
	b.drain(now)
	if b.bytes+size > c.Queue {
		return 0, false
	}
	if b.waiting.Len() > 0 {
		now = b.waiting.Back().leaves
	}
	leaves := b.transmit(now, size, c, changes)
	*b.waiting.Push() = queued{leaves, size}
	b.bytes += size
	return leaves, true
}

// drain forgets the packets that have left by an instant.
func (b *bottleneck) drain(now Time) {
	for b.waiting.Len() > 0 && b.waiting.At(0).leaves <= now {
		b.bytes -= b.waiting.At(0).size
		b.waiting.Pop()
	}
}

// workOf returns bits × 10⁹, so that work ÷ rate is nanoseconds.
func workOf(size int) int64 { return int64(size) * 8 * int64(time.Second) }

// workFor returns the work of sending a packet, with what the bottleneck adds to its size.
func (c *Config) workFor(size int) int64 {
	if c.RateTrace != nil {
		return workOf(size + tunnelBytes)
	}
	return workOf(max(0, size+c.Overhead))
}

func timeFor(work, rate int64) Time { return Time((work + rate - 1) / rate) }

// transmit looks ahead through the changes, so that a backlog built up while
// the link was slow drains at the speed that follows.
func (b *bottleneck) transmit(start Time, size int, c *Config, changes []Change) Time {
	c, changes = inForce(start, c, changes)
	work := c.workFor(size)
	for ; ; c, changes = inForce(start, c, changes) {
		if c.Hold {
			start = changes[0].At
			continue
		}
		if c.RateTrace != nil {
			until := Time(math.MaxInt64)
			if len(changes) > 0 {
				until = changes[0].At
			}
			start, work = b.turn.take(c, start, until, work)
			if work == 0 {
				return start
			}
			continue
		}
		if c.Rate == 0 {
			return start
		}
		done := start + timeFor(work, c.Rate)
		if len(changes) == 0 || done <= changes[0].At {
			return done
		}
		work -= int64(changes[0].At-start) * c.Rate
		start = changes[0].At
	}
}

// releaseOf returns when a packet that is ready at an instant may leave.
func releaseOf(at Time, c *Config, changes []Change) Time {
	for c, changes = inForce(at, c, changes); c.Hold; c, changes = inForce(at, c, changes) {
		at = changes[0].At
	}
	return at
}

// inForce returns the Config at an instant, and the changes after it.
func inForce(at Time, c *Config, changes []Change) (*Config, []Change) {
	for len(changes) > 0 && changes[0].At <= at {
		c, changes = &changes[0].Config, changes[1:]
	}
	return c, changes
}
