//go:build linux && amd64

package virtual

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// timer stands in for a timerfd. The program gets one end of a pipe, which holds the count of expiries once there is one.
// A real timerfd could be made to expire only through pidfd_getfd, which containers refuse.
type timer struct {
	event
	clock uint64
	every time.Duration
	// pipe has the tracer's own ends, for reading and writing.
	pipe [2]int
}

func (w *World) createTimer(t *thread) {
	w.closeUnusedTimers()
	m := &timer{clock: *t.arg(0), event: event{at: never}}
	m.happen = func() { w.expire(m, t.program) }
	if err := unix.Pipe2(m.pipe[:], unix.O_NONBLOCK|unix.O_CLOEXEC); err != nil {
		w.refuse(t, unix.EMFILE)
		return
	}
	var info unix.Stat_t
	_ = unix.Fstat(m.pipe[0], &info)
	w.timers[info.Ino] = m
	path := t.lend(fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), m.pipe[0]))
	w.runInstead(t, unix.SYS_OPEN, path, unix.O_RDONLY|*t.arg(1)&(unix.O_NONBLOCK|unix.O_CLOEXEC))
	w.pause(t)
}

// closeUnusedTimers looks only now and then, since some programs make a timer for each sleep.
func (w *World) closeUnusedTimers() {
	const often = 64
	if len(w.timers)%often != often-1 {
		return
	}
	open := w.openFiles()
	for inode := range w.timers {
		if !open[fmt.Sprintf("pipe:[%d]", inode)] {
			w.closeTimer(inode)
		}
	}
}

func (w *World) closeTimer(inode uint64) {
	m := w.timers[inode]
	w.agenda.set(&m.event, never)
	unix.Close(m.pipe[0])
	unix.Close(m.pipe[1])
	delete(w.timers, inode)
}

// takeExpiries empties the pipe.
func (m *timer) takeExpiries() (count uint64) {
	_, _ = unix.Read(m.pipe[0], bytesOf(&count))
	return count
}

func (w *World) expire(m *timer, owner *Program) {
	count, next := uint64(1), never
	if m.every > 0 {
		count += uint64(time.Duration(w.now-m.at) / m.every)
		next = m.at.add(time.Duration(count) * m.every)
	}
	w.agenda.set(&m.event, next)
	count += m.takeExpiries()
	_, _ = unix.Write(m.pipe[1], bytesOf(&count))
	owner.Stir()
}

// setting is an itimerspec.
type setting struct{ every, left span }

func (w *World) settingOf(m *timer) setting {
	s := setting{every: spanOf(m.every, time.Nanosecond)}
	if m.at != never {
		s.left = spanOf(time.Duration(max(1, m.at-w.now)), time.Nanosecond)
	}
	return s
}

func (w *World) getTimer(t *thread) {
	m := w.timers[t.inodeOf(*t.arg(0))]
	if m == nil {
		w.refuse(t, unix.EINVAL)
		return
	}
	w.give(t, 0, store(t.process, *t.arg(1), w.settingOf(m)))
}

func (w *World) setTimer(t *thread) {
	m := w.timers[t.inodeOf(*t.arg(0))]
	asked, readable := load[setting](t.process, *t.arg(2))
	every, everyValid := asked.every.duration(time.Nanosecond)
	left, leftValid := asked.left.duration(time.Nanosecond)
	if m == nil || !readable || !everyValid || !leftValid {
		w.refuse(t, unix.EINVAL)
		return
	}
	written := *t.arg(3) == 0 || store(t.process, *t.arg(3), w.settingOf(m))
	at := w.now.add(left)
	switch {
	case left == 0:
		at = never
	case *t.arg(1)&unix.TFD_TIMER_ABSTIME != 0:
		at = w.instantOf(m.clock, left)
	}
	m.takeExpiries()
	m.every = every
	w.agenda.set(&m.event, at)
	w.give(t, 0, written)
}
