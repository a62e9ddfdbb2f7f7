//go:build linux && amd64

package virtual

import (
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// callTakes is the time of a call that does not wait. With it, no loop can keep the clock from moving.
	callTakes = time.Microsecond
	// slack is added to each timeout, as the kernel does.
	slack = 50 * time.Microsecond
	// stepsAfterSleeping is how many calls a thread is stepped through. Only the speed depends on it.
	stepsAfterSleeping = 200
	// atCall is the signal of a stop at the start or end of a call.
	atCall = unix.SIGTRAP | 0x80
)

// schedule ends a thread's wait, unless it sleeps in the kernel, and gives it a turn at an instant.
func (w *World) schedule(t *thread, at instant) {
	if t.gone {
		return
	}
	if t.waitsFor == futexWake {
		w.waiters = slices.DeleteFunc(w.waiters, func(other *thread) bool { return other == t })
	}
	if t.waitsFor != kernel {
		t.waitsFor = nothing
	}
	w.agenda.set(&t.event, at)
}

// pause ends a turn with a call that does not wait.
func (w *World) pause(t *thread) { w.schedule(t, w.now.add(callTakes)) }

// spin ends a turn with a call that a busy loop may be made of. Such a loop's calls take longer, or it would crawl.
func (w *World) spin(t *thread) {
	const quickSpins, slowSpin = 10, 100 * time.Microsecond
	t.spins++
	t.program.Stir()
	if t.spins <= quickSpins {
		w.pause(t)
		return
	}
	w.schedule(t, w.now.add(slowSpin))
}

// wait ends a turn with a wait that lasts until an instant at most.
func (w *World) wait(t *thread, why reason, until instant) {
	t.spins = 0
	t.program.Stir() // what it did in its turn may end another's wait
	w.schedule(t, until.add(slack))
	t.waitsFor = why
}

// turn runs a thread until it makes a call that the filter traps, sleeps in another, or ends.
func (w *World) turn(t *thread) {
	wasAsleep := t.waitsFor == kernel
	w.schedule(t, never)
	t.waitsFor, w.busy = nothing, busyTime{}
	t.process.setClock(w.now)
	if wasAsleep {
		w.checkStandstill(t)
	}
	switch {
	case wasAsleep && t.stop == 0 && w.now >= t.sleep.until:
		w.timeOutReceive(t)
	case wasAsleep:
	default:
		w.leavePoll(t)
		t.resume(0)
	}
	for w.follow(t, w.await(t)) {
	}
	if t.gone && !t.exiting {
		w.awaitDeath(t.process)
	}
}

// follow deals with what a running thread did next, and reports whether its turn goes on.
func (w *World) follow(t *thread, status unix.WaitStatus) bool {
	switch cause := status.TrapCause(); {
	case t.gone || w.escape != nil:
		return false
	case status == asleep:
		w.readClock(t)
		w.sleepInKernel(t)
		return false
	case cause == unix.PTRACE_EVENT_SECCOMP:
		w.readClock(t)
		t.readRegs()
		w.trapped(t)
		return false
	case cause == unix.PTRACE_EVENT_CLONE || cause == unix.PTRACE_EVENT_FORK || cause == unix.PTRACE_EVENT_VFORK:
		w.readClock(t)
		w.born(t, cause == unix.PTRACE_EVENT_VFORK)
		return false
	case cause == unix.PTRACE_EVENT_EXEC:
		w.executed(t)
		return false
	case status.StopSignal() == atCall:
		t.inCall = t.entersCall()
		if t.inCall {
			t.readRegs()
		} else {
			t.stepped--
		}
	case signalOf(status) == unix.SIGSEGV && w.readsCounter(t):
		return false
	case signalOf(status) != 0:
		w.interruptPoll(t, signalOf(status))
	}
	t.resume(signalOf(status))
	return true
}

// signalOf returns the signal that a stopped thread is about to get, or 0 for any other kind of stop.
func signalOf(status unix.WaitStatus) unix.Signal {
	if status>>16 != 0 || status.StopSignal() == atCall {
		return 0
	}
	return status.StopSignal()
}

// run lets a thread that is stopped at the start of a call make it, with its registers as they now are, and returns the result.
// The call must not sleep. The thread is then at the end of the call.
func (w *World) run(t *thread) int64 {
	t.inCall, t.changed = false, true
	t.resumeBy(unix.PTRACE_SYSCALL, 0)
	w.await(t)
	t.readRegs()
	return int64(t.regs.Rax)
}

// runInstead makes another call in place of the thread's own, whose registers it then puts back.
func (w *World) runInstead(t *thread, call uint64, args ...uint64) int64 {
	own := t.regs
	t.regs.Orig_rax = call
	for n, value := range args {
		*t.arg(n) = value
	}
	result := w.run(t)
	t.regs, t.changed = own, true
	t.regs.Rax = uint64(result)
	return result
}
