//go:build linux && amd64

package virtual

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// connect refuses to reach a program that is not on the clock, whose answers would come at any time.
// To the caller the machine is offline, and nothing else runs on it.
func (w *World) connect(t *thread) {
	address := make([]byte, min(uint32(*t.arg(2)), unix.SizeofSockaddrAny))
	t.process.read(*t.arg(1), address)
	name, errno := w.checkInside(address)
	if errno == 0 {
		w.stopPacing(t)
		return
	}
	const mostRefused = 3
	if p := t.program; len(p.Refused) < mostRefused && !slices.Contains(p.Refused, name) {
		p.Refused = append(p.Refused, name)
	}
	w.refuse(t, errno)
}

// checkInside takes a sockaddr. If that is outside the world, it returns its name and the error to give.
func (w *World) checkInside(address []byte) (name string, errno unix.Errno) {
	var sockets []string
	switch to, path := parseAddress(address); {
	case path != "":
		name, sockets = path, socketsAt(func(row []string) bool { return row[len(row)-1] == path }, 6, "unix")
	case !to.IsValid() || w.Ports[to.Port()] && to.Addr().IsLoopback():
		return "", 0
	case !to.Addr().IsLoopback() && !to.Addr().IsUnspecified():
		return to.String(), unix.ENETUNREACH
	default:
		const listening, unconnected = "0A", "07"
		port := fmt.Sprintf(":%04X", to.Port())
		serves := func(row []string) bool {
			return strings.HasSuffix(row[1], port) && (row[3] == listening || row[3] == unconnected)
		}
		name, sockets = to.String(), socketsAt(serves, 9, "tcp", "tcp6", "udp", "udp6")
	}
	if len(sockets) == 0 { // the kernel will refuse
		return "", 0
	}
	open := w.openFiles()
	if slices.ContainsFunc(sockets, func(socket string) bool { return open[socket] }) {
		return "", 0
	}
	return name, unix.ECONNREFUSED
}

// parseAddress returns the IP address and port in a sockaddr, or its path as /proc shows it, or neither.
func parseAddress(address []byte) (_ netip.AddrPort, path string) {
	if len(address) < 3 {
		return netip.AddrPort{}, ""
	}
	var ip netip.Addr
	switch family := binary.NativeEndian.Uint16(address); {
	case family == unix.AF_UNIX && address[2] == 0:
		return netip.AddrPort{}, string(bytes.ReplaceAll(address[2:], []byte{0}, []byte("@")))
	case family == unix.AF_UNIX:
		return netip.AddrPort{}, unix.ByteSliceToString(address[2:])
	case family == unix.AF_INET && len(address) >= 8:
		ip = netip.AddrFrom4([4]byte(address[4:]))
	case family == unix.AF_INET6 && len(address) >= 24:
		ip = netip.AddrFrom16([16]byte(address[8:])).Unmap()
	default:
		return netip.AddrPort{}, ""
	}
	return netip.AddrPortFrom(ip, binary.BigEndian.Uint16(address[2:])), ""
}

// socketsAt returns the sockets whose rows in some tables of /proc/net match, named as openFiles names them.
func socketsAt(matches func(row []string) bool, inodeColumn int, tables ...string) (sockets []string) {
	for _, table := range tables {
		text, _ := os.ReadFile("/proc/net/" + table)
		for line := range strings.Lines(string(text)) {
			if row := strings.Fields(line); len(row) > inodeColumn && matches(row) {
				sockets = append(sockets, "socket:["+row[inodeColumn]+"]")
			}
		}
	}
	return sockets
}

// openFiles returns what the programs have open, by names such as "socket:[1234]".
func (w *World) openFiles() map[string]bool {
	open, seen := map[string]bool{}, map[*process]bool{}
	for _, t := range w.threads {
		if t.gone || seen[t.process] {
			continue
		}
		seen[t.process] = true
		descriptors, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", t.id))
		for _, descriptor := range descriptors {
			name, _ := os.Readlink(descriptor)
			open[name] = true
		}
	}
	return open
}

// stopPacing gives a TCP socket a congestion control that sends at once, before it connects or listens.
// A system's default may be BBR, which spaces packets out by a real timer.
func (w *World) stopPacing(t *thread) {
	const control = "reno"
	t.prepared = !t.prepared
	if t.prepared {
		w.runInstead(t, unix.SYS_SETSOCKOPT, *t.arg(0), unix.IPPROTO_TCP, unix.TCP_CONGESTION, t.lend(control), uint64(len(control)))
		t.repeat(t.regs.Orig_rax)
	}
	w.pause(t)
}
