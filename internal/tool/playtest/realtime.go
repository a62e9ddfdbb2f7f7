package playtest

import (
	"context"
	"errors"
	"io"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/netlab/netlab/internal/base/process"
	"github.com/netlab/netlab/internal/base/timetable"
	"github.com/netlab/netlab/internal/tool/proxy/socket"
	"github.com/netlab/netlab/internal/tool/proxy/tunnel"
)

// realTime is the [world] of the machine's own clock. It has a goroutine for each socket, and one for the timetable.
type realTime struct {
	held    timetable.Timetable
	stop    func()
	workers sync.WaitGroup
	// reserved holds the programs' ports until the first starts, so that no socket of netlab's takes one.
	reserved []io.Closer

	mu      sync.Mutex
	sockets []io.Closer
	closed  bool
}

func newRealTime() (*realTime, error) {
	alarm, err := timetable.NewAlarm()
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	r := &realTime{stop: stop}
	r.workers.Go(func() { r.held.Run(ctx, alarm) })
	return r, nil
}

func (*realTime) now() time.Time { return time.Now() }

func (*realTime) pass(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err()
}

func (r *realTime) at(due time.Time, do func()) { r.held.Add(due, do) }

func (r *realTime) reservePort(tcp bool) (uint16, error) {
	if tcp {
		listener, err := net.ListenTCP("tcp4", net.TCPAddrFromAddrPort(loopback(0)))
		if err != nil {
			return 0, err
		}
		r.reserved = append(r.reserved, listener)
		return listener.Addr().(*net.TCPAddr).AddrPort().Port(), nil
	}
	conn, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(loopback(0)))
	if err != nil {
		return 0, err
	}
	r.reserved = append(r.reserved, conn)
	return conn.LocalAddr().(*net.UDPAddr).AddrPort().Port(), nil
}

func (r *realTime) releasePorts() {
	for _, port := range r.reserved {
		port.Close()
	}
	r.reserved = nil
}

// serve calls next again and again, until the socket is closed.
func (r *realTime) serve(s io.Closer, next func() error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		s.Close()
		return
	}
	r.sockets = append(r.sockets, s)
	r.workers.Go(func() {
		for !errors.Is(next(), net.ErrClosed) {
		}
	})
}

func (r *realTime) openUDP(_ string, take func(netip.AddrPort, []byte, time.Time)) (udpPort, error) {
	conn, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(loopback(0)))
	if err != nil {
		return udpPort{}, err
	}
	s := socket.New(conn)
	r.serve(s, func() error {
		d, err := s.Receive()
		if err == nil {
			take(d.From, d.Payload, d.Arrived)
		}
		return err
	})
	return udpPort{s.Addr().Port(), func(payload []byte, to netip.AddrPort) error {
		_, err := s.WriteToUDPAddrPort(payload, to)
		return err
	}}, nil
}

func (r *realTime) listenTCP(_ string, accept func(tunnel.Conn)) (uint16, error) {
	listener, err := net.ListenTCP("tcp4", net.TCPAddrFromAddrPort(loopback(0)))
	if err != nil {
		return 0, err
	}
	r.serve(listener, func() error {
		conn, err := listener.AcceptTCP() // Go sets TCP_NODELAY, here and when it dials
		if err == nil {
			accept(conn)
		} else {
			time.Sleep(10 * time.Millisecond) // out of files, most likely, which would make the loop spin
		}
		return err
	})
	return listener.Addr().(*net.TCPAddr).AddrPort().Port(), nil
}

func (*realTime) dialTCP(ctx context.Context, _ string, port uint16) (tunnel.Conn, error) {
	return new(net.Dialer).DialTCP(ctx, "tcp", netip.AddrPort{}, loopback(port))
}

func (r *realTime) closeSockets() (dropped int64) {
	r.releasePorts()
	r.stop()
	r.mu.Lock()
	r.closed = true
	r.mu.Unlock()
	for _, s := range r.sockets {
		if udp, ok := s.(*socket.Socket); ok {
			count, _ := udp.Dropped()
			dropped += count
		}
		s.Close()
	}
	r.workers.Wait()
	return dropped
}

func (r *realTime) start(_ context.Context, _ string, command []string, output *log) (running, error) {
	r.releasePorts()
	started, err := process.Start(command, nil)
	if err != nil {
		return nil, err
	}
	p := realProgram{started, make(chan struct{})}
	go func() {
		defer close(p.drained)
		output.copyFrom(started.Stdout)
	}()
	return p, nil
}

type realProgram struct {
	process *process.Process
	// drained is closed when its output has ended.
	drained chan struct{}
}

func (p realProgram) outcome() string {
	select {
	case <-p.process.Ended():
	default:
		return ""
	}
	select {
	case <-p.drained:
	case <-time.After(time.Second): // a process that got away may hold the output open
	}
	return p.process.Outcome()
}

func (realProgram) remark() string { return "" }
func (p realProgram) noteFamily()  { p.process.NoteFamily() }
func (p realProgram) stop()        { p.process.Stop() }
