// Package client is the netcode on a player's machine. Only a match can build it; see package match.
//
// Each model is one short file. naive.go, predicted.go and reconciled.go share
// the client of a server in core.go. lockstep.go and rollback.go share the peer in peer.go.
// drops.go has how peers play on without one of them.
// predictall.go is reconciled with predict = "all".
// session.go connects a client to its server, and again after a drop.
// bugs.go wraps them in the mistakes that they can be told to make.
package client

import (
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// Config is what a client is built from.
type Config struct {
	// Machine is the player's machine, on which the client runs.
	Machine node.Machine
	// Variant has the model and its settings.
	Variant plan.Variant
	// Visits is a client of a server that joins late or leaves. If JoinsLate, it is not connected at the start.
	Visits, JoinsLate bool
}

// Each model's file enters its constructor in one of these.
var (
	avatars     = map[plan.Model]func(*core) avatar{}
	simulations = map[plan.Model]func(*peer) simulation{}
)

// New returns a client of the variant's model.
func New(c Config) node.Player {
	model := c.Variant.Model
	if model.Peer() {
		return plantPeerBug(newPeer(c, simulations[model]))
	}
	if c.Visits || c.Variant.Timeout > 0 {
		return newSession(c)
	}
	_, player := newServerClient(c)
	return player
}

// newServerClient returns the core of a server's client, and the same as a player, with its bug if it has one.
func newServerClient(c Config) (*core, node.Player) {
	newAvatar := avatars[c.Variant.Model]
	if c.Variant.PredictAll {
		newAvatar = newPredictAll
	}
	core := newCore(c, newAvatar)
	player := plantClientBug(core)
	blendAvatar(core)
	delayAvatar(core)
	return core, player
}
