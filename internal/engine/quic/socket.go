package quic

import (
	"slices"

	"github.com/netlab/netlab/internal/base/quicwire"
)

// socket is one end of one link. The match moves its packets, one at a time and
// in a fixed order, which is what makes a run repeat.
type socket struct {
	*quicwire.Socket
	outbox mailbox
}

// newSocket tells stirred of each write, since quic-go sends on timers of its own.
func newSocket(route int, stirred chan<- struct{}) *socket {
	s := new(socket)
	s.Socket = quicwire.NewSocket(route, 1, func(packet []byte) {
		s.outbox.put(slices.Clone(packet))
		stir(stirred)
	})
	return s
}

func stir(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
