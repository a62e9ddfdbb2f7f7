//go:build linux && amd64

package virtual

import (
	"bytes"
	"fmt"
	"strconv"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// thread is a traced thread. Between its turns it is stopped, or asleep in a call after which it will stop.
type thread struct {
	event
	id      int
	program *Program
	process *process

	// regs are those of its last stop at a call. If they are changed, they are written before it goes on.
	regs    unix.PtraceRegs
	changed bool
	// stop is one that the kernel has reported and nobody has dealt with, or 0.
	stop unix.WaitStatus
	// exiting is a thread that is ending itself, and not its process.
	exiting, gone bool

	waitsFor reason
	sleep    sleep
	futex    futex
	poll     *poll
	// spins counts the times that it has looked without waiting, since it last waited.
	spins int
	// stepped is for how many more calls it stops at every one, since it has slept in a call that the filter lets by.
	// inCall is whether it is inside such a call now.
	stepped int
	inCall  bool
	// prepared is a thread that is about to repeat a call, before which another was put in.
	prepared bool

	statFile int
}

// reason is why a thread does not run, besides its turn not having come.
type reason int

const (
	nothing reason = iota
	deadline
	futexWake
	descriptors
	vforkChild
	// kernel is a thread that really sleeps, in a call such as read.
	kernel
)

// ptrace makes a request. Callers may ignore an error, which means that the thread has been killed. The next wait reports that.
func ptrace(request, id int, address, data uintptr) error {
	if _, _, errno := unix.RawSyscall6(unix.SYS_PTRACE, uintptr(request), uintptr(id), address, data, 0, 0); errno != 0 {
		return errno
	}
	return nil
}

func (t *thread) ptraceInto(request int, address uintptr, data unsafe.Pointer) {
	_, _, _ = unix.RawSyscall6(unix.SYS_PTRACE, uintptr(request), uintptr(t.id), address, uintptr(data), 0, 0)
}

func (t *thread) readRegs() { t.ptraceInto(unix.PTRACE_GETREGS, 0, unsafe.Pointer(&t.regs)) }

func (t *thread) eventMessage() int {
	var message uint64
	t.ptraceInto(unix.PTRACE_GETEVENTMSG, 0, unsafe.Pointer(&message))
	return int(message)
}

// entersCall tells a stop at the start of a call from one at its end.
func (t *thread) entersCall() bool {
	var kind uint8 // the first byte of ptrace_syscall_info
	t.ptraceInto(unix.PTRACE_GET_SYSCALL_INFO, 1, unsafe.Pointer(&kind))
	return kind == unix.PTRACE_SYSCALL_INFO_ENTRY
}

// resume lets a stopped thread go on, with a signal or with 0.
func (t *thread) resume(signal unix.Signal) {
	request := unix.PTRACE_CONT
	if t.stepped > 0 {
		request = unix.PTRACE_SYSCALL
	}
	t.resumeBy(request, signal)
}

func (t *thread) resumeBy(request int, signal unix.Signal) {
	if t.changed {
		t.ptraceInto(unix.PTRACE_SETREGS, 0, unsafe.Pointer(&t.regs))
		t.changed = false
	}
	_ = ptrace(request, t.id, 0, uintptr(signal))
}

// arg returns the register of a call's argument, from 0.
func (t *thread) arg(n int) *uint64 {
	r := &t.regs
	return [...]*uint64{&r.Rdi, &r.Rsi, &r.Rdx, &r.R10, &r.R8, &r.R9}[n]
}

const (
	// noCall, as the number of a call, makes the kernel skip it.
	noCall = ^uint64(0)
	// syscallBytes is the length of the instruction.
	syscallBytes = 2
)

// answer sets what the call returns, and keeps the kernel from making it.
func (t *thread) answer(result int64) {
	t.regs.Orig_rax, t.regs.Rax, t.changed = noCall, uint64(result), true
}

func (t *thread) fail(errno unix.Errno) { t.answer(-int64(errno)) }

// repeat sends a thread back to the start of its call.
func (t *thread) repeat(call uint64) {
	t.regs.Rip -= syscallBytes
	t.answer(int64(call))
}

// stat is part of a thread's row in /proc.
type stat struct {
	// state is 'S' for a thread that sleeps, and 'Z' for one that has ended.
	state byte
	cpu   time.Duration
}

func (t *thread) stat() stat {
	if t.statFile < 0 {
		t.statFile, _ = unix.Open(fmt.Sprintf("/proc/%d/task/%d/stat", t.process.id, t.id), unix.O_RDONLY|unix.O_CLOEXEC, 0)
	}
	// These count from the field after the name. See proc_pid_stat(5).
	const state, user, system, tick = 0, 11, 12, 10 * time.Millisecond
	var buffer [512]byte
	n, _ := unix.Pread(t.statFile, buffer[:], 0)
	text := buffer[:max(0, n)]
	fields := bytes.SplitN(text[bytes.LastIndexByte(text, ')')+1:], []byte(" "), system+3)[1:]
	if len(fields) <= system {
		return stat{state: 'Z'}
	}
	inUser, _ := strconv.Atoi(string(fields[user]))
	inSystem, _ := strconv.Atoi(string(fields[system]))
	return stat{fields[state][0], time.Duration(inUser+inSystem) * tick}
}

func (t *thread) closeStat() {
	if t.statFile >= 0 {
		unix.Close(t.statFile)
		t.statFile = -1
	}
}

// inodeOf returns that of one of the thread's descriptors, or 0.
func (t *thread) inodeOf(descriptor uint64) uint64 {
	var info unix.Stat_t
	_ = unix.Stat(fmt.Sprintf("/proc/%d/fd/%d", t.id, int32(descriptor)), &info)
	return info.Ino
}
