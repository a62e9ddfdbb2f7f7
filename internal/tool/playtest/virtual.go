//go:build linux && amd64

package playtest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"testing/synctest"
	"time"

	sys "golang.org/x/sys/unix"

	"github.com/netlab/netlab/internal/base/timetable"
	"github.com/netlab/netlab/internal/base/virtual"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// virtualTime is the [world] of traced programs. One goroutine runs them, reads the sockets and passes the packets on,
// so over UDP nothing is left to chance. Over TCP, the tunnels' goroutines run in a bubble whose clock is kept in step.
type virtualTime struct {
	programs *virtual.World
	random   *rand.Rand
	held     timetable.Timetable
	sockets
	byName map[string]*virtual.Program

	// The bubble's clock showed `bubbleStart` when the programs' showed `origin`. Only with `tcp` does it move.
	tcp                 bool
	origin, bubbleStart time.Time
	// leeway is how far it may fall behind while no packet is sent or due, since each move costs a switch of threads.
	leeway time.Duration
	// roused is whether a tunnel may be running.
	roused bool
	// woken tells a sleeping loop that a tunnel has done something, and written has the machines to which one has written.
	woken   chan struct{}
	mu      sync.Mutex
	written []string
}

// newVirtualTime must be called in a bubble.
func newVirtualTime(c Config, environment []string) (*virtualTime, error) {
	game, random := c.Plan.Variants[0].Real, rand.New(rand.NewPCG(c.Seed, 0))
	v := &virtualTime{random: random, byName: map[string]*virtual.Program{}, tcp: game.TCP, bubbleStart: time.Now(), woken: make(chan struct{}, 1)}
	// Games seed their dice from the time, so each seed starts at a time of its own.
	v.origin = time.Date(2027, 1, 1, 0, 0, random.IntN(24*60*60), 0, time.UTC)
	v.leeway = leewayOf(c.Plan)
	var err error
	v.programs, err = virtual.New(virtual.Config{Start: v.origin, Seed: c.Seed, Environment: environment, Patience: game.Wait / 4})
	if err == nil {
		err = v.sockets.open()
	}
	if err != nil {
		return nil, noVirtualTime(err)
	}
	return v, nil
}

// leewayOf is far less than any link's delay. A packet that one of QUIC's timers sends is then found before it is due.
func leewayOf(p *plan.Plan) time.Duration {
	const least, share = 200 * time.Microsecond, 8
	leeway := 10 * time.Millisecond
	for _, r := range routesOf(p) {
		s := r.schedule(p)
		leeway = min(leeway, s.Base.Delay/share)
		for _, change := range s.Changes {
			leeway = min(leeway, change.Config.Delay/share)
		}
	}
	return max(least, leeway)
}

func noVirtualTime(why error) error {
	return fmt.Errorf("%w: --virtual cannot work here: %v; allow ptrace and seccomp, or leave it out to play in real time", ErrGame, why)
}

func (v *virtualTime) now() time.Time {
	if v.tcp {
		return v.origin.Add(time.Since(v.bubbleStart))
	}
	return v.programs.Now()
}

func (v *virtualTime) at(due time.Time, do func()) {
	v.held.Add(due, do)
	signal(v.woken)
}

// stir says that a machine has been sent something. Any goroutine may call it.
func (v *virtualTime) stir(machine string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.written = append(v.written, machine)
	signal(v.woken)
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (v *virtualTime) pass(ctx context.Context, d time.Duration) error {
	v.programs.StirAll()
	for until := v.programs.Now().Add(d); v.programs.Now().Before(until); {
		ran, err := v.programs.Step()
		if escape, ok := errors.AsType[*virtual.Escape](err); ok {
			v.exchange()
			return programsFault{escape.Program.Name, escape.Cause + "; " + escapeFix(escape)}
		}
		if !v.exchange() && !ran {
			next := v.programs.Next()
			if next.After(until) {
				next = until
			}
			v.advance(v.held.Next(next))
		}
	}
	return ctx.Err()
}

func escapeFix(e *virtual.Escape) string {
	if e.Busy {
		return "virtual time moves only while programs wait, so raise --wait if it was loading, or leave out --virtual"
	}
	return "virtual time cannot follow that, so leave out --virtual"
}

// exchange takes what the programs have sent or printed, and gives them the packets that are due. It reports whether there was any of either.
func (v *virtualTime) exchange() bool {
	now, ready := v.programs.Now(), v.sockets.ready()
	for _, take := range ready {
		take()
	}
	due := v.held.Next(now.Add(1)).Compare(now) <= 0
	if due {
		v.rouse()
	}
	for v.held.DoNext(now) {
	}
	v.settle()
	return due || ready != nil
}

// advance moves the clock to an instant, or to a sooner one at which a tunnel does something.
func (v *virtualTime) advance(to time.Time) {
	if gap := to.Sub(v.now()); v.tcp && gap > v.leeway {
		select {
		case <-time.After(gap):
		case <-v.woken:
		}
		v.roused = true
		v.settle()
		to = v.now()
	}
	v.programs.Advance(to)
}

// rouse brings the bubble's clock up to the programs', before the tunnels are given something to do.
func (v *virtualTime) rouse() {
	v.roused = v.tcp
	if behind := v.programs.Now().Sub(v.now()); behind > 0 {
		time.Sleep(behind)
	}
}

// settle lets the tunnels do all that they can, and tells the programs what was written to them.
func (v *virtualTime) settle() {
	if v.roused {
		synctest.Wait()
		v.roused = false
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, machine := range v.written {
		if p := v.byName[machine]; p != nil {
			p.Stir()
		}
	}
	v.written = v.written[:0]
	select {
	case <-v.woken:
	default:
	}
}

func (v *virtualTime) start(ctx context.Context, machine string, command []string, output *log) (running, error) {
	// Machines that started together would tick in step for ever, and alike for every seed.
	const latestStart = 100 * time.Millisecond
	if err := v.pass(ctx, time.Duration(v.random.Int64N(int64(latestStart)))); err != nil {
		return nil, worldsFault{err}
	}
	// The input's other end stays open and silent, as in real time.
	var input, printed [2]int
	if err := errors.Join(sys.Pipe2(input[:], sys.O_CLOEXEC), sys.Pipe2(printed[:], sys.O_CLOEXEC)); err != nil {
		return nil, worldsFault{err}
	}
	const pipeBytes = 1 << 20
	_, _ = sys.FcntlInt(uintptr(printed[0]), sys.F_SETPIPE_SZ, pipeBytes) // with less, a flood is only slower
	theirInput, theirOutput := os.NewFile(uintptr(input[0]), "input"), os.NewFile(uintptr(printed[1]), "output")
	defer theirInput.Close()
	defer theirOutput.Close()
	p, err := v.programs.Start(machine, command, theirInput, theirOutput)
	if errors.Is(err, virtual.ErrForbidden) {
		return nil, worldsFault{noVirtualTime(err)}
	} else if err != nil {
		return nil, err
	}
	v.byName[machine] = p
	// The log pulls its lines, so it runs as a coroutine that gives way whenever the pipe is empty.
	more, _ := iter.Pull(func(yield func(struct{}) bool) { output.copyFrom(pipe{printed[0], yield, p}) })
	return virtualProgram{p}, errors.Join(sys.SetNonblock(printed[0], true), v.sockets.watch(printed[0], func() { more() }))
}

// pipe reads a program's output.
type pipe struct {
	descriptor int
	giveWay    func(struct{}) bool
	writer     *virtual.Program
}

func (p pipe) Read(into []byte) (int, error) {
	for {
		n, err := sys.Read(p.descriptor, into)
		switch {
		case err == sys.EAGAIN:
			p.giveWay(struct{}{})
		case n <= 0:
			return 0, io.EOF
		case n >= mayHaveBeenFull:
			p.writer.Stir()
			fallthrough
		default:
			return n, nil
		}
	}
}

// mayHaveBeenFull is the size of a read from which the writer is told that it has room.
const mayHaveBeenFull = 4096

// virtualProgram needs no stopping of its own, as closing the world kills all that is traced.
type virtualProgram struct{ *virtual.Program }

func (p virtualProgram) outcome() string { return p.Outcome }
func (virtualProgram) noteFamily()       {}
func (virtualProgram) stop()             {}

func (p virtualProgram) remark() string {
	if p.Refused == nil {
		return ""
	}
	return fmt.Sprintf("The game was refused a connection to %s. In virtual time it can reach only what its own commands have started.", strings.Join(p.Refused, ", "))
}
