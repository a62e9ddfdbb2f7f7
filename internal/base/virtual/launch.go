//go:build linux && amd64

package virtual

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A program is started through a launcher, which is a copy of this executable. The launcher waits until it is traced,
// takes on the filter, and becomes the program.

// launcherName is the launcher's first argument. The others are the program's path and command.
const launcherName = "netlab-virtual-launcher"

const (
	traceOptions  = unix.PTRACE_O_TRACESECCOMP | unix.PTRACE_O_TRACEEXEC | unix.PTRACE_O_TRACESYSGOOD | unix.PTRACE_O_EXITKILL
	traceChildren = unix.PTRACE_O_TRACECLONE | unix.PTRACE_O_TRACEFORK | unix.PTRACE_O_TRACEVFORK
)

// ErrForbidden marks an error that is the system's refusal to let programs be traced.
var ErrForbidden = errors.New("this system does not let netlab trace the programs that it starts")

// prepareToLaunch sets what the programs inherit from this thread. It reports whether their addresses stay random.
func prepareToLaunch(core int) (randomAddresses bool) {
	var one unix.CPUSet
	one.Set(core)
	threads, _ := os.ReadDir("/proc/self/task")
	for _, thread := range threads {
		id, _ := strconv.Atoi(thread.Name())
		_ = unix.SchedSetaffinity(id, &one) // without it, all is slower
	}
	// A thread that is woken then waits until the one that woke it has stopped.
	_ = unix.SchedSetAttr(0, &unix.SchedAttr{Policy: unix.SCHED_BATCH}, 0)
	const fixedAddresses = 0x40000 // ADDR_NO_RANDOMIZE
	_, _, errno := unix.RawSyscall(unix.SYS_PERSONALITY, fixedAddresses, 0, 0)
	return errno != 0
}

// launcher is one that is traced, and on its way to becoming the program.
type launcher struct {
	id int
	// line is a socket on which each side says that it is ready, and the launcher why it failed.
	line *os.File
}

// launch starts the n-th program of a world.
func launch(path string, command, environment []string, n int, input, output *os.File) (*launcher, error) {
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, os.NewSyscallError("socketpair", err)
	}
	l, args := &launcher{line: os.NewFile(uintptr(ends[0]), "launcher")}, append([]string{path}, command...)
	l.id, err = syscall.ForkExec("/proc/self/exe", append([]string{launcherName}, args...), &syscall.ProcAttr{
		Env: padded(environment, args, n), Files: []uintptr{input.Fd(), output.Fd(), output.Fd(), uintptr(ends[1])},
		Sys: &syscall.SysProcAttr{Setpgid: true}, // so that a signal to its group reaches nothing else
	})
	unix.Close(ends[1])
	if err != nil {
		l.close()
		return nil, err
	}
	var ready [1]byte
	_, _ = l.line.Read(ready[:])
	if err := ptrace(unix.PTRACE_SEIZE, l.id, 0, traceOptions); err != nil {
		l.close() // which ends it
		_, _ = unix.Wait4(l.id, nil, 0, nil)
		return nil, fmt.Errorf("%w (ptrace: %w)", ErrForbidden, err)
	}
	_, _ = l.line.Write(ready[:])
	return l, nil
}

// padded returns an environment that puts the n-th program's stack at an address of its own, whatever the lengths of the
// other variables and its arguments. Programs that draw their ids from an address would otherwise draw the same.
func padded(environment, args []string, n int) []string {
	const block, apart, perString = 1 << 15, 64, 1 + 8 // a string has its end and its pointer
	size := len(strings.Join(environment, "")) + len(strings.Join(args, "")) + perString*(len(environment)+len(args))
	return append(slices.Clip(environment), "NETLAB_PADDING="+strings.Repeat("x", block-size%block+n*apart))
}

func (l *launcher) close() { l.line.Close() }

// failure says why a launcher has ended.
func (l *launcher) failure(outcome string) error {
	said, _ := io.ReadAll(l.line)
	if why, forbidden := strings.CutPrefix(string(said), forbiddenMark); forbidden {
		return fmt.Errorf("%w (%s)", ErrForbidden, why)
	}
	return errors.New(cmp.Or(string(said), outcome))
}

const forbiddenMark = "forbidden: "

// Only during init is the running thread sure to be the process's first, which is the one that is traced.
func init() {
	if len(os.Args) < 3 || os.Args[0] != launcherName {
		return
	}
	const descriptor = 3
	line, ready := os.NewFile(descriptor, "tracer"), make([]byte, 1)
	unix.CloseOnExec(descriptor)
	_, _ = line.Write(ready)
	if _, err := line.Read(ready); err == nil {
		fmt.Fprint(line, become(os.Args[1], os.Args[2:]))
	}
	os.Exit(1)
}

// become returns only if it fails.
func become(path string, command []string) error {
	file, errPath := syscall.BytePtrFromString(path)
	args, errArgs := syscall.SlicePtrFromStrings(command)
	environment, errEnvironment := syscall.SlicePtrFromStrings(os.Environ())
	if err := cmp.Or(errPath, errArgs, errEnvironment); err != nil {
		return err
	}
	rules := filter(trappedCalls())
	program := &unix.SockFprog{Len: uint16(len(rules)), Filter: &rules[0]}
	_ = unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) // without it, the next call fails
	if _, _, errno := unix.RawSyscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(program))); errno != 0 {
		return fmt.Errorf("%sseccomp: %w", forbiddenMark, errno)
	}
	// Go's runtime reads the counter, so from here on it must not run.
	if _, _, errno := syscall.RawSyscall(unix.SYS_PRCTL, unix.PR_SET_TSC, unix.PR_TSC_SIGSEGV, 0); errno != 0 {
		return fmt.Errorf("%sPR_SET_TSC: %w", forbiddenMark, errno)
	}
	_, _, errno := syscall.RawSyscall(unix.SYS_EXECVE, uintptr(unsafe.Pointer(file)), uintptr(unsafe.Pointer(&args[0])), uintptr(unsafe.Pointer(&environment[0])))
	_, _, _ = syscall.RawSyscall(unix.SYS_PRCTL, unix.PR_SET_TSC, unix.PR_TSC_ENABLE, 0)
	return &os.PathError{Op: "exec", Path: path, Err: errno}
}

// filter returns a seccomp filter that traps some calls, and every call of 32-bit code.
func filter(calls []uint64) []unix.SockFilter {
	const (
		number, architecture, secondArgument = 0, 4, 24 // offsets in seccomp_data
		load, equals, give                   = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, unix.BPF_RET | unix.BPF_K
	)
	rules := []unix.SockFilter{
		{Code: load, K: architecture},
		{Code: equals, K: unix.AUDIT_ARCH_X86_64, Jf: uint8(len(calls) + 5)},
		{Code: load, K: number},
		// A kill with no signal only asks whether a process lives. Mono asks that of every other Mono on the machine, so it must take no time.
		{Code: equals, K: unix.SYS_KILL, Jf: 2},
		{Code: load, K: secondArgument},
		{Code: equals, K: 0, Jt: uint8(len(calls)), Jf: uint8(len(calls) + 1)},
	}
	for n, call := range calls {
		rules = append(rules, unix.SockFilter{Code: equals, K: uint32(call), Jt: uint8(len(calls) - n)})
	}
	return append(rules, unix.SockFilter{Code: give, K: unix.SECCOMP_RET_ALLOW}, unix.SockFilter{Code: give, K: unix.SECCOMP_RET_TRACE})
}
