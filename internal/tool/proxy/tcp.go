package proxy

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"time"

	"github.com/netlab/netlab/internal/tool/proxy/socket"
	"github.com/netlab/netlab/internal/tool/proxy/tunnel"
)

// tcpFront is the clients' side over TCP. Each connection is a client, whose lanes carry its tunnel's packets.
type tcpFront struct {
	listener *net.TCPListener
	carrier  *tunnel.Carrier
}

func listenTCP(addr netip.AddrPort) (*tcpFront, error) {
	carrier, err := tunnel.NewCarrier()
	if err != nil {
		return nil, err
	}
	listener, err := net.ListenTCP(networkOf("tcp", addr), net.TCPAddrFromAddrPort(addr))
	if err != nil {
		return nil, cannotListen(addr, err)
	}
	return &tcpFront{listener, carrier}, nil
}

// acceptAll opens a tunnel for each connection, until the listener is closed.
func (p *Proxy) acceptAll(ctx context.Context) {
	for {
		conn, err := p.tcp.listener.AcceptTCP() // Go sets TCP_NODELAY, here and when it dials
		if errors.Is(err, net.ErrClosed) {
			return
		}
		p.mu.Lock()
		if err == nil {
			err = p.connect(ctx, conn)
		}
		if err != nil {
			p.own.SendFailed++
			p.own.LastError = err.Error()
		}
		p.mu.Unlock()
		if err != nil {
			time.Sleep(10 * time.Millisecond) // out of files, most likely, which would make this loop spin
		}
	}
}

func (p *Proxy) connect(ctx context.Context, conn *net.TCPConn) error {
	if len(p.clients) >= p.config.MaxClients {
		p.own.NoPlace++
		tunnel.Reset(conn)
		return nil
	}
	c, err := p.newClient()
	if err != nil {
		tunnel.Reset(conn)
		return err
	}
	addr := conn.RemoteAddr().(*net.TCPAddr).AddrPort()
	p.enrol(addr, c)
	if p.epoch.IsZero() {
		p.epoch = time.Now()
	}
	ends := p.endsOf(c)
	p.readers.Go(func() {
		p.tcp.carrier.Carry(ctx, conn, ends[up], ends[down], p.dialTCP)
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.clients[addr] == c { // a newer connection may have its port by now
			delete(p.clients, addr)
		}
	})
	return nil
}

// endsOf returns the sockets that send on a client's lanes. Each receives what the other sends.
func (p *Proxy) endsOf(c *client) tunnel.Link {
	ends := tunnel.NewLink(func(way int, packet []byte) {
		p.mu.Lock()
		defer p.mu.Unlock()
		if !p.stopped {
			p.enter(&c.lanes[way], socket.Datagram{Payload: packet, Arrived: time.Now()})
		}
	})
	for way := range ends {
		c.lanes[way].write = func(packet []byte) error { return ends.Deliver(way, packet) }
	}
	return ends
}

func (p *Proxy) dialTCP(ctx context.Context) (tunnel.Conn, error) {
	conn, err := new(net.Dialer).DialTCP(ctx, "tcp", netip.AddrPort{}, p.config.To)
	if err != nil && ctx.Err() == nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.own.ServerUnreachable++
	}
	return conn, err
}
