//go:build linux && amd64

package virtual

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// kill sends the signal, and wakes whoever it is for. A stopped thread would not notice it.
func (w *World) kill(t *thread) {
	target, signal := w.threads[int(int32(*t.arg(0)))], unix.Signal(int32(*t.arg(1)))
	toThread := t.regs.Orig_rax == unix.SYS_TGKILL || t.regs.Orig_rax == unix.SYS_RT_TGSIGQUEUEINFO
	if toThread {
		target, signal = w.threads[int(int32(*t.arg(1)))], unix.Signal(int32(*t.arg(2)))
	}
	switch sent := w.run(t) == 0 && signal != 0; {
	case !sent:
	case target != nil && signal == unix.SIGKILL:
		w.awaitDeath(target.process)
	case target != nil && toThread:
		w.interruptSleepers([]*thread{target})
	default:
		for _, p := range w.programs {
			w.interruptSleepers(p.threads)
		}
	}
	w.pause(t)
}

// interruptSleepers ends the waits of those among some threads that have a signal to take. Polls find out by looking again.
func (w *World) interruptSleepers(threads []*thread) {
	// A signal for a whole process is taken by one of its threads.
	taken := map[*process]uint64{}
	for _, t := range threads {
		t.program.Stir()
		if t.waitsFor == descriptors {
			w.lookSoon(t)
		}
		if t.waitsFor != deadline && t.waitsFor != futexWake {
			continue
		}
		s := t.signals()
		due := (s.own | s.shared&^taken[t.process]) &^ s.blocked &^ s.dropped()
		if due == 0 {
			continue
		}
		taken[t.process] |= due
		if t.sleep.left != 0 {
			store(t.process, t.sleep.left, spanOf(time.Duration(max(0, t.sleep.until-w.now)), time.Nanosecond))
		}
		t.fail(unix.EINTR)
		w.schedule(t, w.now)
	}
}

// signals has a bit for each signal. Those that are pending are the thread's own, or shared with its process.
type signals struct{ own, shared, blocked, ignored, caught uint64 }

func bitOf(signal unix.Signal) uint64 { return 1 << (signal - 1) }

// dropped returns those that would do nothing.
func (s signals) dropped() uint64 {
	harmless := bitOf(unix.SIGCHLD) | bitOf(unix.SIGURG) | bitOf(unix.SIGWINCH) | bitOf(unix.SIGCONT)
	return s.ignored | harmless&^s.caught
}

func (t *thread) signals() (s signals) {
	fields := map[string]*uint64{"SigPnd": &s.own, "ShdPnd": &s.shared, "SigBlk": &s.blocked, "SigIgn": &s.ignored, "SigCgt": &s.caught}
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%d/status", t.process.id, t.id))
	for line := range strings.Lines(string(status)) {
		if name, value, _ := strings.Cut(line, ":"); fields[name] != nil {
			*fields[name], _ = strconv.ParseUint(strings.TrimSpace(value), 16, 64)
		}
	}
	return s
}
