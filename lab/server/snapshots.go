package server

import (
	"github.com/netlab/netlab/lab/internal/node"
	"github.com/netlab/netlab/lab/internal/wire"
)

type snapshots struct {
	sent int32
	body []byte
}

// sendSnapshots sends every client the state, if a snapshot is due.
func (a *authority) sendSnapshots() {
	s := &a.snapshots
	if a.tick.Number < wire.SnapshotTick(s.sent+1, a.settings.SnapshotRate, a.settings.TickRate) {
		return
	}
	s.sent++
	a.codec.CheckState(a.state)
	s.body = a.codec.AppendState(s.body[:0], a.state)
	for player := range a.seats {
		m := wire.Snapshot{Number: s.sent, Acked: a.seats[player].done, Body: s.body}
		a.Host.Send(player, a.codec.EncodeSnapshot(&m), node.Label{Snapshot: s.sent})
	}
}
