package tunnel

import (
	"errors"

	"github.com/netlab/netlab/internal/base/quicwire"
)

// Link is the two ends of the link that a tunnel's packets cross: the client's, which sends on way 0, and the server's.
type Link [2]*quicwire.Socket

// NewLink returns one whose ends hand their packets to send, which must not wait nor keep the packet.
func NewLink(send func(way int, packet []byte)) (l Link) {
	const inboxPackets = Window / 1000 // a whole window of full packets may come off a link at once
	for way := range l {
		l[way] = quicwire.NewSocket(way, inboxPackets, func(packet []byte) { send(way, packet) })
	}
	return l
}

// Deliver gives a packet that went one way to the end at which it arrives.
func (l Link) Deliver(way int, packet []byte) error {
	select {
	case l[1-way].Inbox <- packet:
		return nil
	default:
		return errors.New("packets came off a link faster than their connection took them")
	}
}
