//go:build linux && amd64

package virtual

import (
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// asleep stands for the status of a thread that sleeps in a call, and will stop at its end.
const asleep = unix.WaitStatus(0xffff)

// await returns the next stop of a thread that is running, or asleep. It also returns if the thread is gone, or escapes.
func (w *World) await(t *thread) unix.WaitStatus {
	const usual, stepping = 2 * time.Millisecond, 100 * time.Microsecond
	if t.stepped > 0 {
		w.watchdog.set(stepping)
	} else {
		w.watchdog.set(usual)
	}
	for t.stop == 0 && !t.gone && w.escape == nil {
		if w.collect(0) {
			continue
		}
		switch now := t.stat(); {
		case now.state == 'Z' && t.exiting: // a process's first thread is reported only when the others have ended too
			w.retire(t)
		case now.state == 'S' && t.inCall:
			return asleep
		case now.state == 'S' && t.process.memory != nil:
			// It would run on when it woke, so it is stopped, and makes the call again while it is stepped.
			t.stepped = stepsAfterSleeping
			_ = ptrace(unix.PTRACE_INTERRUPT, t.id, 0, 0)
			fallthrough
		default:
			w.checkBusy(t, now.cpu)
		}
	}
	status := t.stop
	t.stop = 0
	return status
}

// busyTime is when the thread whose turn it is was first found running, by the real clock and by its own time on the processor.
type busyTime struct {
	since, cpu time.Duration
}

// checkBusy goes by the thread's own time where it can, so that a busy machine is not taken for a spinning program.
func (w *World) checkBusy(t *thread, cpu time.Duration) {
	const slowestMachine = 12
	now := realClock(unix.CLOCK_MONOTONIC)
	switch patience := w.config.Patience; {
	case w.busy.since == 0:
		w.busy = busyTime{now, cpu}
	case cpu-w.busy.cpu > patience:
		w.outlasted(t, "spun for %v without reading a clock or waiting", patience)
	case now-w.busy.since > slowestMachine*patience:
		w.outlasted(t, "was held up for %v by something other than a clock, such as a disk", slowestMachine*patience)
	}
}

// standstill is an instant, and the tracer's own time on the processor by then.
type standstill struct {
	at  instant
	cpu time.Duration
}

// checkStandstill catches a thread that sleeps in the kernel and is woken at once, again and again. No time passes in such turns.
func (w *World) checkStandstill(t *thread) {
	switch cpu := realClock(unix.CLOCK_PROCESS_CPUTIME_ID); {
	case w.now > w.standstill.at.add(10*time.Millisecond):
		w.standstill = standstill{w.now, cpu}
	case cpu-w.standstill.cpu > w.config.Patience:
		w.outlasted(t, "kept writing or reading for %v without waiting", w.config.Patience)
	}
}

func (w *World) outlasted(t *thread, format string, limit time.Duration) {
	w.escaped(t, format, limit)
	w.escape.Busy = true
}

// realClock does not go by Go's own clock, which may be a virtual one here.
func realClock(id int32) time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(id, &now)
	return time.Duration(now.Nano())
}

// collect takes in one report of the kernel's. It returns false if there was none, or the watchdog rang first.
func (w *World) collect(options uintptr) bool {
	var status unix.WaitStatus
	// A raw call keeps Go's scheduler from passing this thread's processor round at every stop.
	result, _, errno := unix.RawSyscall6(unix.SYS_WAIT4, ^uintptr(0), uintptr(unsafe.Pointer(&status)), options|unix.WALL|unix.WNOTHREAD, 0, 0, 0)
	if errno == unix.ECHILD { // nothing is left to wait for
		clear(w.newborn)
		for _, t := range w.threads {
			w.died(t, unix.WaitStatus(unix.SIGKILL))
		}
	}
	if errno != 0 || result == 0 {
		return false
	}
	id := int(result)
	if status.TrapCause() == unix.PTRACE_EVENT_EXEC {
		w.renumber(id)
	}
	switch t := w.threads[id]; {
	case t == nil && status.Stopped():
		w.newborn[id] = true
	case t == nil:
		delete(w.newborn, id)
	case status.Stopped():
		t.stop = status
	default:
		w.died(t, status)
	}
	return true
}

// renumber gives a thread that has made an exec the id of its process, whose first thread has gone without a report.
func (w *World) renumber(id int) {
	first := w.threads[id]
	t := w.threads[first.eventMessage()]
	if t == nil || t == first {
		return
	}
	w.retire(first)
	delete(w.threads, t.id)
	t.closeStat()
	t.id, w.threads[id] = id, t
}

// watchdog interrupts the tracer's wait at a steady pace, to look at a thread that has not stopped.
type watchdog struct {
	timer int32
	every time.Duration
}

func newWatchdog() (*watchdog, error) {
	const restart, noStops = 0x10000000, 1 // SA_RESTART and SA_NOCLDSTOP
	// Go's handler drops a SIGALRM, but would have the wait go on. A SIGCHLD at each stop would only take time.
	changeSignalFlags(unix.SIGALRM, restart, 0)
	changeSignalFlags(unix.SIGCHLD, 0, noStops)
	const toThread = 4 // SIGEV_THREAD_ID
	delivery := struct {
		value               uint64
		signal, how, thread int32
		_                   [44]byte
	}{signal: int32(unix.SIGALRM), how: toThread, thread: int32(unix.Gettid())}
	d := new(watchdog)
	_, _, errno := unix.RawSyscall(unix.SYS_TIMER_CREATE, unix.CLOCK_MONOTONIC, uintptr(unsafe.Pointer(&delivery)), uintptr(unsafe.Pointer(&d.timer)))
	if errno != 0 {
		return nil, os.NewSyscallError("timer_create", errno)
	}
	return d, nil
}

func changeSignalFlags(signal unix.Signal, off, on uint64) {
	var action struct{ handler, flags, restorer, mask uint64 }
	size := unsafe.Sizeof(action.mask)
	_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(signal), 0, uintptr(unsafe.Pointer(&action)), size, 0, 0)
	action.flags = action.flags&^off | on
	_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(signal), uintptr(unsafe.Pointer(&action)), 0, size, 0, 0)
}

func (d *watchdog) set(every time.Duration) {
	if every != d.every {
		d.every = every
		pace := unix.NsecToTimespec(int64(every))
		_, _, _ = unix.RawSyscall6(unix.SYS_TIMER_SETTIME, uintptr(d.timer), 0, uintptr(unsafe.Pointer(&unix.ItimerSpec{Interval: pace, Value: pace})), 0, 0, 0)
	}
}

func (d *watchdog) close() { _, _, _ = unix.RawSyscall(unix.SYS_TIMER_DELETE, uintptr(d.timer), 0, 0) }
