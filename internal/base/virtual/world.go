//go:build linux && amd64

package virtual

import (
	"cmp"
	"container/heap"
	"fmt"
	"runtime"
	"time"

	"golang.org/x/sys/unix"
)

// Config is what a world is made from.
type Config struct {
	// Start is the Unix time that the programs' clocks show at first.
	Start time.Time
	// Seed decides the random bytes that they ask the kernel for.
	Seed uint64
	// Environment is that of every program.
	Environment []string
	// Patience is how long a thread may compute, in real time, without reading a clock or waiting.
	Patience time.Duration
}

// instant is a reading of the programs' monotonic clock.
type instant time.Duration

const (
	// booted is what the monotonic clock shows at first. Programs take 0 for "never".
	booted = instant(1000 * time.Second)
	never  = instant(1 << 57)
)

func (i instant) add(d time.Duration) instant { return i + instant(min(d, time.Duration(never-i))) }

// World is some programs and their clock. It takes over its goroutine's thread, and changes how the whole process
// takes SIGCHLD and SIGALRM, so it is meant for a process of its own.
//
// Call Step until it reports false. Everything then waits, so Advance the clock to Next, or to a sooner event of your own.
// Stir a program after giving it something to read. Call Close in the end. All calls must come from the goroutine that called New.
type World struct {
	// RandomAddresses is whether the system refused to lay out the programs' memory alike each time.
	RandomAddresses bool
	// Ports are the loopback ports of the caller's own to which programs may connect.
	Ports map[uint16]bool

	config Config
	now    instant
	agenda agenda
	// newsSpread is when the waiting threads last had their news.
	newsSpread instant
	busy       busyTime
	standstill standstill
	programs   []*Program
	threads    map[int]*thread
	// newborn has the threads that have stopped, and whose parents have yet to tell of them.
	newborn map[int]bool
	// waiters are the threads that wait on a futex, the longest first.
	waiters []*thread
	// timers and receiveTimeouts are keyed by inode, which every copy of a descriptor shares.
	timers          map[uint64]*timer
	receiveTimeouts map[uint64]time.Duration

	vdso     *vdso
	watchdog *watchdog
	escape   *Escape
}

// Escape is a program's doing what the clock cannot follow. No program of its world runs afterwards.
type Escape struct {
	Program *Program
	// Cause completes a sentence that starts with the program's name.
	Cause string
	// Busy is whether it only outlasted the world's patience.
	Busy bool
}

func (e *Escape) Error() string { return e.Program.Name + " " + e.Cause }

func (w *World) escaped(t *thread, format string, args ...any) {
	w.escape = cmp.Or(w.escape, &Escape{Program: t.program, Cause: fmt.Sprintf(format, args...)})
}

// New returns a world with no programs. They will share one core with the tracer, which makes each stop far quicker,
// and keeps the machine's number of cores out of what they do.
func New(c Config) (*World, error) {
	runtime.LockOSThread() // for good, as the thread is changed
	w := &World{
		Ports: map[uint16]bool{}, config: c, now: booted, threads: map[int]*thread{}, newborn: map[int]bool{},
		timers: map[uint64]*timer{}, receiveTimeouts: map[uint64]time.Duration{},
	}
	w.RandomAddresses = prepareToLaunch(claimCore())
	var err error
	w.vdso, err = readVDSO()
	if err == nil {
		w.watchdog, err = newWatchdog()
	}
	return w, err
}

// Now returns the time that the programs' clocks show.
func (w *World) Now() time.Time { return w.timeOf(w.now) }

func (w *World) timeOf(i instant) time.Time { return w.config.Start.Add(time.Duration(i - booted)) }

// unixOffset is how far the programs' Unix time is ahead of their monotonic clock.
func (w *World) unixOffset() time.Duration { return time.Duration(w.timeOf(0).UnixNano()) }

// Next returns when something is next due, which is years ahead if nothing is.
func (w *World) Next() time.Time {
	if len(w.agenda.events) == 0 {
		return w.timeOf(never)
	}
	return w.timeOf(w.agenda.events[0].at)
}

// Advance moves the clock on, and never back.
func (w *World) Advance(to time.Time) { w.now = max(w.now, booted.add(to.Sub(w.config.Start))) }

// Step does one thing that is due, and reports false if there was none. The clock moves by what the programs' reading it takes.
// An error is an *Escape.
func (w *World) Step() (bool, error) {
	// Threads that spin on the clock keep something due all the time.
	const latestNews = 50 * time.Microsecond
	if !w.agenda.due(w.now) || w.now >= w.newsSpread.add(latestNews) {
		w.newsSpread = w.now
		for _, p := range w.programs {
			w.spreadNews(p)
		}
	}
	due := w.agenda.due(w.now)
	if due && w.escape == nil {
		heap.Pop(&w.agenda).(*event).happen()
	}
	if w.escape != nil {
		return false, w.escape
	}
	return due, nil
}

// spreadNews has a program's waiting threads look again at what they wait for, if anything has happened since they last did.
func (w *World) spreadNews(p *Program) {
	if p.spread == p.news {
		return
	}
	p.spread = p.news
	for _, t := range p.threads {
		switch {
		case t.waitsFor == descriptors && t.poll.news != p.news && t.poll.mayBeReady():
			w.lookSoon(t)
		case t.waitsFor == kernel && (t.stop != 0 || t.stat().state != 'S'):
			w.schedule(t, w.now)
		}
	}
}

// StirAll is Stir for every program, and also notices those that were killed from outside.
// Call it now and then, since one program may write to another.
func (w *World) StirAll() {
	for w.collect(unix.WNOHANG) {
	}
	for _, p := range w.programs {
		p.Stir()
	}
}

// Close kills every program and all that it started, and waits until they are gone.
func (w *World) Close() {
	for len(w.threads)+len(w.newborn) > 0 {
		for _, t := range w.threads {
			_ = unix.Kill(t.process.id, unix.SIGKILL) // an id stays ours until it is collected
		}
		for id := range w.newborn {
			_ = unix.Kill(id, unix.SIGKILL)
		}
		w.collect(0)
	}
	for inode := range w.timers {
		w.closeTimer(inode)
	}
	w.watchdog.close()
}
