package quic

import (
	"errors"
	"fmt"
	"slices"
	"testing/synctest"
	"time"

	quicgo "github.com/quic-go/quic-go"

	"github.com/netlab/netlab/internal/base/quicwire"
	"github.com/netlab/netlab/internal/engine/sim"
	"github.com/netlab/netlab/internal/engine/transport"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/lab/link"
)

// Connect shakes hands before the match, over links with the delay and nothing
// else: loss could make it fail, and without the delay QUIC would start with a wrong round trip.
func (c *carrier) Connect(routes []transport.Route, network transport.Network) error {
	client, server, err := quicwire.NewTLS()
	if err != nil {
		return err
	}
	for i, route := range routes {
		s := newSocket(i, c.stirred)
		c.ends = append(c.ends, &end{name: route.Name, now: c.now, socket: s, transport: &quicgo.Transport{Conn: s}})
	}
	conns, errs := make([]*quicgo.Conn, len(routes)), make([]error, len(routes))
	for i := 0; i < len(routes); i += 2 {
		dialler, host := c.ends[i], c.ends[i+1]
		listener, err := host.transport.Listen(server, host.config())
		if err != nil {
			return err
		}
		c.workers.Go(func() { conns[i+1], errs[i+1] = listener.Accept(c.life) })
		c.workers.Go(func() {
			conns[i], errs[i] = dialler.transport.Dial(c.life, host.socket.LocalAddr(), client, dialler.config())
		})
		synctest.Wait()
	}
	c.shakeHands(routes)

	if err := errors.Join(errs...); err != nil || slices.Contains(conns, nil) {
		return fmt.Errorf("the QUIC handshake failed: %v", err)
	}
	for i, e := range c.ends {
		e.stream.out, err = conns[i].OpenUniStream()
		if err != nil {
			return err
		}
		e.conn = conns[i]
		c.workers.Go(func() { e.stream.receive(c.life, conns[i^1]) })
		c.workers.Go(func() { e.datagrams.receive(c.life, conns[i^1]) })
	}
	c.network, c.epoch = network, time.Now()
	return nil
}

// shakeHands moves packets until the links have been quiet for a while. From a round trip of a minute
// they never are, since quic-go waits no longer than that to probe again, so there is a deadline too.
func (c *carrier) shakeHands(routes []transport.Route) {
	const quiet = time.Second // far beyond a delayed acknowledgement
	const trips = 40          // one way, and several times what a handshake and its acknowledgements take
	slowest := quiet
	for _, route := range routes {
		slowest = max(slowest, route.Delay)
	}
	deadline := c.now().Add(trips * slowest)
	links := &cleanLinks{carrier: c, routes: routes}
	c.network = links
	for c.Flush(); c.now() < deadline; c.Flush() {
		if e := links.queue.Pop(c.now() + 1); e != nil {
			c.Arrive(e.Packet.Route, e.Packet.Bytes, 0)
		} else if links.queue.Len() > 0 {
			c.Sleep(links.queue.Next())
		} else if until := c.now().Add(quiet); c.Sleep(until) == until && len(c.stirred) == 0 {
			return
		}
	}
}

type cleanLinks struct {
	carrier *carrier
	routes  []transport.Route
	queue   sim.Queue
}

func (l *cleanLinks) Transmit(route int, packet []byte) {
	l.queue.Push(&sim.Event{At: l.carrier.now().Add(l.routes[route].Delay), Packet: sim.Packet{Route: route, Bytes: packet}})
}

func (*cleanLinks) Deliver(int, []byte, node.Label, link.Time) {
	panic("quic: a message came before the match began")
}
