// Package proxy relays UDP or TCP in real time through the links of a scenario.
//
// One goroutine reads each socket, asks the link for the packet's fate and holds
// the packet. One more sends whatever is due. A single lock guards all they share.
package proxy

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/netlab/netlab/internal/base/timetable"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/proxy/socket"
	"github.com/netlab/netlab/lab/link"
)

// Config is a proxy's settings. All are needed, unless they say otherwise.
type Config struct {
	Listen, To netip.AddrPort
	// Players lend their links to clients in order of arrival, and then again from the first.
	Players []plan.Player
	Seed    uint64
	// MaxClients bounds the clients at one time, and MaxHeld the bytes of all packets on their way.
	MaxClients, MaxHeld int
	// Idle is how long a client may be silent before it is forgotten.
	Idle time.Duration
	// TCP, if set, relays connections in place of datagrams. Each is a client for as long as it lasts, however idle.
	TCP bool
}

// Proxy is an open port. Run relays what arrives there.
type Proxy struct {
	config  Config
	front   *socket.Socket // the clients' side over UDP
	tcp     *tcpFront      // or over TCP
	readers sync.WaitGroup
	held    timetable.Timetable
	alarm   *timetable.Alarm

	mu sync.Mutex
	// epoch is when the first packet arrived: the start of the warm-up, on every link.
	epoch    time.Time
	clients  map[netip.AddrPort]*client
	tallies  [][2]tally   // by player, then up and down
	settings [][2]setting // likewise
	// heldBytes is the cost of the packets on their way, and numbered counts all that came in.
	heldBytes int
	numbered  uint64
	stopped   bool
	own       Own
}

// Open checks the addresses and takes the port.
func Open(c Config) (*Proxy, error) {
	if err := checkEnds(c.Listen, c.To); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(c.Players, func(p plan.Player) bool { return p.Rebinds != nil }); i >= 0 && c.TCP {
		return nil, fmt.Errorf("an event rebinds %s, and a TCP connection cannot change its port; remove rebind, or --tcp", c.Players[i].Name)
	}
	p := &Proxy{config: c, clients: map[netip.AddrPort]*client{}, tallies: make([][2]tally, len(c.Players)), settings: newSettings(c.Players)}
	port, err := p.listen()
	if err != nil {
		return nil, err
	}
	err = checkEnds(p.Addr(), c.To)
	if err == nil { // again, as the system may have chosen the port
		p.alarm, err = timetable.NewAlarm()
	}
	if err != nil {
		return nil, errors.Join(err, port.Close())
	}
	return p, nil
}

func (p *Proxy) listen() (port io.Closer, err error) {
	if p.config.TCP {
		p.tcp, err = listenTCP(p.config.Listen)
		if err != nil {
			return nil, err
		}
		return p.tcp.listener, nil
	}
	conn, err := listenOn(p.config.Listen)
	if err != nil {
		return nil, err
	}
	p.front = socket.New(conn)
	if p.wildcard() {
		p.front.AskForDestinations()
	}
	return conn, nil
}

// wildcard reports whether the proxy listens at every address of the machine.
func (p *Proxy) wildcard() bool { return p.config.Listen.Addr().IsUnspecified() }

// Addr returns where the proxy listens.
func (p *Proxy) Addr() netip.AddrPort {
	if p.config.TCP {
		return p.tcp.listener.Addr().(*net.TCPAddr).AddrPort()
	}
	return p.front.Addr()
}

// Run relays until ctx ends, and closes the proxy. Packets still on their way are not sent.
func (p *Proxy) Run(ctx context.Context) *Results {
	var sender sync.WaitGroup
	sender.Go(func() { p.held.Run(ctx, p.alarm) })
	if p.config.TCP {
		p.readers.Go(func() { p.acceptAll(ctx) })
	} else {
		p.readers.Go(func() { p.read(p.front, p.fromClient) })
	}
	sweep := time.NewTicker(min(p.config.Idle, time.Second))
	defer sweep.Stop()
	for ctx.Err() == nil {
		select {
		case <-sweep.C:
			p.expire()
		case <-ctx.Done():
		}
	}

	p.mu.Lock()
	p.stopped = true
	p.mu.Unlock()
	sender.Wait()

	p.mu.Lock()
	if p.config.TCP {
		_ = p.tcp.listener.Close() // the tunnels end with ctx
	} else {
		p.retire(p.front)
		for _, c := range p.clients {
			p.retire(c.upstream)
		}
	}
	p.mu.Unlock()
	p.readers.Wait()
	return p.Results()
}

// read hands each of a socket's datagrams to take, under the lock, until the socket is closed.
func (p *Proxy) read(s *socket.Socket, take func(socket.Datagram)) {
	for {
		d, err := s.Receive()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		p.mu.Lock()
		switch {
		case p.stopped:
		case err == nil:
			take(d)
		case s != p.front: // word that an earlier packet found no server
			p.own.ServerUnreachable++
		}
		p.mu.Unlock()
	}
}

// retire closes a socket, and keeps its count of drops.
func (p *Proxy) retire(s *socket.Socket) {
	p.own.SystemDropped = withDrops(p.own.SystemDropped, s)
	// Close waits for a Receive in progress, which needs no lock to end.
	_ = s.Close()
}

// withDrops adds an open socket's drops to a count, which is nil while nothing is known.
func withDrops(count *int64, s *socket.Socket) *int64 {
	dropped, known := s.Dropped()
	if !known {
		return count
	}
	if count != nil {
		dropped += *count
	}
	return &dropped
}

// at returns an instant on the links' clock.
func (p *Proxy) at(t time.Time) link.Time { return link.Time(t.Sub(p.epoch)) }
