package align

import "github.com/netlab/netlab/internal/scenario/plan"

// Roles says what a player's machine is when it gives the truth.
type Roles int

const (
	// Unstated is a game that has a server, or of which nothing is known. Such a machine is then taken for a peer.
	Unstated Roles = iota
	// Hosted is a game that one player's machine serves, as a server would.
	Hosted
	// Peers all run the game, and hear from each other. The truth is only the confirmed state of one of them.
	Peers
)

// RolesOf returns those that a variant states.
func RolesOf(v plan.Variant) Roles {
	switch {
	case v.Model.Peer():
		return Peers
	case v.Hosted():
		return Hosted
	}
	return Unstated
}

// Shared says that a player's machine gives a player's truth, though another machine is their authority.
func (a *Aligner) Shared(player int) { a.players[player].shared = true }

// isUnnumberedPeer reports whether a player is a peer whose inputs have no numbers. No moment of theirs can be known:
// a peer's truth comes whenever it is confirmed, a stall looks like a rest, and a right guess looks like news.
func (a *Aligner) isUnnumberedPeer(player int) bool {
	p := &a.players[player]
	return p.byPeer && (a.Roles == Peers || p.shared) && !p.numbered()
}
