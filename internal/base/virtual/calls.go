//go:build linux && amd64

package virtual

import (
	"maps"
	"slices"

	"golang.org/x/sys/unix"
)

// A handler ends the turn of a thread that is stopped at the start of a call. Unless it answers the call, the kernel makes it at the next turn.
type handler func(*World, *thread)

// handlers has every call that the filter traps.
var handlers = func() map[uint64]handler {
	handlers := map[uint64]handler{
		unix.SYS_CLOCK_GETTIME: (*World).clockGettime, unix.SYS_GETTIMEOFDAY: (*World).gettimeofday,
		unix.SYS_TIME: (*World).time, unix.SYS_TIMES: (*World).times,
		unix.SYS_NANOSLEEP: (*World).nanosleep, unix.SYS_CLOCK_NANOSLEEP: (*World).clockNanosleep,
		unix.SYS_SCHED_YIELD: (*World).spin, unix.SYS_FUTEX: (*World).futex,
		unix.SYS_TIMERFD_CREATE: (*World).createTimer, unix.SYS_TIMERFD_SETTIME: (*World).setTimer, unix.SYS_TIMERFD_GETTIME: (*World).getTimer,
		unix.SYS_KILL: (*World).kill, unix.SYS_TKILL: (*World).kill, unix.SYS_TGKILL: (*World).kill,
		unix.SYS_RT_SIGQUEUEINFO: (*World).kill, unix.SYS_RT_TGSIGQUEUEINFO: (*World).kill, unix.SYS_PIDFD_SEND_SIGNAL: (*World).kill,
		unix.SYS_CONNECT: (*World).connect, unix.SYS_LISTEN: (*World).stopPacing, unix.SYS_SETSOCKOPT: (*World).setsockopt,
		unix.SYS_GETRANDOM: (*World).getrandom, unix.SYS_EXIT: (*World).exit,
		// Programs that use these have another way, for older kernels.
		unix.SYS_IO_URING_SETUP: (*World).absent, unix.SYS_FUTEX_WAITV: (*World).absent, unix.SYS_FUTEX_WAIT: (*World).absent,
		unix.SYS_FUTEX_WAKE: (*World).absent, unix.SYS_FUTEX_REQUEUE: (*World).absent,
	}
	for call := range pollCalls {
		handlers[call] = (*World).poll
	}
	for call := range realTimers {
		handlers[call] = (*World).realTimer
	}
	return handlers
}()

func trappedCalls() []uint64 { return slices.Sorted(maps.Keys(handlers)) }

func (w *World) trapped(t *thread) {
	handle := handlers[t.regs.Orig_rax]
	if handle == nil || t.regs.Cs != userCode64 {
		w.escaped(t, "%v", errNot64Bit)
		return
	}
	handle(w, t)
}

func (w *World) absent(t *thread) { w.refuse(t, unix.ENOSYS) }

func (w *World) exit(t *thread) {
	t.exiting = true
	w.pause(t)
}

func (w *World) getrandom(t *thread) {
	const most = 1 << 20 // the call may give fewer bytes than were asked for
	random := make([]byte, min(*t.arg(1), most))
	_, _ = t.program.random.Read(random)
	w.give(t, int64(len(random)), t.process.write(*t.arg(0), random))
}

// give answers a call that has written to the thread's memory, or has failed to.
func (w *World) give(t *thread, result int64, written bool) {
	t.answer(result)
	if !written {
		t.fail(unix.EFAULT)
	}
	w.pause(t)
}

// refuse answers a call with an error.
func (w *World) refuse(t *thread, errno unix.Errno) {
	t.fail(errno)
	w.pause(t)
}
