package explain

import "github.com/netlab/netlab/internal/base/ring"

// Went says that a player is out of the game. The races and hits that they had a part in have no outcome.
func (e *Explainer) Went(player int) {
	p := &e.players[player]
	p.peeks.underWay, p.peeks.begun, p.cover.unseen = ring.Queue[answer]{}, ring.Queue[answer]{}, nil
	if e.peers {
		e.peerWent(player)
	}
}

// Missed takes a frame of an absent player, so that the ticks which fell due in it are not held against them later.
func (e *Explainer) Missed(player int) { e.countDueTicks(player) }

// Came says that a player is in the game from this frame on. Their screen never drew where they were before.
func (e *Explainer) Came(player int) {
	p := &e.players[player]
	p.cover.frames, p.cover.unseen = ring.Queue[ownFrame]{}, nil
	*p.cover.frames.Push() = ownFrame{e.now(), p.sampled, e.tick}
}
