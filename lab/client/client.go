// Package client is the netcode on a player's machine. Only a match can build it; see package match.
//
// Each model is one short file. naive.go, predicted.go and reconciled.go share
// the client of a server in core.go. lockstep.go and rollback.go share the peer in peer.go.
// The mistakes that they can be told to make are in bugs.go.
package client

import (
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// Config is what a client is built from.
type Config struct {
	Machine node.Machine
	Variant plan.Variant
}

// New returns a client of the variant's model.
func New(c Config) node.Player {
	switch c.Variant.Model {
	case plan.Naive:
		return newCore(c, newNaive)
	case plan.Predicted:
		return newCore(c, newPredicted)
	case plan.Reconciled:
		return newCore(c, newReconciled)
	case plan.Lockstep:
		return newPeer(c, newLockstep)
	case plan.Rollback:
		return newPeer(c, newRollback)
	}
	panic("client: unknown model " + c.Variant.Model)
}
