package engine

import (
	"context"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// A participant is the netcode that plays a match, together with what judges it: a [builtIn] or a user's [programs].
// The match gives both the same machines, hands and links.
//
// The match calls start, newPlayer for each player, and newServer if it has one. It then plays until the
// participant is settled, and calls finish. [Play] calls close last, even if the match failed or never started.
type participant interface {
	start(tap.Tap) error
	newPlayer(*machine) player
	newServer(*machine) node.Node

	// posted takes a message that was sent, and whether all of it will arrive. arrived takes one that did.
	posted(to int, label *node.Label, whole bool)
	arrived(to int, label *node.Label, sent link.Time)

	// settled reports whether all that was measured has its outcome.
	settled() bool
	finish()
	// close takes the match's error, if any, and returns the one to report.
	close(error) error

	// waits reports whether the match's thread has to wait for other processes.
	waits() bool
	// tick returns the furthest tick that any machine has begun, if that is known.
	tick() (_ game.Tick, known bool)
}

// A player is a participant's node on a player's machine.
type player interface {
	node.Node
	// playFrame plays a frame that is due, with the presses made since the last. A hitch may prevent it.
	playFrame(now node.Time)
	// pressed numbers a press and writes it into an input.
	pressed(at link.Time, p press, into *draft)
	// screen returns what a bot sees, which is valid until the next call for any player.
	screen() *game.State
}

func newParticipant(ctx context.Context, m *Match, job *Job) participant {
	if m.variant.RunsGame() {
		return &builtIn{match: m, telemetry: telemetryLogs{create: job.Telemetry}}
	}
	return &programs{match: m, ctx: ctx}
}
