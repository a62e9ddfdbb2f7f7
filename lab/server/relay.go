package server

import (
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
)

// relay passes each peer's messages to all the others. It has no frames: its
// machine hands it each message as it arrives.
type relay struct {
	node.Machine
	// dropped is whom the peers' notices have named. They are sent nothing more but notices.
	dropped wire.Seats
}

func (r *relay) Receive(m *node.Message) {
	named := wire.DroppedBy(m.Bytes)
	if !r.dropped.Has(m.From) {
		r.dropped |= named
	}
	for player := range r.World.Players {
		if player != m.From && (named != 0 || !r.dropped.Has(player)) {
			r.Host.Send(player, m.Bytes, *m.Label)
		}
	}
}

func (r *relay) Frame(node.Time) {}
