package socket

import (
	"net"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

func askForStamps(conn *net.UDPConn) {
	withDescriptor(conn, func(fd uintptr) {
		_ = unix.SetsockoptInt(int(fd), unix.SOL_SOCKET, unix.SO_TIMESTAMPNS, 1) // without them, Arrived is the time of reading
	})
}

// Receive waits for a datagram.
func (s *Socket) Receive() (Datagram, error) {
	n, controlBytes, _, from, err := s.ReadMsgUDPAddrPort(s.payload[:], s.control[:])
	if err != nil {
		return Datagram{}, err
	}
	now := time.Now()
	// The stamp is on the wall clock, which may be set. Taken as an age, it keeps now's monotonic reading.
	return Datagram{s.payload[:n], from, now.Add(-age(s.control[:controlBytes], now)), s.control[:controlBytes]}, nil
}

func age(control []byte, now time.Time) time.Duration {
	var stamp unix.Timespec
	if len(control) < unix.CmsgLen(int(unsafe.Sizeof(stamp))) {
		return 0
	}
	header, data, _, err := unix.ParseOneSocketControlMessage(control)
	if err != nil || header.Level != unix.SOL_SOCKET || header.Type != unix.SCM_TIMESTAMPNS {
		return 0
	}
	copy(unsafe.Slice((*byte)(unsafe.Pointer(&stamp)), unsafe.Sizeof(stamp)), data)
	return max(0, time.Duration(now.UnixNano()-stamp.Nano()))
}

// Dropped returns how many datagrams the kernel has dropped at this socket, which must be open.
func (s *Socket) Dropped() (datagrams int64, known bool) {
	withDescriptor(s.UDPConn, func(fd uintptr) { datagrams, known = DroppedAt(fd) })
	return datagrams, known
}

// DroppedAt is Dropped for a bare descriptor.
func DroppedAt(fd uintptr) (datagrams int64, known bool) {
	var info [unix.SK_MEMINFO_VARS]uint32
	size := uint32(unsafe.Sizeof(info))
	_, _, errno := unix.Syscall6(unix.SYS_GETSOCKOPT, fd, unix.SOL_SOCKET, unix.SO_MEMINFO,
		uintptr(unsafe.Pointer(&info)), uintptr(unsafe.Pointer(&size)), 0)
	return int64(info[unix.SK_MEMINFO_DROPS]), errno == 0
}
