// Package socket reads UDP datagrams together with what the system knows of
// them: when each arrived, and how many it dropped for want of a reader.
package socket

import (
	"net"
	"net/netip"
	"time"
)

const (
	maxDatagram = 1 << 16
	// BufferBytes lets a burst wait while the reader is off the processor. The system may grant less.
	BufferBytes = 4 << 20
)

// Socket is a UDP connection with one reader.
type Socket struct {
	*net.UDPConn
	payload [maxDatagram]byte
	control [128]byte
}

// Datagram is one that was received. Its Payload lasts until the next Receive.
type Datagram struct {
	Payload []byte
	From    netip.AddrPort
	// Arrived is when the kernel took it in on Linux, and elsewhere when it was read.
	Arrived time.Time
	// control has the system's control messages, and lasts as long as Payload.
	control []byte
}

// New takes over a connection.
func New(conn *net.UDPConn) *Socket {
	_ = conn.SetReadBuffer(BufferBytes) // the default serves, with less room for bursts
	askForStamps(conn)
	return &Socket{UDPConn: conn}
}

// Addr returns the socket's own address.
func (s *Socket) Addr() netip.AddrPort { return s.LocalAddr().(*net.UDPAddr).AddrPort() }
