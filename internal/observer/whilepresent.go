package observer

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// whilePresent passes on a machine's events, but for those of a player who is absent.
type whilePresent struct {
	node.Events
	observer *Observer
	machine  int
}

func (e whilePresent) present() bool { return e.observer.Present(e.machine) }

// Any machine can give a player up, but only their own knows when they are in the game.
func (e whilePresent) Connection(player int, stage node.Stage) {
	if e.gonePeer() {
		return
	}
	e.Events.Connection(player, stage)
	if stage == node.Dropped || player == e.machine {
		e.observer.connection(player, stage)
	}
}

// gonePeer reports whether the machine is a peer who is out, and whose game is no longer the match's, whatever it believes.
func (e whilePresent) gonePeer() bool { return e.observer.Variant.Model.Peer() && !e.present() }

func (e whilePresent) Confirmed(t *world.Tick, s *game.State, hash uint64) {
	if !e.gonePeer() {
		e.Events.Confirmed(t, s, hash)
	}
}

func (e whilePresent) Ticked() {
	if e.present() {
		e.Events.Ticked()
	}
}

func (e whilePresent) Waiting(input world.InputNumber) {
	if e.present() {
		e.Events.Waiting(input)
	}
}

func (e whilePresent) Stalled() {
	if e.present() {
		e.Events.Stalled()
	}
}

func (e whilePresent) Yielded() {
	if e.present() {
		e.Events.Yielded()
	}
}

func (e whilePresent) Unconfirmed(pending, lag int) {
	if e.present() {
		e.Events.Unconfirmed(pending, lag)
	}
}

func (e whilePresent) Repredicted(before, after world.Point) {
	if e.present() {
		e.Events.Repredicted(before, after)
	}
}

func (e whilePresent) RolledBack(depth int) {
	if e.present() {
		e.Events.RolledBack(depth)
	}
}

func (e whilePresent) Interpolating(delay time.Duration) {
	if e.present() {
		e.Events.Interpolating(delay)
	}
}

func (e whilePresent) Buffered(player, depth int) {
	if e.observer.Present(player) {
		e.Events.Buffered(player, depth)
	}
}
