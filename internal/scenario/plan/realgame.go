package plan

import "time"

// RealGame is how to start a game that has its own sockets and reads its own clock.
type RealGame struct {
	// These are commands, with their placeholders. A game has Server and Client, or Host and Client, or only Peer.
	// The host is the first player, whose program also serves the others.
	Server, Host, Client, Peer []string
	// TCP carries connections in place of datagrams, and Virtual plays in virtual time.
	TCP, Virtual bool
	// Wait is how long a program may take to start, and to draw again.
	Wait time.Duration
}

// Hosted reports whether the first player's program is the server. The others' packets then cross that player's link too.
func (v Variant) Hosted() bool { return v.Real != nil && v.Real.Host != nil }

// CommandOf returns the command of a machine, by its number. It is nil for a server that the game does not have.
func (g *RealGame) CommandOf(machine, players int) []string {
	switch {
	case machine == players:
		return g.Server
	case g.Peer != nil:
		return g.Peer
	case g.Host != nil && machine == 0:
		return g.Host
	}
	return g.Client
}
