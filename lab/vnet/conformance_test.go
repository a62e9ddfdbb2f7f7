package vnet_test

import (
	"bytes"
	"errors"
	"net"
	"os"
	"runtime"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/netlab/netlab/lab/vnet"
)

const ms = time.Millisecond

// sockets are two endpoints that reach each other, and an address that takes nothing from a.
type sockets struct {
	*testing.T
	a, b    net.PacketConn
	nowhere net.Addr
}

func TestEndpointsBehaveAsUDPSockets(t *testing.T) {
	for name, check := range conformance {
		t.Run(name+"/loopback", func(t *testing.T) { check(loopback(t)) })
		t.Run(name+"/real time", func(t *testing.T) { check(simulated(t)) })
		t.Run(name+"/virtual time", func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { check(simulated(t)) })
		})
	}
}

func loopback(t *testing.T) sockets {
	if runtime.GOOS != "linux" {
		t.Skip("the reference is Linux's UDP")
	}
	open := func(c *net.UDPConn, err error) *net.UDPConn {
		succeed(t, err)
		t.Cleanup(func() { c.Close() })
		succeed(t, c.SetReadBuffer(200_000))
		return c
	}
	local := &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)}
	a, b := open(net.ListenUDP("udp4", local)), open(net.ListenUDP("udp4", local))
	// A socket connected to b refuses a's packets, and keeps other programs off its port.
	deaf := open(net.DialUDP("udp4", local, b.LocalAddr().(*net.UDPAddr)))
	return sockets{t, a, b, deaf.LocalAddr()}
}

func simulated(t *testing.T) sockets {
	a, b := pair(t, vnet.Link{})
	return sockets{t, a, b, join(t, b, vnet.Link{}).LocalAddr()}
}

var conformance = map[string]func(sockets){
	"a reply reaches the sender": func(s sockets) {
		s.send("ping")
		_, from, err := s.b.ReadFrom(make([]byte, 9))
		succeed(s.T, err)
		equal(s.T, from.String(), s.a.LocalAddr().String())
		udp := from.(*net.UDPAddr)
		udp.IP = udp.IP.To16()
		write(s.T, s.b, udp, []byte("pong"))
		equal(s.T, read(s.T, s.a, 9), "pong")
	},
	"the writer keeps its buffer": func(s sockets) {
		b := []byte("kept")
		write(s.T, s.a, s.b.LocalAddr(), b)
		clear(b)
		equal(s.T, read(s.T, s.b, 9), "kept")
	},
	"a short buffer loses the rest": func(s sockets) {
		s.send("first", "second", "third")
		equal(s.T, read(s.T, s.b, 2), "fi")
		equal(s.T, read(s.T, s.b, 0), "")
		equal(s.T, read(s.T, s.b, 9), "third")
	},
	"an empty datagram arrives": func(s sockets) {
		s.send("", "next")
		equal(s.T, read(s.T, s.b, 9), "")
		equal(s.T, read(s.T, s.b, 9), "next")
	},
	"an oversized datagram is refused": func(s sockets) {
		_, err := s.a.WriteTo(make([]byte, 65_508), s.b.LocalAddr())
		s.failed(err, syscall.EMSGSIZE)
		write(s.T, s.a, s.b.LocalAddr(), make([]byte, 65_507))
		equal(s.T, len(read(s.T, s.b, 70_000)), 65_507)
	},
	"an unknown destination is no error": func(s sockets) {
		write(s.T, s.a, s.nowhere, []byte("astray"))
		s.send("next")
		equal(s.T, read(s.T, s.b, 9), "next")
		s.silent(s.a)
	},
	"a malformed address is refused": func(s sockets) {
		b := s.b.LocalAddr().(*net.UDPAddr)
		for _, addr := range []net.Addr{nil, &net.TCPAddr{IP: b.IP, Port: b.Port}, &net.UDPAddr{IP: b.IP, Port: b.Port + 1<<16}} {
			_, err := s.a.WriteTo(nil, addr)
			s.failed(err, syscall.EINVAL)
		}
	},
	"a full receive buffer drops the newest": func(s sockets) {
		const sent = 200
		for i := range sent {
			write(s.T, s.a, s.b.LocalAddr(), bytes.Repeat([]byte{byte(i)}, 30_000))
		}
		kept := 0
		for first := make([]byte, 1); ; kept++ {
			succeed(s.T, s.b.SetReadDeadline(time.Now().Add(200*ms)))
			if _, _, err := s.b.ReadFrom(first); err != nil {
				break
			}
			equal(s.T, int(first[0]), kept)
		}
		if kept == 0 || kept == sent {
			s.Fatalf("kept %d of %d", kept, sent)
		}
		succeed(s.T, s.b.SetReadDeadline(time.Time{}))
		s.send("room")
		equal(s.T, read(s.T, s.b, 9), "room")
	},
	"a past deadline fails a read that has data": func(s sockets) {
		s.send("waiting")
		succeed(s.T, s.b.SetDeadline(time.Unix(1, 0)))
		s.failed(<-s.reading(1), os.ErrDeadlineExceeded)
		_, err := s.b.WriteTo(nil, s.a.LocalAddr())
		s.failed(err, os.ErrDeadlineExceeded)
		succeed(s.T, s.b.SetDeadline(time.Time{}))
		equal(s.T, read(s.T, s.b, 9), "waiting")
	},
	"each deadline leaves the other alone": func(s sockets) {
		succeed(s.T, s.a.SetReadDeadline(time.Unix(1, 0)))
		succeed(s.T, s.b.SetWriteDeadline(time.Unix(1, 0)))
		s.send("through")
		equal(s.T, read(s.T, s.b, 9), "through")
		_, err := s.b.WriteTo(nil, s.a.LocalAddr())
		s.failed(err, os.ErrDeadlineExceeded)
	},
	"a future deadline ends a read": func(s sockets) { s.silent(s.b) },
	"a deadline brought forward ends every read": func(s sockets) {
		succeed(s.T, s.b.SetReadDeadline(time.Now().Add(time.Hour)))
		start, results := time.Now(), s.reading(3)
		succeed(s.T, s.b.SetReadDeadline(time.Now()))
		for range 3 {
			s.failed(<-results, os.ErrDeadlineExceeded)
		}
		equal(s.T, time.Since(start) < time.Hour, true)
	},
	"a deadline put off keeps a read waiting": func(s sockets) {
		first := time.Now().Add(250 * ms)
		succeed(s.T, s.b.SetReadDeadline(first))
		results := s.reading(1)
		succeed(s.T, s.b.SetReadDeadline(first.AddDate(500, 0, 0)))
		time.Sleep(time.Until(first) + 10*ms)
		s.send("late")
		succeed(s.T, <-results)
	},
	"closing ends every call": func(s sockets) {
		results := s.reading(3)
		succeed(s.T, s.b.Close())
		for range 3 {
			s.failed(<-results, net.ErrClosed)
		}
		_, err := s.b.WriteTo(nil, s.a.LocalAddr())
		s.failed(err, net.ErrClosed)
		s.failed(s.b.SetDeadline(time.Time{}), net.ErrClosed)
		s.failed(s.b.Close(), net.ErrClosed)
	},
	"a packet outlives its sender": func(s sockets) {
		s.send("last")
		succeed(s.T, s.a.Close())
		equal(s.T, read(s.T, s.b, 9), "last")
	},
	"concurrent readers get each datagram once": func(s sockets) {
		var got [64]int
		var all sync.WaitGroup
		for i := range got {
			all.Go(func() { got[read(s.T, s.b, 1)[0]]++ })
			all.Go(func() { write(s.T, s.a, s.b.LocalAddr(), []byte{byte(i)}) })
			all.Go(func() { succeed(s.T, s.b.SetDeadline(time.Now().Add(time.Minute))) })
		}
		all.Wait()
		for _, times := range got {
			equal(s.T, times, 1)
		}
	},
}

func (s sockets) send(texts ...string) {
	for _, text := range texts {
		write(s.T, s.a, s.b.LocalAddr(), []byte(text))
	}
}

// reading starts reads on b and gives them time to block.
func (s sockets) reading(readers int) <-chan error {
	results := make(chan error, readers)
	for range readers {
		go func() {
			_, _, err := s.b.ReadFrom(make([]byte, 9))
			results <- err
		}()
	}
	time.Sleep(5 * ms)
	return results
}

// silent checks that a read on c lasts until its deadline.
func (s sockets) silent(c net.PacketConn) {
	deadline := time.Now().Add(10 * ms)
	succeed(s.T, c.SetReadDeadline(deadline))
	_, _, err := c.ReadFrom(make([]byte, 9))
	s.failed(err, os.ErrDeadlineExceeded)
	equal(s.T, time.Now().Before(deadline), false)
}

func (s sockets) failed(err, cause error) {
	s.Helper()
	op, ok := err.(*net.OpError)
	if !ok || !errors.Is(err, cause) || op.Timeout() != (cause == os.ErrDeadlineExceeded) {
		s.Fatalf("got %T %v, want a *net.OpError for %v", err, err, cause)
	}
}
