package proxy

import (
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/proxy/socket"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// The directions, as indexes.
const (
	up = iota
	down
)

func schedulesOf(p plan.Player) [2]plan.Schedule { return [2]plan.Schedule{p.Link.Up, p.Link.Down} }

// client is one address that sends to the proxy.
type client struct {
	address  Address
	number   int            // in order of arrival
	cut      bool           // whether it loses every packet, whatever its link would do
	upstream *socket.Socket // the server tells clients apart by this socket's port; nil over TCP
	lanes    [2]lane
	// player lends the link, and had had so many rebinds when upstream was opened.
	player  *plan.Player
	rebinds int
	// sentTo is the address to which the client last sent, on a proxy that listens at several.
	sentTo netip.Addr
	// replyFrom is the control message that makes a reply leave from there, or nil.
	replyFrom atomic.Pointer[[]byte]
}

// lane is one direction of one client.
type lane struct {
	client *client
	window window
	tally  *tally // shared with the other clients of the same player
	write  func(payload []byte) error
	// direction follows setting, and has taken in so many of its revisions.
	direction *link.Direction
	setting   *setting
	revision  int
	// used is whether a packet has been put on the link, the last one at lastSent.
	used     bool
	lastSent link.Time
	// entered is when the newest packet came in, and busyUntil when the last one is due out.
	entered, busyUntil link.Time
	inFlight           int
	// newest is the highest number among the packets sent on.
	newest uint64
}

func (p *Proxy) fromClient(d socket.Datagram) {
	c := p.clients[d.From]
	if c == nil {
		if len(p.clients) >= p.config.MaxClients {
			p.own.NoPlace++
			return
		}
		var err error
		c, err = p.admit(d.From)
		if err != nil {
			p.own.SendFailed++
			p.own.LastError = err.Error()
			return
		}
	}
	if p.wildcard() {
		c.answerFrom(d.To())
	}
	if p.epoch.IsZero() {
		p.epoch = d.Arrived
	}
	p.enter(&c.lanes[up], d)
}

func (p *Proxy) nextPlayer() int { return p.own.Clients % len(p.config.Players) }

// newClient returns a client on the next player's link, whose lanes lead nowhere yet.
func (p *Proxy) newClient() (*client, error) {
	c, player := new(client), p.nextPlayer()
	c.player = &p.config.Players[player]
	for way, s := range schedulesOf(p.config.Players[player]) {
		random := game.NewRand(p.config.Seed, uint64(p.own.Clients), uint64(way))
		direction, err := link.New(s.Base, random.Uint64(), s.Changes...)
		if err != nil {
			return nil, err
		}
		c.lanes[way] = lane{client: c, direction: direction, tally: &p.tallies[player][way], setting: &p.settings[player][way]}
	}
	return c, nil
}

func (p *Proxy) enrol(addr netip.AddrPort, c *client) {
	p.clients[addr] = c
	plain := netip.AddrPortFrom(addr.Addr().Unmap(), addr.Port())
	c.address, c.number = Address{plain.String(), c.player.Name}, p.own.Clients
	if len(p.own.Addresses) < maxAddresses {
		p.own.Addresses = append(p.own.Addresses, c.address)
	}
	p.own.Clients++
}

func (p *Proxy) admit(addr netip.AddrPort) (*client, error) {
	c, err := p.newClient()
	if err != nil {
		return nil, err
	}
	if err := p.bind(c); err != nil {
		return nil, err
	}
	c.lanes[up].write = func(payload []byte) error { return p.toServer(c, payload) }
	c.lanes[down].write = func(payload []byte) error {
		if from := c.replyFrom.Load(); from != nil {
			_, _, err := p.front.WriteMsgUDPAddrPort(payload, *from, addr)
			return err
		}
		_, err := p.front.WriteToUDPAddrPort(payload, addr)
		return err
	}
	p.enrol(addr, c)
	return c, nil
}

// answerFrom makes replies leave from the address to which the client sent. The
// system might choose another, and a connected socket would then not hear them.
func (c *client) answerFrom(to netip.Addr) {
	if to == c.sentTo {
		return
	}
	c.sentTo = to
	if isThisMachine(to) { // a broadcast address is no source
		c.replyFrom.Store(new(socket.From(to)))
	}
}

// expire forgets silent UDP clients. What the server sends keeps none alive, since it may never stop.
// A cut client is kept, or it could come back as a new one that is not cut.
func (p *Proxy) expire() {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := p.at(time.Now())
	for addr, c := range p.clients {
		l := &c.lanes[up]
		silent := l.inFlight == 0 && now.Sub(max(l.entered, l.busyUntil)) >= p.config.Idle
		if silent && c.upstream != nil && !c.cut {
			p.retire(c.upstream)
			delete(p.clients, addr)
			p.own.Expired++
		}
	}
}
