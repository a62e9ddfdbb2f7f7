package server

import "github.com/netlab/netlab/internal/netcode/node"

// relay passes each peer's messages to all the others. It has no frames: its
// machine hands it each message as it arrives.
type relay struct{ node.Machine }

func (r *relay) Receive(m *node.Message) {
	for player := range r.World.Players {
		if player != m.From {
			r.Host.Send(player, m.Bytes, *m.Label)
		}
	}
}

func (r *relay) Frame(node.Time) {}
