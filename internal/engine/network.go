package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/engine/sim"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

// route is one direction between two machines, and the link that is laid for it.
type route struct {
	from, to  int
	delay     time.Duration // one way, as configured
	direction *link.Direction
	sent      int64
	splitter  wire.Splitter
	joiner    wire.Joiner
	// hops has the routes whose links its packets cross. Unless a player hosts, that is only itself.
	hops []int
}

const (
	// maxInFlight bounds the packets on their way.
	maxInFlight = 1_000_000
	// maxHeld bounds their bytes, with those of the messages that machines have yet to read.
	maxHeld = 1 << 30
)

// connect lays exactly the links that the scenario has: one to the server for each player, or one for each pair.
func (m *Match) connect() error {
	server := len(m.plan.Players)
	for a := range server {
		for b := a + 1; b < len(m.machines); b++ {
			if !m.variant.Direct && b != server {
				continue
			}
			if err := cmp.Or(m.addRoute(m.machines[a], m.machines[b]), m.addRoute(m.machines[b], m.machines[a])); err != nil {
				return err
			}
		}
	}
	if host := m.plan.Server.Host; host != nil {
		m.routeThroughHost(m.machines[*host])
	}
	if err := m.layUpload(); err != nil {
		return err
	}
	if m.carrier != nil {
		return m.connectCarrier()
	}
	return nil
}

func (m *Match) addRoute(from, to *machine) error {
	s := ScheduleOf(m.plan, m.variant, m.seed, from.id, to.id)
	direction, err := m.newDirection(from.id, to.id, s)
	if err != nil {
		return err
	}
	from.routeTo[to.id] = len(m.routes)
	m.routes = append(m.routes, route{from: from.id, to: to.id, delay: s.Base.Delay, direction: direction, hops: []int{len(m.routes)}})
	m.traffic.AddRoute(from.id, to.id, s.Base.Delay)
	return nil
}

func (m *Match) newDirection(from, to int, s plan.Schedule) (*link.Direction, error) {
	random := m.random("link", m.plan.Machine(from), m.plan.Machine(to))
	direction, err := link.New(s.Base, random.Uint64()+uint64(m.now), s.Changes...)
	if err != nil {
		return nil, fmt.Errorf("from %s to %s: %w", m.plan.Machine(from), m.plan.Machine(to), err)
	}
	return direction, nil
}

// SetLinks gives the match, from now on, the links of another plan with the same players and routes.
func (m *Match) SetLinks(p *plan.Plan) error {
	if len(p.Players) != len(m.plan.Players) || m.variant.Direct && p.Paths == nil {
		return errors.New("the scenario has other players or routes than the match")
	}
	p = p.ForSeed(m.seed)
	for i := range m.routes {
		r := &m.routes[i]
		schedule := ScheduleOf(p, m.variant, m.seed, r.from, r.to)
		direction, err := m.newDirection(r.from, r.to, schedule)
		if err != nil {
			return err
		}
		r.direction = direction
		m.traffic.Reconfigure(i, schedule.Base.Delay)
	}
	return nil
}

// post sends a message as one datagram or several.
func (m *Match) post(routeID int, message []byte, label *node.Label) {
	r := &m.routes[routeID]
	if m.carrier != nil {
		m.carrier.Post(routeID, message, *label)
		m.participant.posted(r.to, label, false)
		return
	}
	whole := true
	label.Fragment = wire.NeedsSplitting(message)
	if label.Fragment {
		r.splitter.Split(message, func(datagram []byte) {
			whole = m.transmit(routeID, datagram, label) && whole
		})
	} else {
		whole = m.transmit(routeID, message, label)
	}
	m.participant.posted(r.to, label, whole)
}

// transmit sends a datagram on a route, and reports whether it is sure to arrive.
func (m *Match) transmit(routeID int, datagram []byte, label *node.Label) bool {
	hops := m.routes[routeID].hops
	if len(hops) == 0 {
		m.launch(routeID, 0, 0, m.now, datagram, label)
		return true
	}
	m.traffic.Addressed(hops[len(hops)-1], len(datagram))
	return m.cross(routeID, 0, datagram, label) && len(hops) == 1
}

// cross puts a datagram on one of its route's links, and reports whether it will reach the end of that link.
func (m *Match) cross(routeID, hop int, datagram []byte, label *node.Label) bool {
	linkID, size := m.routes[routeID].hops[hop], len(datagram)+m.variant.HeaderBytes()
	l := &m.routes[linkID]
	uploads := m.upload != nil && hop == 0 && m.routes[routeID].from == len(m.plan.Players)
	uploaded := link.Fate{Arrival: m.now}
	if uploads {
		uploaded = m.upload.Send(m.now, size)
	}
	fate := uploaded
	if uploaded.Drop == link.NotDropped {
		fate = l.direction.Send(uploaded.Arrival, size)
	}
	l.sent++
	m.traffic.Crossed(linkID, len(datagram), fate, label)
	if uploads {
		m.traffic.Uploaded(linkID, uploaded)
	}
	if fate.Drop == link.NotDropped {
		m.launch(routeID, hop, l.sent, fate.Arrival, datagram, label)
	}
	if fate.Copy == link.CopyArrives {
		m.launch(routeID, hop, l.sent, fate.CopyArrival, datagram, label)
	}
	return fate.Drop == link.NotDropped || fate.Copy == link.CopyArrives
}

func (m *Match) launch(routeID, hop int, number int64, arrival link.Time, datagram []byte, label *node.Label) {
	if m.queue.Len() >= maxInFlight {
		panic(world.Faultf("more than %d packets are in flight, which is the limit; lower the delay, the queue or the rates", maxInFlight))
	}
	m.held += len(datagram)
	if m.held > maxHeld {
		panic(world.Faultf("more than %d GiB of packets are in flight or unread, which is the limit; lower the delay, the hitches or the rates", maxHeld>>30))
	}
	r, e := &m.routes[routeID], m.queue.New()
	e.At, e.Machine, e.Frame = arrival, r.to, false
	p := &e.Packet
	if cap(p.Bytes) < len(datagram)+wire.Padding {
		p.Bytes = slices.Grow(p.Bytes[:0], len(datagram)+wire.Padding)
	}
	p.Bytes = p.Bytes[:len(datagram)]
	p.Route, p.Hop, p.Number, p.Sent = routeID, hop, number, m.now
	p.Label = *label
	copy(p.Bytes, datagram)
	m.queue.Push(e)
}

func (m *Match) deliver(e *sim.Event) {
	p := &e.Packet
	m.held -= len(p.Bytes)
	hops := m.routes[p.Route].hops
	if len(hops) > 0 {
		m.traffic.Delivered(hops[p.Hop], p.Number, p.Sent)
	}
	if p.Hop+1 < len(hops) {
		m.cross(p.Route, p.Hop+1, p.Bytes, &p.Label)
		m.queue.Free(e)
		return
	}
	if m.carrier != nil {
		m.carrier.Arrive(p.Route, p.Bytes, p.Sent)
		m.queue.Free(e)
		return
	}
	if p.Label.Fragment {
		message, err := m.routes[p.Route].joiner.Join(p.Bytes)
		if err != nil {
			panic(err)
		}
		if message == nil {
			m.queue.Free(e)
			return
		}
		p.Bytes = append(p.Bytes[:0], message...)
	}
	m.machines[e.Machine].accept(e)
}
