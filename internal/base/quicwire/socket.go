// Package quicwire has what two quic-go endpoints in one process need in order to talk over a simulated link.
package quicwire

import (
	"net"
	"os"
	"sync"
	"time"
)

// Socket is the net.PacketConn of one end of one link. Its owner moves the packets.
type Socket struct {
	// Inbox takes the packets that arrive.
	Inbox         chan []byte
	local, remote net.Addr
	send          func(packet []byte)
	closed        chan struct{}
	close         sync.Once
}

// NewSocket returns the socket of an end, whose peer is end^1. Its inbox has room for that many packets.
// send must not wait for the peer, nor keep the packet.
func NewSocket(end, room int, send func(packet []byte)) *Socket {
	// Nothing is bound: the addresses only tell the ends apart.
	address := func(end int) net.Addr { return &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 1 + end} }
	return &Socket{Inbox: make(chan []byte, room), local: address(end), remote: address(end ^ 1), send: send, closed: make(chan struct{})}
}

func (s *Socket) ReadFrom(p []byte) (int, net.Addr, error) {
	select {
	case packet := <-s.Inbox:
		return copy(p, packet), s.remote, nil
	case <-s.closed:
		return 0, nil, os.ErrClosed
	}
}

func (s *Socket) WriteTo(p []byte, _ net.Addr) (int, error) {
	s.send(p)
	return len(p), nil
}

func (s *Socket) Close() error {
	s.close.Do(func() { close(s.closed) })
	return nil
}

func (s *Socket) LocalAddr() net.Addr { return s.local }

// quic-go sets a deadline only to stop reading, and the socket is closed before that.
func (*Socket) SetDeadline(time.Time) error      { return nil }
func (*Socket) SetReadDeadline(time.Time) error  { return nil }
func (*Socket) SetWriteDeadline(time.Time) error { return nil }

// With these quic-go prints no warning about buffer sizes.
func (*Socket) SetReadBuffer(int) error  { return nil }
func (*Socket) SetWriteBuffer(int) error { return nil }
