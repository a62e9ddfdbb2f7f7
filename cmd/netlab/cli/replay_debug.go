package cli

import (
	"errors"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/replay/debug"
	"github.com/netlab/netlab/lab/game"
)

func newReplayDebug(games []game.Definition) *cobra.Command {
	return &cobra.Command{
		Use:   "debug LOG",
		Short: "Step through a log, and change what its players did",
		Long: `Open a log at a prompt: step, back, goto, state, queue, do, undo, redo, save, help
and quit. If standard input is not a terminal it is a script of those commands,
one a line, and the first wrong line ends it with status 2.`,
		Example: `  netlab replay debug match.netlog
  printf 'goto 600\ndo p1 move right 500ms; attack\nsave changed.netlog\n' | netlab replay debug match.netlog`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("give one log, as `netlab run --record` writes; a script goes to standard input")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			err := debugLog(cmd, args[0], games)
			// A write that fails, as on a full disk, is no mistake of the user's.
			if failed, ok := errors.AsType[*fs.PathError](err); err == nil || ok && failed.Op == "write" {
				return err
			}
			return badInput{err}
		},
	}
}

func debugLog(cmd *cobra.Command, path string, games []game.Definition) error {
	session, err := debug.Open(cmd.Context(), path, games...)
	if err != nil {
		return err
	}
	complain := func(message string) { say(cmd.ErrOrStderr(), "%s", message) }
	for _, warning := range session.Warnings {
		complain(warning)
	}
	in := cmd.InOrStdin()
	return errors.Join(session.Run(cmd.Context(), in, cmd.OutOrStdout(), isTerminal(in), complain), session.Close())
}
