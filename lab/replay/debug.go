package replay

import (
	"context"
	"errors"
	"io"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/internal/debug"
)

// Console is where [Debug] reads its commands and answers them.
type Console struct {
	In  io.Reader
	Out io.Writer
	// Interactive shows a prompt and goes on after a wrong line. Otherwise In
	// is a script, and a wrong line ends it with an error.
	Interactive bool
	// Warn, if set, is told of a log that is cut short or does not verify, and of each wrong line at a prompt.
	Warn func(message string)
}

// Debug opens a log and carries out the commands of `netlab replay debug` until
// quit or the end of the input. The games add to the built-in ones.
func Debug(ctx context.Context, path string, c Console, games ...game.Definition) error {
	session, err := debug.Open(ctx, path, games...)
	if err != nil {
		return err
	}
	if c.Warn == nil {
		c.Warn = func(string) {}
	}
	for _, warning := range session.Warnings {
		c.Warn(warning)
	}
	return errors.Join(session.Run(ctx, c.In, c.Out, c.Interactive, c.Warn), session.Close())
}
