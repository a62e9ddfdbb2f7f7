//go:build linux && amd64

package virtual

import (
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// The operations and flags of futex(2).
const (
	futexWait, futexWaitBits      = 0, 9
	futexWakeSome, futexWakeBits  = 1, 10
	futexRequeue, futexCmpRequeue = 3, 4
	futexWakeOp                   = 5
	futexLock, futexLock2         = 6, 13
	futexWaitThenLock             = 11

	futexPrivate, futexUnixTime = 128, 256
	allBits                     = ^uint32(0)
)

// futex is what a thread waits on: a word that held a value.
type futex struct {
	address     uint64
	value, bits uint32
	// shared is whether another process may have the word too, at any address.
	shared bool
}

// futex keeps the queues itself, so that a timeout is in virtual time and a woken thread waits for its turn.
func (w *World) futex(t *thread) {
	flags := uint32(*t.arg(1))
	f := futex{address: *t.arg(0), value: uint32(*t.arg(2)), bits: allBits, shared: flags&futexPrivate == 0}
	switch operation := flags &^ (futexPrivate | futexUnixTime); operation {
	case futexWaitBits, futexWait:
		w.waitOn(t, f, operation == futexWaitBits, flags&futexUnixTime != 0)
	case futexWakeBits, futexWakeSome:
		if operation == futexWakeBits {
			f.bits = uint32(*t.arg(5))
		}
		w.give(t, w.wake(t.process, f, max(1, int(int32(f.value)))), true)
	case futexRequeue, futexCmpRequeue: // a program must put up with being woken in vain, so none is moved
		w.give(t, w.wake(t.process, f, len(w.waiters)), true)
	case futexWakeOp:
		other := f
		other.address = *t.arg(4)
		w.run(t) // the kernel changes the second word, and finds nobody to wake
		w.give(t, w.wake(t.process, f, len(w.waiters))+w.wake(t.process, other, len(w.waiters)), true)
	case futexLock, futexLock2, futexWaitThenLock: // locks that lend their priority stay the kernel's
		if *t.arg(3) != 0 {
			w.escapedBy(t, "a priority-inheriting futex")
		}
		w.letSleep(t)
	default:
		t.program.Stir()
		w.pause(t)
	}
}

func (w *World) waitOn(t *thread, f futex, absolute, unixTime bool) {
	until := never
	if address := *t.arg(3); address != 0 {
		timeout, errno := t.process.loadSpan(address, time.Nanosecond)
		switch {
		case errno != 0:
			w.refuse(t, errno)
			return
		case absolute && unixTime:
			until = w.instantOf(unix.CLOCK_REALTIME, timeout)
		case absolute:
			until = w.instantOf(unix.CLOCK_MONOTONIC, timeout)
		default:
			until = w.now.add(timeout)
		}
	}
	if absolute {
		f.bits = uint32(*t.arg(5))
	}
	if f.changedIn(t.process) {
		w.refuse(t, unix.EAGAIN)
		return
	}
	t.futex, t.sleep = f, sleep{}
	t.fail(unix.ETIMEDOUT)
	w.wait(t, futexWake, until)
	w.waiters = append(w.waiters, t)
}

func (f futex) changedIn(p *process) bool {
	word, ok := load[uint32](p, f.address)
	return !ok || word != f.value
}

// wake wakes at most so many of a process's threads that wait on a word, and returns how many there were.
func (w *World) wake(p *process, f futex, most int) (woken int64) {
	for _, t := range slices.Clone(w.waiters) {
		if woken < int64(most) && t.process == p && t.futex.address == f.address && t.futex.bits&f.bits != 0 {
			w.wakeWaiter(t)
			woken++
		}
	}
	if f.shared {
		w.wakeChanged()
	}
	return woken
}

// wakeChanged wakes whoever waits on a shared word that has changed. It stands in for a wake whose word is not known.
func (w *World) wakeChanged() {
	for _, t := range slices.Clone(w.waiters) {
		if t.futex.shared && t.futex.changedIn(t.process) {
			w.wakeWaiter(t)
		}
	}
}

func (w *World) wakeWaiter(t *thread) {
	t.answer(0)
	w.schedule(t, w.now)
}
