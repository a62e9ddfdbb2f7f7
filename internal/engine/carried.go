package engine

import (
	"github.com/netlab/netlab/internal/engine/transport"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/lab/link"
)

// carried is a match as the transport.Network that its carrier sends over.
type carried struct{ *Match }

func (m *Match) connectCarrier() error {
	routes := make([]transport.Route, len(m.routes))
	for i, r := range m.routes {
		routes[i] = transport.Route{Name: m.plan.Machine(r.from) + " to " + m.plan.Machine(r.to), Delay: r.delay}
	}
	return m.carrier.Connect(routes, carried{m})
}

// advanceCarried is the event loop with a carrier's timers woven in.
func (m *Match) advanceCarried(limit link.Time) {
	for m.now < limit {
		next := min(limit, m.queue.Next())
		m.now = m.carrier.Sleep(next)
		m.carrier.Flush()
		// What was flushed may be due before next, so only what is due now may run.
		if e := m.queue.Pop(min(limit, m.now+1)); e != nil {
			m.handle(e)
			m.carrier.Flush()
		}
	}
}

func (c carried) Transmit(route int, packet []byte) { c.transmit(route, packet, new(node.Label)) }

func (c carried) Deliver(route int, message []byte, label node.Label, sent link.Time) {
	e := c.queue.New()
	e.At, e.Packet.Route, e.Packet.Label, e.Packet.Sent = c.now, route, label, sent
	e.Packet.Bytes = append(e.Packet.Bytes[:0], message...)
	c.traffic.Held(route, &label, sent)
	c.machines[c.routes[route].to].accept(e)
}
