//go:build linux || windows

package socket

import "net"

func withDescriptor(conn *net.UDPConn, use func(fd uintptr)) {
	if raw, err := conn.SyscallConn(); err == nil {
		_ = raw.Control(use) // it fails only once the connection is closed
	}
}
