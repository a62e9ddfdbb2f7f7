//go:build linux && amd64

package virtual

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"

	"golang.org/x/sys/unix"
)

// Program is a command, and all the processes that it starts.
type Program struct {
	Name string
	// Outcome says how its first process ended, as in "exit status 1". It is empty until then.
	Outcome string
	// Refused has the first few addresses outside the world to which it tried to connect.
	Refused []string

	first *process
	// threads are in order of birth.
	threads []*thread
	random  *rand.ChaCha8
	// news counts the things that may have ended a wait, and spread is its count when the threads last looked.
	news, spread uint64
}

// Stir says that the program may have something new to read, or room to write.
func (p *Program) Stir() { p.news++ }

// Start launches an executable and its arguments, with no shell. It runs from the next Step. Its standard error joins its output.
func (w *World) Start(name string, command []string, input, output *os.File) (*Program, error) {
	path, err := exec.LookPath(command[0])
	if err != nil {
		return nil, err
	}
	p := &Program{Name: name, random: rand.NewChaCha8(sha256.Sum256(fmt.Append(nil, w.config.Seed, " ", name)))}
	l, err := launch(path, command, w.config.Environment, len(w.programs), input, output)
	if err != nil {
		return nil, err
	}
	defer l.close()
	p.first = &process{id: l.id}
	t := w.addThread(l.id, p, p.first)
	w.busy = busyTime{}
	// Until its exec, the launcher is netlab, and keeps real time.
	for status := w.await(t); status.TrapCause() != unix.PTRACE_EVENT_EXEC; status = w.await(t) {
		if t.gone || w.escape != nil {
			return nil, l.failure(p.Outcome)
		}
		t.resume(signalOf(status))
	}
	_ = ptrace(unix.PTRACE_SETOPTIONS, t.id, 0, traceOptions|traceChildren) // it fails only if the program is gone
	w.programs = append(w.programs, p)
	w.executed(t)
	return p, nil
}

func (w *World) addThread(id int, p *Program, in *process) *thread {
	t := &thread{id: id, program: p, process: in, statFile: -1}
	t.happen = func() { w.turn(t) }
	w.threads[id], p.threads = t, append(p.threads, t)
	return t
}

// born takes in the thread or process that a thread has just made.
func (w *World) born(parent *thread, isVfork bool) {
	id, in := parent.eventMessage(), parent.process
	if id == 0 { // the parent has been killed
		return
	}
	if unix.Tgkill(in.id, id, 0) != nil {
		in = &process{id: id, layout: in.layout}
		in.open()
	}
	child := w.addThread(id, parent.program, in)
	if !w.newborn[id] {
		w.await(child)
	}
	delete(w.newborn, id)
	w.schedule(child, w.now)
	if isVfork {
		in.vforkParent, parent.waitsFor = parent, vforkChild
		return
	}
	w.pause(parent)
}

// executed takes in a process's new image.
func (w *World) executed(t *thread) {
	t.stepped, t.inCall = 0, false
	w.releaseParent(t.process)
	if err := w.prepareImage(t); err != nil {
		w.escaped(t, "%v", err)
	}
	w.pause(t)
}

func (w *World) releaseParent(p *process) {
	if p.vforkParent != nil {
		w.schedule(p.vforkParent, w.now)
		p.vforkParent = nil
	}
}

// retire takes a thread out of its program. The kernel may yet report on it.
func (w *World) retire(t *thread) {
	if t.gone {
		return
	}
	w.schedule(t, never)
	t.gone = true
	t.closeStat()
	t.dropPoll()
	// The list is made anew, since a caller may be going through it.
	t.program.threads = slices.DeleteFunc(slices.Clone(t.program.threads), func(other *thread) bool { return other == t })
	t.program.Stir()
	w.wakeChanged() // the kernel has cleared the word on which pthread_join waits
}

// died takes in the kernel's last report on a thread. That of a process's first thread comes after all the others'.
func (w *World) died(t *thread, status unix.WaitStatus) {
	delete(w.threads, t.id)
	w.retire(t)
	if t.id != t.process.id {
		return
	}
	t.process.close()
	w.releaseParent(t.process)
	w.interruptSleepers(t.program.threads) // its parent has a SIGCHLD
	switch {
	case t.process != t.program.first:
	case status.Signaled():
		t.program.Outcome = "signal: " + status.Signal().String()
	default:
		t.program.Outcome = fmt.Sprint("exit status ", status.ExitStatus())
	}
}

// awaitDeath waits for a doomed process to go, so that nothing runs while it half exists.
func (w *World) awaitDeath(p *process) {
	for w.threads[p.id] != nil {
		w.collect(0)
	}
}
