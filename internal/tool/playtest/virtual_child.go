//go:build linux && amd64

package playtest

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/base/bubble"
	"github.com/netlab/netlab/internal/base/process"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// A match in virtual time changes the process that plays it, so each is played by a new copy of this executable.

// childArgument marks such a copy.
const childArgument = "netlab-virtual-match"

// request is what a child reads from standard input. It stops once that closes.
type request struct {
	Name, Source string
	Game         *plan.RealGame
	Seed         uint64
	// Logs and Packets are the paths of empty files.
	Logs    map[string]string
	Packets string
}

// reply is one of the things that a child writes to standard output. The last has Played or Failure.
type reply struct {
	Stage       string
	Done, Total time.Duration

	Played     *played
	Failure    string
	GamesFault bool
}

// childError is a reply's Failure after it has crossed from a child.
type childError struct{ *reply }

func (e childError) Error() string        { return e.Failure }
func (e childError) Is(target error) bool { return e.GamesFault && target == ErrGame }

func playInChild(ctx context.Context, c Config) (*played, error) {
	asked, err := newRequest(c)
	if err != nil {
		return nil, err
	}
	var complaints process.Tail
	child, err := process.Start([]string{"/proc/self/exe", childArgument}, &complaints)
	if err != nil {
		return nil, fmt.Errorf("start a process for virtual time: %w", err)
	}
	defer child.Stop()
	// The child is asked to stop, so that its logs are whole. If it must be killed, the kernel kills all that it traces.
	defer context.AfterFunc(ctx, func() {
		child.CloseInput()
		time.AfterFunc(time.Second, child.Stop)
	})()
	_ = gob.NewEncoder(child.Stdin).Encode(asked) // if it has died, the next read says so
	for replies := gob.NewDecoder(child.Stdout); ; {
		switch r := new(reply); {
		case replies.Decode(r) != nil:
			return nil, cmp.Or(ctx.Err(), fmt.Errorf("the process that kept virtual time died (%s)\n%s", child.Outcome(), strings.Join(complaints.Lines(), "\n")))
		case r.Failure != "":
			return nil, cmp.Or(ctx.Err(), error(childError{r}))
		case r.Played != nil:
			return r.Played, nil
		case r.Stage != "":
			c.Stage(r.Stage)
		default:
			c.Progress(r.Done, r.Total)
		}
	}
}

func newRequest(c Config) (_ *request, err error) {
	r := &request{Name: c.Plan.Name, Game: c.Plan.Variants[0].Real, Seed: c.Seed, Logs: map[string]string{}, Packets: c.Packets.Name()}
	for machine := range len(c.Plan.Players) + 1 {
		if r.Game.CommandOf(machine, len(c.Plan.Players)) == nil {
			continue
		}
		file, err := c.CreateLog(c.Plan.Machine(machine))
		if err != nil {
			return nil, err
		}
		r.Logs[c.Plan.Machine(machine)] = file.Name()
		file.Close()
	}
	r.Source, err = c.Source()
	return r, err
}

// The child plays from here, so that no program with this package in it can forget to let it.
func init() {
	if len(os.Args) != 2 || os.Args[1] != childArgument {
		return
	}
	var asked request
	if err := gob.NewDecoder(os.Stdin).Decode(&asked); err != nil {
		fmt.Fprintln(os.Stderr, "no match came on standard input:", err)
		os.Exit(1)
	}
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		stop()
	}()
	environment, parent := os.Environ(), gob.NewEncoder(os.Stdout)
	bubble.MakeRepeatable(asked.Seed)
	finish := func(done *played, err error) error {
		last := reply{Played: done}
		if err != nil {
			last = reply{Failure: err.Error(), GamesFault: errors.Is(err, ErrGame)}
		}
		_ = parent.Encode(last)
		os.Exit(0) // and not by way of the bubble, which would wait for the logs' coroutines
		return nil
	}
	_ = finish(nil, bubble.Run(func() error { return finish(asked.play(ctx, environment, parent)) }))
}

func (r *request) play(ctx context.Context, environment []string, parent *gob.Encoder) (*played, error) {
	c, err := r.config(parent)
	if err != nil {
		return nil, err
	}
	w, err := newVirtualTime(c, environment)
	if err != nil {
		return nil, err
	}
	defer w.programs.Close()
	// The same match has the same name, so that its logs have the same bytes.
	id := sha256.Sum256(fmt.Appendf(nil, "%d %q %v", r.Seed, r.Source, *r.Game))
	done, err := playMatch(ctx, c, w, fmt.Sprintf("%X", id[:13]))
	if err == nil && w.programs.RandomAddresses {
		done.Notes = append(done.Notes, "This system keeps memory addresses random, as Docker's default profile does. "+
			"A program that goes by them, such as Node.js, may not repeat exactly.")
	}
	return done, err
}

func (r *request) config(parent *gob.Encoder) (c Config, err error) {
	source, err := scenario.ParseStored(r.Name, []byte(r.Source))
	if err != nil {
		return c, err
	}
	c.Plan, err = source.Plan()
	if err != nil {
		return c, err
	}
	c.Plan.Variants[0].Real, c.Seed = r.Game, r.Seed
	c.Plan = c.Plan.ForSeed(r.Seed)
	c.CreateLog = func(machine string) (*os.File, error) { return os.OpenFile(r.Logs[machine], os.O_WRONLY, 0) }
	c.Stage = func(stage string) { _ = parent.Encode(reply{Stage: stage}) }
	var told time.Duration
	c.Progress = func(done, total time.Duration) {
		if done-told >= time.Second || done == total {
			told = done
			_ = parent.Encode(reply{Done: done, Total: total})
		}
	}
	c.Packets, err = os.OpenFile(r.Packets, os.O_WRONLY, 0)
	return c, err
}
