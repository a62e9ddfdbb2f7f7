package quic

import (
	"context"
	"fmt"
	"sync"
	"testing/synctest"
	"time"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/engine/transport"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

// carrier has one QUIC connection for each link of a match. It lives in virtual
// time, and lets quic-go come to rest after each thing that it hands it.
type carrier struct {
	mode    plan.Transport
	network transport.Network
	// ends has the sending end of each route. ends[i^1] is the other end of its connection.
	ends    []*end
	stirred chan struct{}
	timer   *time.Timer
	epoch   time.Time

	// life ends when the match does. It must not derive from a context outside virtual time.
	life    context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup

	// ready has the messages that have come whole, for Flush to deliver.
	ready []delivery
}

type delivery struct {
	route   int
	message []byte
	label   node.Label
	posted  link.Time
}

func newCarrier(mode plan.Transport) *carrier {
	c := &carrier{mode: mode, stirred: make(chan struct{}, 1), timer: time.NewTimer(time.Hour), epoch: time.Now()}
	c.life, c.stop = context.WithCancel(context.Background())
	return c
}

func (c *carrier) now() link.Time { return link.Time(time.Since(c.epoch)) }

func (c *carrier) Sleep(until link.Time) link.Time {
	if wait := until.Sub(c.now()); wait > 0 {
		c.timer.Reset(wait)
		select {
		case <-c.timer.C:
		case <-c.stirred:
			stir(c.stirred) // again, for Flush
		}
		synctest.Wait()
	}
	return c.now()
}

func (c *carrier) Post(route int, message []byte, label node.Label) {
	snapshot := label.Snapshot != 0
	if e := c.ends[route]; c.mode == plan.QUICStream || c.mode == plan.QUICMixed && !snapshot {
		e.stream.post(e, message, label)
	} else {
		e.datagrams.post(e, message, label)
	}
}

func (c *carrier) Arrive(route int, packet []byte, sent link.Time) {
	from, to := c.ends[route], c.ends[route^1]
	to.socket.Inbox <- packet // read before Wait returns, so it need not be copied
	synctest.Wait()
	arrived := func(message []byte, p *parcel) {
		c.ready = append(c.ready, delivery{route, message, p.heldUntil(sent), p.posted})
	}
	// The sender's connection stamps the same parcels from its own goroutine.
	from.mu.Lock()
	defer from.mu.Unlock()
	from.datagrams.collect(sent, arrived)
	from.stream.collect(arrived)
}

func (c *carrier) Flush() {
	// A relay posts while it is delivered to, so packets go last.
	for _, d := range c.ready {
		c.network.Deliver(d.route, d.message, d.label, d.posted)
	}
	c.ready = c.ready[:0]
	select {
	case <-c.stirred:
	default:
		return
	}
	for route, e := range c.ends {
		for _, packet := range e.socket.outbox.take() {
			c.network.Transmit(route, packet)
		}
	}
}

// notes says what went wrong that no measure shows.
func (c *carrier) notes() (notes []string) {
	var full, broken []string
	var cause error
	for _, e := range c.ends {
		if e.refused {
			full = append(full, e.name)
		}
		if err := context.Cause(e.conn.Context()); err != nil {
			broken, cause = append(broken, e.name), err
		}
	}
	if len(full) > 0 {
		notes = append(notes, fmt.Sprintf("QUIC's send queue was full from %s, so messages were dropped unsent: an outage or congestion control held it back.", spell.Some(full)))
	}
	if len(broken) > 0 {
		notes = append(notes, fmt.Sprintf("The QUIC connection from %s ended: %v.", spell.Some(broken), cause))
	}
	return notes
}

func (c *carrier) close() {
	c.stop()
	for _, e := range c.ends {
		e.close()
	}
	c.workers.Wait()
}
