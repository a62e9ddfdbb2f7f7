package proxy

import (
	"cmp"
	"context"
	"net"
	"net/netip"
	"sync"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/proxy/socket"
	"github.com/netlab/netlab/lab/link"
)

// patience is how long a test waits for what must happen. Only a failing test uses it up.
const patience = 10 * time.Second

var anyPort = netip.MustParseAddrPort("127.0.0.1:0")

// rig is a running proxy with a server behind it.
type rig struct {
	*Proxy
	t      *testing.T
	server end
	stop   func() *Results
}

func player(name string, up, down link.Config) plan.Player {
	return plan.Player{Name: name, Link: plan.Link{Up: plan.Schedule{Base: up}, Down: plan.Schedule{Base: down}}}
}

// newRig gives generous values to the settings that c leaves out.
func newRig(t *testing.T, c Config) *rig {
	t.Parallel()
	server := newEnd(t, anyPort)
	c.Listen, c.To = cmp.Or(c.Listen, anyPort), cmp.Or(c.To, server.Addr())
	if c.Players == nil {
		c.Players = []plan.Player{{Name: "p1"}}
	}
	if c.MaxClients == 0 {
		c.MaxClients = 8
	}
	if c.MaxHeld == 0 {
		c.MaxHeld = 1 << 20
	}
	if c.Idle == 0 {
		c.Idle = time.Hour
	}
	p, err := Open(c)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	results := make(chan *Results)
	go func() { results <- p.Run(ctx) }()
	stop := sync.OnceValue(func() *Results { cancel(); return <-results })
	t.Cleanup(func() { stop() })
	return &rig{p, t, server, stop}
}

func (r *rig) await(what string, holds func(Counts) bool) {
	r.t.Helper()
	for start := time.Now(); !holds(r.Counts()); time.Sleep(time.Millisecond) {
		if time.Since(start) > patience {
			r.t.Fatalf("never saw %s: %+v", what, r.Counts())
		}
	}
}

// end is a game's client or server.
type end struct {
	*socket.Socket
	t *testing.T
}

func newEnd(t *testing.T, addr netip.AddrPort) end {
	t.Helper()
	conn, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(addr))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return end{socket.New(conn), t}
}

func (e end) send(to netip.AddrPort, text string) {
	e.t.Helper()
	if _, err := e.WriteToUDPAddrPort([]byte(text), to); err != nil {
		e.t.Fatal(err)
	}
}

func (e end) next() socket.Datagram {
	e.t.Helper()
	e.SetReadDeadline(time.Now().Add(patience))
	d, err := e.Receive()
	if err != nil {
		e.t.Fatal(err)
	}
	return d
}

// expect returns who sent the next datagram, which must be text.
func (e end) expect(text string) netip.AddrPort {
	e.t.Helper()
	d := e.next()
	if string(d.Payload) != text {
		e.t.Fatalf("got %.40q, want %.40q", d.Payload, text)
	}
	return d.From
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
