//go:build linux && amd64

package virtual

import (
	"fmt"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Claim takes a name for as long as this process lives, and reports false if another process on the machine has it.
// It lets worlds that run side by side share out the cores and the ports.
func Claim(name string) bool {
	// An abstract socket's name needs no file, and goes with its process. Nothing can connect, as it never listens.
	descriptor, err := unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err == nil && unix.Bind(descriptor, &unix.SockaddrUnix{Name: "@netlab-" + name}) != nil {
		unix.Close(descriptor)
		return false
	}
	return true
}

// claimCore returns one of those that the fewest worlds have. It tries first the one that the system chose for this thread.
func claimCore() int {
	var allowed unix.CPUSet
	var current uint32
	_, _, _ = unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&current)), 0, 0)
	if unix.SchedGetaffinity(0, &allowed) != nil {
		return int(current)
	}
	const cores = int(8 * unsafe.Sizeof(allowed))
	for tried := 0; ; tried++ {
		if core := (int(current) + tried) % cores; allowed.IsSet(core) && Claim(fmt.Sprint("core-", core, "-", tried/cores)) {
			return core
		}
	}
}
