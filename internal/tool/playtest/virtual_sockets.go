//go:build linux && amd64

package playtest

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"sync"
	"time"

	sys "golang.org/x/sys/unix"

	"github.com/netlab/netlab/internal/base/virtual"
	"github.com/netlab/netlab/internal/tool/proxy/socket"
)

// sockets are those of virtual time. They are bare descriptors, since Go's poller would wake on a thread of its own,
// in real time. Loopback delivers a packet before its send returns, so one look after each turn of a program finds all that it sent.
type sockets struct {
	poller   int
	events   [64]sys.EpollEvent
	datagram [1 << 16]byte
	udp      []int
	// lastPort is the newest that was tried.
	lastPort uint16

	mu       sync.Mutex
	watchers map[int32]func()
}

func (s *sockets) open() (err error) {
	s.watchers, s.lastPort = map[int32]func(){}, firstPort-1
	s.poller, err = sys.EpollCreate1(sys.EPOLL_CLOEXEC)
	return err
}

// watch has ready return a function whenever something new happens to a descriptor.
func (s *sockets) watch(descriptor int, take func(), more ...uint32) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.watchers[int32(descriptor)] = take
	event := &sys.EpollEvent{Events: sys.EPOLLIN | sys.EPOLLET | cmp.Or(more...), Fd: int32(descriptor)}
	return sys.EpollCtl(s.poller, sys.EPOLL_CTL_ADD, descriptor, event)
}

func (s *sockets) ready() (takers []func()) {
	n, _ := sys.EpollWait(s.poller, s.events[:], 0) // it cannot wait, and so cannot be interrupted
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, event := range s.events[:max(0, n)] {
		takers = append(takers, s.watchers[event.Fd])
	}
	return takers
}

// The ports lie under those that Linux hands out, so no other match's socket can take one that a program has yet to bind.
const firstPort, lastPort = 20000, 32767

// bind returns a socket on the next port that is free, and that no other match has claimed.
func (s *sockets) bind(kind int) (descriptor int, port uint16, err error) {
	descriptor, err = newSocket(kind)
	for err == nil && s.lastPort < lastPort {
		s.lastPort++
		if virtual.Claim(fmt.Sprint("port-", s.lastPort)) && sys.Bind(descriptor, sockaddrOf(loopback(s.lastPort))) == nil {
			return descriptor, s.lastPort, nil
		}
	}
	return 0, 0, cmp.Or(err, fmt.Errorf("none is free from %d to %d", firstPort, lastPort))
}

func newSocket(kind int) (int, error) {
	return sys.Socket(sys.AF_INET, kind|sys.SOCK_NONBLOCK|sys.SOCK_CLOEXEC, 0)
}

func sockaddrOf(a netip.AddrPort) *sys.SockaddrInet4 {
	return &sys.SockaddrInet4{Port: int(a.Port()), Addr: a.Addr().As4()}
}

func (v *virtualTime) reservePort(tcp bool) (uint16, error) {
	kind := sys.SOCK_DGRAM
	if tcp {
		kind = sys.SOCK_STREAM
	}
	descriptor, port, err := v.bind(kind)
	if err != nil {
		return 0, err
	}
	return port, sys.Close(descriptor)
}

func (v *virtualTime) openUDP(facing string, take func(netip.AddrPort, []byte, time.Time)) (udpPort, error) {
	descriptor, port, err := v.bind(sys.SOCK_DGRAM)
	if err != nil {
		return udpPort{}, err
	}
	_ = sys.SetsockoptInt(descriptor, sys.SOL_SOCKET, sys.SO_RCVBUF, socket.BufferBytes) // a drop is counted
	v.udp, v.programs.Ports[port] = append(v.udp, descriptor), true
	send := func(payload []byte, to netip.AddrPort) error {
		v.stir(facing)
		return sys.Sendto(descriptor, payload, 0, sockaddrOf(to))
	}
	return udpPort{port, send}, v.watch(descriptor, func() {
		for {
			n, from, err := sys.Recvfrom(descriptor, v.datagram[:], 0)
			if errors.Is(err, sys.EAGAIN) {
				return
			}
			if from, ok := from.(*sys.SockaddrInet4); ok {
				take(netip.AddrPortFrom(netip.AddrFrom4(from.Addr), uint16(from.Port)), v.datagram[:n], v.now())
			}
		}
	})
}

// closeSockets leaves the descriptors to the end of the process. Nothing reads them unless time passes.
func (s *sockets) closeSockets() (dropped int64) {
	for _, descriptor := range s.udp {
		count, _ := socket.DroppedAt(uintptr(descriptor))
		dropped += count
	}
	return dropped
}
