//go:build linux && amd64

package virtual

import (
	"time"

	"golang.org/x/sys/unix"
)

// pollCall is a call that waits for descriptors.
type pollCall struct {
	// timeout is the number of an argument. It is a count of milliseconds if unit is that, and otherwise points to a span.
	timeout int
	unit    time.Duration
	// tellsLeft is whether the span is then set to the time that was left, and hasSets whether the call takes select's sets.
	tellsLeft, hasSets bool
	isEpoll            bool
}

var pollCalls = map[uint64]pollCall{
	unix.SYS_POLL:         {timeout: 2, unit: time.Millisecond},
	unix.SYS_EPOLL_WAIT:   {timeout: 3, unit: time.Millisecond, isEpoll: true},
	unix.SYS_EPOLL_PWAIT:  {timeout: 3, unit: time.Millisecond, isEpoll: true},
	unix.SYS_EPOLL_PWAIT2: {timeout: 3, unit: time.Nanosecond, isEpoll: true},
	unix.SYS_PPOLL:        {timeout: 2, unit: time.Nanosecond, tellsLeft: true},
	unix.SYS_PSELECT6:     {timeout: 4, unit: time.Nanosecond, tellsLeft: true, hasSets: true},
	unix.SYS_SELECT:       {timeout: 4, unit: time.Microsecond, tellsLeft: true, hasSets: true},
}

// poll is such a call in progress. The kernel makes it with a timeout of zero. If nothing is ready, the thread is held
// at the end of the call, from where it either returns when its time is up, or is sent back to look again.
type poll struct {
	pollCall
	number uint64
	until  instant
	// epoll is the tracer's own copy of the descriptor that an epoll call waits on, or -1.
	epoll int
	// sets has select's three sets as they were given, since the kernel clears them.
	sets [3][]byte
	// news is its program's count when it last looked.
	news uint64
	// again is whether its next turn is to look again.
	again bool
}

func (w *World) poll(t *thread) {
	again := t.poll != nil
	if !again && !w.startPoll(t) {
		return
	}
	p := t.poll
	switch {
	case w.look(t) != 0:
		w.endPoll(t)
		w.pause(t)
		return
	case again: // it has done nothing, so there is no news
		w.schedule(t, p.until.add(slack))
		t.waitsFor = descriptors
	default:
		w.wait(t, descriptors, p.until)
	}
	p.news, p.again = t.program.news, false
}

// look makes a poll's call with a timeout of zero, and returns the result.
func (w *World) look(t *thread) int64 {
	p := t.poll
	if !p.mayBeReady() {
		t.answer(0)
		return 0
	}
	args := make([]uint64, p.timeout+1)
	for n := range p.timeout {
		args[n] = *t.arg(n)
	}
	if p.unit != time.Millisecond {
		args[p.timeout] = t.process.zeros
	}
	return w.runInstead(t, p.number, args...)
}

// mayBeReady spares the thread a look where the tracer can take it, which is many times quicker.
func (p *poll) mayBeReady() bool {
	if p.epoll < 0 {
		return true
	}
	ready, err := unix.Poll([]unix.PollFd{{Fd: int32(p.epoll), Events: unix.POLLIN}}, 0)
	return ready > 0 || err != nil
}

// lookSoon gives a thread that is held in a poll a turn in which to look again.
func (w *World) lookSoon(t *thread) {
	t.poll.again = true
	w.schedule(t, w.now)
}

// startPoll reports false if the call cannot wait, and has then left it to the kernel.
func (w *World) startPoll(t *thread) bool {
	p := &poll{pollCall: pollCalls[t.regs.Orig_rax], number: t.regs.Orig_rax, until: never, epoll: -1}
	switch timeout := *t.arg(p.timeout); {
	case p.unit == time.Millisecond && int32(timeout) >= 0:
		p.until = w.now.add(time.Duration(int32(timeout)) * time.Millisecond)
	case p.unit != time.Millisecond && timeout != 0:
		asked, _ := t.process.loadSpan(timeout, p.unit) // the kernel refuses a bad one
		p.until = w.now.add(asked)
	}
	if p.until == w.now {
		w.spin(t)
		return false
	}
	for n := range p.sets {
		if address := *t.arg(1 + n); p.hasSets && address != 0 {
			const mostDescriptors = 1 << 20
			p.sets[n] = make([]byte, (min(uint32(*t.arg(0)), mostDescriptors)+7)/8)
			t.process.read(address, p.sets[n])
		}
	}
	if p.isEpoll {
		p.epoll = t.process.copyOf(*t.arg(0))
	}
	t.poll = p
	return true
}

// leavePoll readies a thread that may be held at the end of a poll for its turn.
func (w *World) leavePoll(t *thread) {
	switch {
	case t.poll == nil:
	case t.poll.again:
		for n, set := range t.poll.sets {
			t.process.write(*t.arg(1 + n), set)
		}
		t.repeat(t.poll.number)
	default:
		w.endPoll(t)
	}
}

func (w *World) endPoll(t *thread) {
	if p := t.poll; p.tellsLeft && *t.arg(p.timeout) != 0 {
		store(t.process, *t.arg(p.timeout), spanOf(time.Duration(max(0, p.until-w.now)), p.unit))
	}
	t.dropPoll()
}

func (t *thread) dropPoll() {
	if t.poll != nil && t.poll.epoll >= 0 {
		unix.Close(t.poll.epoll)
	}
	t.poll = nil
}

// interruptPoll ends a poll that was about to look again, if the thread has a handler for the signal that it is getting.
func (w *World) interruptPoll(t *thread, signal unix.Signal) {
	if t.poll != nil && t.signals().caught&bitOf(signal) != 0 {
		t.regs.Rip += syscallBytes
		t.fail(unix.EINTR)
		w.endPoll(t)
	}
}
