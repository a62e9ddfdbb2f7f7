package explain

import (
	"math"
	"slices"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/lab/game"
)

// gone is later than any tick or input, so that nothing waits for a peer who has gone.
const gone = math.MaxInt32

// Connection takes a peer's word that it goes on without another. The wait for that one is over, and is the last.
func (r *reporter) Connection(player int, stage node.Stage) {
	if r.peers && stage == node.Dropped && player != r.machine {
		r.closeStall(r.machine)
		p := &r.players[r.machine].peer
		p.heard[player] = gone
	}
}

// peerWent takes a peer out of the comparison of states. It may have confirmed a few ticks with inputs that
// reached nobody else. That is no desync: the others run those ticks without them, and theirs are the ones that count.
func (e *Explainer) peerWent(peer int) {
	e.closeStall(peer)
	a := &e.agree
	a.confirmed[peer] = gone
	if slices.Min(a.confirmed) == gone {
		return
	}
	var kept game.Tick
	for _, tick := range a.confirmed {
		if tick != gone {
			kept = max(kept, tick)
		}
	}
	if kept < a.newest {
		e.hash, a.newest = a.open.At(int(kept+1-a.oldest)).hashBefore, kept
	}
	a.forgetAgreed()
}
