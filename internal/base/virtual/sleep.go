//go:build linux && amd64

package virtual

import (
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// sleep is a wait until an instant. If it is cut short, the time that was left goes to the address `left`, unless that is 0.
type sleep struct {
	until instant
	left  uint64
}

func (w *World) nanosleep(t *thread) { w.sleep(t, unix.CLOCK_MONOTONIC, false, *t.arg(0), *t.arg(1)) }

func (w *World) clockNanosleep(t *thread) {
	w.sleep(t, *t.arg(0), *t.arg(1)&unix.TIMER_ABSTIME != 0, *t.arg(2), *t.arg(3))
}

func (w *World) sleep(t *thread, clock uint64, absolute bool, request, left uint64) {
	asked, errno := t.process.loadSpan(request, time.Nanosecond)
	if errno != 0 {
		w.refuse(t, errno)
		return
	}
	t.sleep = sleep{w.now.add(asked), left}
	if absolute {
		t.sleep = sleep{until: w.instantOf(clock, asked)}
	}
	t.answer(0)
	w.wait(t, deadline, t.sleep.until)
}

// receiveCalls are those that a socket's SO_RCVTIMEO limits.
var receiveCalls = []uint64{
	unix.SYS_READ, unix.SYS_READV, unix.SYS_RECVFROM, unix.SYS_RECVMSG, unix.SYS_RECVMMSG, unix.SYS_ACCEPT, unix.SYS_ACCEPT4,
}

// setsockopt keeps a socket's timeout for receiving from the kernel, which would count it in real time.
func (w *World) setsockopt(t *thread) {
	option := int32(*t.arg(2))
	if int32(*t.arg(1)) != unix.SOL_SOCKET || option != unix.SO_RCVTIMEO_OLD && option != unix.SO_RCVTIMEO_NEW {
		w.pause(t)
		return
	}
	timeout, errno := t.process.loadSpan(*t.arg(3), time.Microsecond)
	if errno == 0 {
		w.receiveTimeouts[t.inodeOf(*t.arg(0))] = timeout
	}
	w.refuse(t, errno)
}

// sleepInKernel ends the turn of a thread that sleeps in a call which the filter lets by.
func (w *World) sleepInKernel(t *thread) {
	t.stepped, t.sleep = stepsAfterSleeping, sleep{until: never}
	if len(w.receiveTimeouts) > 0 && slices.Contains(receiveCalls, t.regs.Orig_rax) {
		if timeout := w.receiveTimeouts[t.inodeOf(*t.arg(0))]; timeout > 0 {
			t.sleep.until = w.now.add(timeout)
		}
	}
	w.wait(t, kernel, t.sleep.until)
}

// timeOutReceive ends a thread's sleep in the kernel as its socket's timeout would have, and lets it go on.
func (w *World) timeOutReceive(t *thread) {
	const restart = -512 // ERESTARTSYS, which no program sees
	_ = ptrace(unix.PTRACE_INTERRUPT, t.id, 0, 0)
	t.inCall = false
	w.await(t)
	t.readRegs()
	if int64(t.regs.Rax) == restart {
		t.fail(unix.EAGAIN)
	}
	t.resume(0)
}

// realTimers are the calls that start a timer which stays in real time.
var realTimers = map[uint64]struct {
	name string
	// The argument `arg` points to spans, of which the one at `index` is the timer's.
	arg   int
	index uint64
}{
	unix.SYS_ALARM:           {name: "alarm"},
	unix.SYS_SETITIMER:       {"setitimer", 1, 1},
	unix.SYS_TIMER_SETTIME:   {"timer_settime", 2, 1},
	unix.SYS_RT_SIGTIMEDWAIT: {"sigtimedwait", 2, 0},
	unix.SYS_SEMTIMEDOP:      {"semtimedop", 3, 0},
	unix.SYS_MQ_TIMEDSEND:    {"mq_timedsend", 4, 0},
	unix.SYS_MQ_TIMEDRECEIVE: {"mq_timedreceive", 4, 0},
	unix.SYS_IO_GETEVENTS:    {"io_getevents", 4, 0},
	unix.SYS_IO_PGETEVENTS:   {"io_pgetevents", 4, 0},
}

// realTimer lets such a call by if it has no timeout, or one of zero.
func (w *World) realTimer(t *thread) {
	const spanBytes = 16
	call := realTimers[t.regs.Orig_rax]
	timeout, _ := load[span](t.process, *t.arg(call.arg)+call.index*spanBytes)
	if timeout != (span{}) || t.regs.Orig_rax == unix.SYS_ALARM && uint32(*t.arg(0)) != 0 {
		w.escapedBy(t, call.name)
	}
	w.letSleep(t)
}

func (w *World) escapedBy(t *thread, call string) {
	w.escaped(t, "set a timer with %s, which keeps real time", call)
}

// letSleep leaves a call that may sleep to the kernel.
func (w *World) letSleep(t *thread) {
	t.stepped, t.inCall = stepsAfterSleeping, true
	w.pause(t)
}
