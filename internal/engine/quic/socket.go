package quic

import (
	"net"
	"os"
	"slices"
	"sync"
	"time"
)

// socket is the net.PacketConn of one end of one link. The match moves its
// packets, one at a time and in a fixed order, which is what makes a run repeat.
type socket struct {
	local, remote net.Addr
	inbox         chan []byte
	// stirred is told of each write, since quic-go sends on timers of its own.
	stirred chan<- struct{}
	closed  chan struct{}
	close   sync.Once
	outbox  mailbox
}

func newSocket(route int, stirred chan<- struct{}) *socket {
	// Nothing is bound: the addresses only tell the ends apart.
	address := func(route int) net.Addr { return &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 1 + route} }
	return &socket{local: address(route), remote: address(route ^ 1), inbox: make(chan []byte, 1), stirred: stirred, closed: make(chan struct{})}
}

func (s *socket) ReadFrom(p []byte) (int, net.Addr, error) {
	select {
	case packet := <-s.inbox:
		return copy(p, packet), s.remote, nil
	case <-s.closed:
		return 0, nil, os.ErrClosed
	}
}

func (s *socket) WriteTo(p []byte, _ net.Addr) (int, error) {
	s.outbox.put(slices.Clone(p))
	stir(s.stirred)
	return len(p), nil
}

func stir(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (s *socket) Close() error {
	s.close.Do(func() { close(s.closed) })
	return nil
}

func (s *socket) LocalAddr() net.Addr { return s.local }

// quic-go sets a deadline only to stop reading, and the socket is closed before that.
func (*socket) SetDeadline(time.Time) error      { return nil }
func (*socket) SetReadDeadline(time.Time) error  { return nil }
func (*socket) SetWriteDeadline(time.Time) error { return nil }

// With these quic-go prints no warning about buffer sizes.
func (*socket) SetReadBuffer(int) error  { return nil }
func (*socket) SetWriteBuffer(int) error { return nil }
