package proxy

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"time"

	"github.com/netlab/netlab/internal/base/quicwire"
	"github.com/netlab/netlab/internal/tool/proxy/socket"
	"github.com/netlab/netlab/internal/tool/proxy/tunnel"
)

// inboxPackets is room for a whole window of full packets to come off a link at once.
const inboxPackets = tunnel.Window / 1000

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
func (p *Proxy) endsOf(c *client) (ends [2]*quicwire.Socket) {
	for way := range ends {
		l := &c.lanes[way]
		ends[way] = quicwire.NewSocket(way, inboxPackets, func(packet []byte) {
			p.mu.Lock()
			defer p.mu.Unlock()
			if !p.stopped {
				p.enter(l, socket.Datagram{Payload: packet, Arrived: time.Now()})
			}
		})
		l.write = func(packet []byte) error {
			select {
			case ends[1-way].Inbox <- packet:
				return nil
			default:
				return errors.New("packets came off a link faster than their connection took them")
			}
		}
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
