//go:build linux && amd64

package virtual

import (
	"bytes"
	"time"

	"golang.org/x/sys/unix"
)

// A process's clock word holds the time in nanoseconds, above a count of the readings that its stubs may still give in this turn.
const (
	readingBits = 6
	readingMask = 1<<readingBits - 1
	// readingTakes is in nanoseconds.
	readingTakes = 1000
)

// unixClocks has a bit for each clock that shows Unix time. All others show the monotonic time, those of the processor too.
const unixClocks = 1<<unix.CLOCK_REALTIME | 1<<unix.CLOCK_REALTIME_COARSE | 1<<unix.CLOCK_REALTIME_ALARM | 1<<unix.CLOCK_TAI

func (p *process) setClock(now instant) { store(p, p.clockWord, uint64(now)<<readingBits|readingMask) }

// readClock takes in the time that a thread's readings took.
func (w *World) readClock(t *thread) {
	word, _ := load[uint64](t.process, t.process.clockWord)
	read := instant(word >> readingBits)
	if read > w.now+readingMask*readingTakes {
		w.escaped(t, "wrote over its auxiliary vector, where its clock is kept")
		return
	}
	w.now = max(w.now, read)
}

// offsetOf returns how far a clock is ahead of the monotonic one.
func (w *World) offsetOf(clock uint64) time.Duration {
	if unixClocks&(uint64(1)<<uint32(clock)) != 0 {
		return w.unixOffset()
	}
	return 0
}

// instantOf returns when a clock shows a time.
func (w *World) instantOf(clock uint64, shown time.Duration) instant {
	return max(w.now, instant(0).add(shown-w.offsetOf(clock)))
}

// read returns what a clock shows to a thread that may be spinning on it.
func (w *World) read(t *thread, clock uint64) time.Duration {
	t.program.Stir()
	w.now += readingTakes
	return time.Duration(w.now) + w.offsetOf(clock)
}

func (w *World) clockGettime(t *thread) {
	w.give(t, 0, store(t.process, *t.arg(1), spanOf(w.read(t, *t.arg(0)), time.Nanosecond)))
}

func (w *World) gettimeofday(t *thread) {
	now, zone := *t.arg(0), *t.arg(1)
	written := now == 0 || store(t.process, now, spanOf(w.read(t, unix.CLOCK_REALTIME), time.Microsecond))
	w.give(t, 0, written && (zone == 0 || store(t.process, zone, uint64(0))))
}

func (w *World) time(t *thread) {
	seconds := int64(w.read(t, unix.CLOCK_REALTIME) / time.Second)
	w.give(t, seconds, *t.arg(0) == 0 || store(t.process, *t.arg(0), seconds))
}

func (w *World) times(t *thread) {
	ticks := int64(w.read(t, unix.CLOCK_MONOTONIC) / (10 * time.Millisecond))
	w.give(t, ticks, *t.arg(0) == 0 || store(t.process, *t.arg(0), unix.Tms{Utime: ticks}))
}

// readsCounter reports whether a thread's fault is its reading the processor's time stamp counter, and if so ends its turn.
// The counter that it gets runs at 1 GHz.
func (w *World) readsCounter(t *thread) bool {
	rdtsc, rdtscp := []byte{0x0f, 0x31}, []byte{0x0f, 0x01, 0xf9}
	t.readRegs()
	code, _ := load[[3]byte](t.process, t.regs.Rip)
	switch {
	case bytes.HasPrefix(code[:], rdtsc):
		t.regs.Rip += uint64(len(rdtsc))
	case bytes.Equal(code[:], rdtscp):
		t.regs.Rip, t.regs.Rcx = t.regs.Rip+uint64(len(rdtscp)), 0
	default:
		return false
	}
	w.readClock(t)
	t.regs.Rax, t.regs.Rdx, t.changed = uint64(uint32(w.now)), uint64(w.now>>32), true
	w.spin(t)
	return true
}
