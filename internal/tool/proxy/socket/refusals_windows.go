package socket

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// AskForRefusals makes Receive fail once for each datagram that found its port closed. Go turns that off on Windows.
func (s *Socket) AskForRefusals() {
	withDescriptor(s.UDPConn, func(fd uintptr) {
		on, returned := uint32(1), uint32(0)
		// Go has just made the same call, and gives no socket if it fails.
		_ = windows.WSAIoctl(windows.Handle(fd), windows.SIO_UDP_CONNRESET, (*byte)(unsafe.Pointer(&on)), uint32(unsafe.Sizeof(on)),
			nil, 0, &returned, nil, 0)
	})
}
