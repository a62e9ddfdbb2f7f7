package replay

import (
	"context"
	"errors"

	"github.com/netlab/netlab/internal/bridge"
	"github.com/netlab/netlab/internal/replay/debug"
	"github.com/netlab/netlab/lab/game"
)

// debugLog opens a log and carries out the commands of `netlab replay debug` until
// quit or the end of the input. The games add to the built-in ones.
func debugLog(ctx context.Context, path string, c bridge.Console, games ...game.Definition) error {
	session, err := debug.Open(ctx, path, games...)
	if err != nil {
		return err
	}
	for _, warning := range session.Warnings {
		c.Warn(warning)
	}
	return errors.Join(session.Run(ctx, c.In, c.Out, c.Interactive, c.Warn), session.Close())
}
