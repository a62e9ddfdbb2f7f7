package playtest

import (
	"context"
	"net/netip"
	"time"

	"github.com/netlab/netlab/internal/tool/proxy/tunnel"
)

// world is the clock that a playtest runs on, with the processes and sockets that keep to it.
// A socket faces one machine, by name, whose program is the only one that it sends to.
type world interface {
	now() time.Time
	// pass lets some time go by.
	pass(ctx context.Context, d time.Duration) error
	// at does something at an instant.
	at(due time.Time, do func())

	// start runs a command, and gives its output to the log.
	start(ctx context.Context, machine string, command []string, output *log) (running, error)

	// reservePort returns one for a program to listen on.
	reservePort(tcp bool) (uint16, error)
	// openUDP opens a port, and hands its datagrams to take, one at a time. A payload lasts only for that call.
	openUDP(facing string, take func(from netip.AddrPort, payload []byte, at time.Time)) (udpPort, error)
	listenTCP(facing string, accept func(tunnel.Conn)) (port uint16, err error)
	dialTCP(ctx context.Context, facing string, port uint16) (tunnel.Conn, error)
	// closeSockets returns how many datagrams the system dropped at them. Nothing is handed on afterwards.
	closeSockets() (dropped int64)
}

// udpPort is an open one.
type udpPort struct {
	number uint16
	send   func(payload []byte, to netip.AddrPort) error
}

// running is a program's processes.
type running interface {
	// outcome is empty until the program has ended, and its output is in the log.
	outcome() string
	// remark is any sentence that may help to explain a fault.
	remark() string
	// noteFamily remembers what it has started so far, for stop.
	noteFamily()
	stop()
}

func loopback(port uint16) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), port)
}
