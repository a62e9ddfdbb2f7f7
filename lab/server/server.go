// Package server is the machine in the middle: the authority of the server
// models, or the relay or turn server between peers. Only a match can build it; see package match.
package server

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// Config is what a server is built from.
type Config struct {
	// Machine is the one on which the server runs.
	Machine node.Machine
	// Variant has the model and its settings.
	Variant plan.Variant
	// JoinLate lists the clients that are not connected at the start.
	JoinLate []int
	// TimeLost reads how far hitches and long ticks have put the ticks behind the machine's real clock. It is nil if none can.
	TimeLost func() time.Duration
}

// New returns the server that the variant's model needs.
func New(c Config) node.Node {
	if c.Variant.Merged {
		return newTurnServer(c)
	}
	if c.Variant.Model.Peer() {
		return &relay{Machine: c.Machine}
	}
	return newAuthority(c)
}
