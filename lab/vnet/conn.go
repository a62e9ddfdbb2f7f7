package vnet

import (
	"math"
	"net"
	"net/netip"
	"os"
	"syscall"
	"time"

	"github.com/netlab/netlab/lab/link"
)

// maxPayload is what fits in an IPv4 packet.
const maxPayload = math.MaxUint16 - link.HeaderBytes

// Conn is an endpoint, made by [Listen], [Conn.Join] or [Pair]. It is a
// [net.PacketConn] with [*net.UDPAddr] addresses, and is safe for concurrent use.
type Conn struct {
	network *network
	addr    netip.AddrPort

	// Readers wait on channels alone, since waiting on a mutex stops synctest's clock.
	turn    chan struct{} // filled by the one reader that may use changed and alarm
	changed chan struct{} // tells that reader to look again
	alarm   *time.Timer

	paths                       map[netip.AddrPort]*path // outgoing, by destination
	inbox                       inbox
	readDeadline, writeDeadline time.Time
	closed                      bool
}

// ReadFrom waits for a datagram and copies it into b. What does not fit is lost.
func (c *Conn) ReadFrom(b []byte) (int, net.Addr, error) {
	c.turn <- struct{}{}
	defer func() { <-c.turn }()
	for {
		p, err := c.poll()
		if err != nil {
			return 0, nil, c.fail("read", nil, err)
		}
		if p != nil {
			return copy(b, p.payload), net.UDPAddrFromAddrPort(p.path.from), nil
		}
		select {
		case <-c.changed:
		case <-c.alarm.C:
		}
		c.alarm.Stop()
	}
}

// poll returns a packet or an error, or else sets the alarm for when there will be one.
func (c *Conn) poll() (*packet, error) {
	c.network.mu.Lock()
	defer c.network.mu.Unlock()
	if err := c.usable(c.readDeadline); err != nil {
		return nil, err
	}
	now := c.network.now()
	if p := c.inbox.take(now); p != nil {
		return p, nil
	}
	const forever = time.Duration(math.MaxInt64)
	wait := forever
	if len(c.inbox.flying) > 0 {
		wait = c.inbox.flying[0].arrival.Sub(now)
	}
	if !c.readDeadline.IsZero() {
		wait = min(wait, time.Until(c.readDeadline))
	}
	// With no alarm set, synctest reports a read that can never end as a deadlock.
	if wait != forever {
		c.alarm.Reset(wait)
	}
	return nil, nil
}

func (c *Conn) wakeReader() {
	select {
	case c.changed <- struct{}{}:
	default:
	}
}

// WriteTo sends a copy of b, of at most 65,507 bytes, and never blocks. As with
// UDP, a packet that is dropped, or that no link leads to addr for, is no error.
func (c *Conn) WriteTo(b []byte, addr net.Addr) (int, error) {
	c.network.mu.Lock()
	defer c.network.mu.Unlock()
	if err := c.usable(c.writeDeadline); err != nil {
		return 0, c.fail("write", addr, err)
	}
	to, ok := destination(addr)
	if !ok {
		return 0, c.fail("write", addr, syscall.EINVAL)
	}
	if len(b) > maxPayload {
		return 0, c.fail("write", addr, syscall.EMSGSIZE)
	}
	if p := c.paths[to]; p != nil {
		p.send(c.network.now(), b)
	}
	return len(b), nil
}

func destination(addr net.Addr) (netip.AddrPort, bool) {
	udp, _ := addr.(*net.UDPAddr)
	if udp == nil || udp.Port < 1 || udp.Port > math.MaxUint16 {
		return netip.AddrPort{}, false
	}
	return netip.AddrPortFrom(udp.AddrPort().Addr().Unmap(), uint16(udp.Port)), true
}

// Counts returns what has become of the packets that c wrote to addr, or zeros
// if no link leads there. It also works after Close.
func (c *Conn) Counts(addr net.Addr) Counts {
	c.network.mu.Lock()
	defer c.network.mu.Unlock()
	to, _ := destination(addr)
	p := c.paths[to]
	if p == nil {
		return Counts{}
	}
	p.to.inbox.settle(c.network.now())
	return p.counts
}

// Close ends waiting and later calls with [net.ErrClosed]. The packets that c
// has sent still arrive, and its clients stay open.
func (c *Conn) Close() error {
	return c.change("close", func() {
		c.closed = true
		c.inbox.close(c.network.now())
	})
}

// LocalAddr returns c's address, a [*net.UDPAddr].
func (c *Conn) LocalAddr() net.Addr { return net.UDPAddrFromAddrPort(c.addr) }

// SetDeadline sets both the read and the write deadline.
func (c *Conn) SetDeadline(t time.Time) error {
	return c.change("set", func() { c.readDeadline, c.writeDeadline = t, t })
}

// SetReadDeadline makes reads, waiting ones too, fail from t on. Zero means never.
func (c *Conn) SetReadDeadline(t time.Time) error {
	return c.change("set", func() { c.readDeadline = t })
}

// SetWriteDeadline makes writes fail from t on. Zero means never.
func (c *Conn) SetWriteDeadline(t time.Time) error {
	return c.change("set", func() { c.writeDeadline = t })
}

// SetReadBuffer does nothing: the buffer holds 4 MiB. quic-go warns without it.
func (c *Conn) SetReadBuffer(bytes int) error { return nil }

// SetWriteBuffer does nothing: writes never wait. quic-go warns without it.
func (c *Conn) SetWriteBuffer(bytes int) error { return nil }

// change applies a change to an open endpoint, and has its reader take note.
func (c *Conn) change(op string, apply func()) error {
	c.network.mu.Lock()
	defer c.network.mu.Unlock()
	if c.closed {
		return c.fail(op, nil, net.ErrClosed)
	}
	apply()
	c.wakeReader()
	return nil
}

func (c *Conn) usable(deadline time.Time) error {
	switch {
	case c.closed:
		return net.ErrClosed
	case !deadline.IsZero() && time.Until(deadline) <= 0:
		return os.ErrDeadlineExceeded
	}
	return nil
}

func (c *Conn) fail(op string, remote net.Addr, err error) error {
	return &net.OpError{Op: op, Net: "udp", Source: c.LocalAddr(), Addr: remote, Err: err}
}
