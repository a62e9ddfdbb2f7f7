//go:build linux && amd64

package playtest

import (
	"context"
	"io"
	"net"
	"os"
	"sync"
	"time"

	sys "golang.org/x/sys/unix"

	"github.com/netlab/netlab/internal/tool/proxy/tunnel"
)

func (v *virtualTime) listenTCP(facing string, accept func(tunnel.Conn)) (uint16, error) {
	listener, port, err := v.bind(sys.SOCK_STREAM)
	if err != nil {
		return 0, err
	}
	sendAtOnce(listener)
	if err := sys.Listen(listener, sys.SOMAXCONN); err != nil {
		return 0, err
	}
	v.programs.Ports[port] = true
	return port, v.watch(listener, func() {
		v.rouse()
		for {
			descriptor, _, err := sys.Accept4(listener, sys.SOCK_NONBLOCK|sys.SOCK_CLOEXEC)
			if err != nil {
				return
			}
			if conn, err := v.newConn(facing, descriptor); err == nil {
				accept(conn)
			}
		}
	})
}

// sendAtOnce keeps the kernel from holding bytes back for one of its timers, which keep real time.
func sendAtOnce(descriptor int) {
	_ = sys.SetsockoptInt(descriptor, sys.IPPROTO_TCP, sys.TCP_NODELAY, 1)
	_ = sys.SetsockoptString(descriptor, sys.IPPROTO_TCP, sys.TCP_CONGESTION, "reno") // which every kernel has
}

func (v *virtualTime) dialTCP(ctx context.Context, facing string, port uint16) (tunnel.Conn, error) {
	descriptor, err := newSocket(sys.SOCK_STREAM)
	if err != nil {
		return nil, err
	}
	sendAtOnce(descriptor)
	conn, err := v.newConn(facing, descriptor)
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	err = conn.retry(conn.writable, func() error {
		switch err := sys.Connect(descriptor, sockaddrOf(loopback(port))); err {
		case sys.EINPROGRESS, sys.EALREADY:
			return sys.EAGAIN
		default:
			return err
		}
	})
	if err != nil {
		conn.Close()
		return nil, err
	}
	conn.stir()
	return conn, nil
}

// virtualConn is a tunnel.Conn whose calls wait on channels, so that the bubble knows when they all wait.
type virtualConn struct {
	// stir tells the program at the other end to look.
	stir               func()
	readable, writable chan struct{}
	closed             chan struct{}

	mu         sync.Mutex
	descriptor int
	// writeTimer sets writeLate.
	writeTimer *time.Timer
	writeLate  bool
}

func (v *virtualTime) newConn(facing string, descriptor int) (*virtualConn, error) {
	c := &virtualConn{
		stir: func() { v.stir(facing) }, descriptor: descriptor,
		readable: make(chan struct{}, 1), writable: make(chan struct{}, 1), closed: make(chan struct{}),
	}
	err := v.watch(descriptor, func() {
		v.rouse()
		signal(c.readable)
		signal(c.writable)
	}, sys.EPOLLOUT)
	if err != nil {
		sys.Close(descriptor)
	}
	return c, err
}

// use makes a call on the descriptor, unless that is closed.
func (c *virtualConn) use(call func() error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	select {
	case <-c.closed:
		return net.ErrClosed
	default:
		return call()
	}
}

// retry makes a call until it does not ask to be made again.
func (c *virtualConn) retry(ready chan struct{}, call func() error) error {
	for {
		if err := c.use(call); err != sys.EAGAIN {
			return err
		}
		select {
		case <-ready:
		case <-c.closed:
		}
	}
}

func (c *virtualConn) Read(into []byte) (n int, err error) {
	err = c.retry(c.readable, func() error {
		n, err = sys.Read(c.descriptor, into)
		// A program that uses Nagle's algorithm waits for the acknowledgement, which the kernel would put off.
		_ = sys.SetsockoptInt(c.descriptor, sys.IPPROTO_TCP, sys.TCP_QUICKACK, 1)
		return err
	})
	switch {
	case err != nil:
		return 0, err
	case n == 0:
		return 0, io.EOF
	case n >= mayHaveBeenFull:
		c.stir()
	}
	return n, nil
}

func (c *virtualConn) Write(from []byte) (written int, err error) {
	err = c.retry(c.writable, func() error {
		for written < len(from) {
			if c.writeLate {
				return os.ErrDeadlineExceeded
			}
			n, err := sys.SendmsgN(c.descriptor, from[written:], nil, nil, sys.MSG_NOSIGNAL)
			if err != nil {
				return err
			}
			written += n
			c.stir()
		}
		return nil
	})
	return written, err
}

func (c *virtualConn) SetWriteDeadline(deadline time.Time) error {
	return c.use(func() error {
		if c.writeTimer != nil {
			c.writeTimer.Stop()
		}
		c.writeLate = false
		c.writeTimer = time.AfterFunc(time.Until(deadline), func() {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.writeLate = true
			signal(c.writable)
		})
		return nil
	})
}

func (c *virtualConn) SetLinger(seconds int) error {
	return c.use(func() error {
		return sys.SetsockoptLinger(c.descriptor, sys.SOL_SOCKET, sys.SO_LINGER, &sys.Linger{Onoff: 1, Linger: int32(seconds)})
	})
}

func (c *virtualConn) CloseWrite() error {
	defer c.stir()
	return c.use(func() error { return sys.Shutdown(c.descriptor, sys.SHUT_WR) })
}

func (c *virtualConn) Close() error {
	defer c.stir()
	return c.use(func() error {
		close(c.closed)
		return sys.Close(c.descriptor)
	})
}
