// Package vnet puts your own networking code on simulated links.
//
// Its endpoints are [net.PacketConn]s that behave as UDP sockets do, and open
// none. They follow package time, so they run in real time or, when made and
// used inside a testing/synctest bubble, in virtual time. They start no goroutine.
package vnet

import (
	"fmt"
	"math/rand/v2"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/netlab/netlab/lab/link"
)

// Link describes what lies between a client and its server. The zero value is a
// perfect link.
type Link struct {
	// Up runs from the client to the server, and Down back.
	Up, Down link.Config
	// UpChanges and DownChanges replace Up and Down at instants that count from
	// the call to Join or Pair.
	UpChanges, DownChanges []link.Change
	// Seed decides the packets' fates, together with the direction and the
	// client's place in the order of joining, so one Link can serve many clients.
	Seed uint64
}

// Addresses count up from here, in the range that RFC 2544 sets aside for tests.
var firstAddr = netip.MustParseAddrPort("198.18.0.1:4000")

// network is what a server and its clients share.
type network struct {
	start time.Time

	mu     sync.Mutex // guards what changes in the network, its Conns and their paths
	next   netip.AddrPort
	joined uint64
}

// now is read with mu held, which keeps each direction's sends in order of time.
func (n *network) now() link.Time { return link.Time(time.Since(n.start)) }

func (n *network) newConn() *Conn {
	c := &Conn{
		network: n,
		addr:    n.next,
		paths:   map[netip.AddrPort]*path{},
		turn:    make(chan struct{}, 1),
		changed: make(chan struct{}, 1),
		alarm:   time.NewTimer(time.Hour),
	}
	c.alarm.Stop()
	n.next = netip.AddrPortFrom(n.next.Addr().Next(), n.next.Port())
	return c
}

// Listen returns a server on a network of its own, with no clients yet.
func Listen() *Conn {
	n := &network{start: time.Now(), next: firstAddr}
	return n.newConn()
}

// Pair returns a client and a server joined by l.
func Pair(l Link) (client, server *Conn, err error) {
	server = Listen()
	if client, err = server.Join(l); err != nil {
		return nil, nil, err
	}
	return client, server, nil
}

// Join returns a new client, joined to c by a link of its own. Clients cannot
// reach each other.
func (c *Conn) Join(l Link) (*Conn, error) {
	n := c.network
	n.mu.Lock()
	defer n.mu.Unlock()
	if c.closed {
		return nil, c.fail("join", nil, net.ErrClosed)
	}
	seeds := rand.NewPCG(l.Seed, n.joined)
	up, err := link.New(l.Up, seeds.Uint64(), l.UpChanges...)
	if err != nil {
		return nil, fmt.Errorf("vnet: up: %w", err)
	}
	down, err := link.New(l.Down, seeds.Uint64(), l.DownChanges...)
	if err != nil {
		return nil, fmt.Errorf("vnet: down: %w", err)
	}
	n.joined++
	client, now := n.newConn(), n.now()
	client.paths[c.addr] = &path{direction: up, made: now, from: client.addr, to: c}
	c.paths[client.addr] = &path{direction: down, made: now, from: c.addr, to: client}
	return client, nil
}
