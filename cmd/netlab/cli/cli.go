// Package cli is the netlab command: flags in, text out.
//
// It is a package so that a program of your own can be netlab with your game in it:
//
//	func main() { cli.Main(mygame.Definition()) }
package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/engine"
	"github.com/netlab/netlab/internal/engine/quic"
	"github.com/netlab/netlab/lab/game"
)

// The exit statuses.
const (
	exitDone        = 0
	exitMissed      = 1
	exitBadInput    = 2
	exitFailure     = 3
	exitInterrupted = 130
)

// Main runs netlab on the process's arguments, with games beside the built-in
// ones, and exits the process.
func Main(games ...game.Definition) {
	quic.ServeChild(games...)
	os.Exit(execute(untilInterrupted(), newRoot(games)))
}

// untilInterrupted returns a context that ends on Ctrl-C, SIGTERM or the loss of the terminal.
func untilInterrupted() context.Context {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // listening for it would undo nohup
		signals = append(signals, syscall.SIGHUP)
		// A closing terminal may send two, which must not cut the clearing up short. So this listener never stops.
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, stop) // a second interrupt ends the process at once
	return ctx
}

// badInput marks a mistake in a flag, an argument or a file. Nothing has been written.
type badInput struct{ error }

func (b badInput) Unwrap() error { return b.error }

// missed marks a run that finished, but failed a check that the user asked for, such as a budget.
type missed struct{ error }

func execute(ctx context.Context, root *cobra.Command) (status int) {
	defer func() {
		// Left alone, a panic would exit with the status of bad input.
		if cause := recover(); cause != nil {
			say(root.ErrOrStderr(), "panic: %v\n\n%s", cause, debug.Stack())
			status = exitFailure
		}
	}()
	// Whatever fails before a command starts is a mistake in the command line.
	started := false
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }

	err := root.ExecuteContext(ctx)
	switch {
	case err == nil:
		return exitDone
	case ctx.Err() != nil:
		say(root.ErrOrStderr(), "interrupted")
		return exitInterrupted
	}
	say(root.ErrOrStderr(), "%v", err)
	if errors.As(err, new(missed)) {
		return exitMissed
	}
	// A full disk may show while the input is still being checked.
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG) {
		return exitFailure
	}
	if !started || errors.As(err, new(badInput)) || errors.Is(err, engine.ErrGame) || errors.Is(err, engine.ErrProgram) {
		return exitBadInput
	}
	return exitFailure
}
