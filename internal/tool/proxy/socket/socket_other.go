//go:build !linux

package socket

import (
	"net"
	"time"
)

func askForStamps(*net.UDPConn) {}

// Receive waits for a datagram.
func (s *Socket) Receive() (Datagram, error) {
	n, controlBytes, _, from, err := s.ReadMsgUDPAddrPort(s.payload[:], s.control[:])
	if err != nil {
		return Datagram{}, err
	}
	return Datagram{s.payload[:n], from, time.Now(), s.control[:controlBytes]}, nil
}

// Dropped reports that this system does not tell what it dropped.
func (s *Socket) Dropped() (datagrams int64, known bool) { return 0, false }
