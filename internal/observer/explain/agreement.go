package explain

import (
	"slices"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/lab/game"
)

// agreement compares each tick that a peer confirms with that of the first peer to confirm it.
type agreement struct {
	// open has the ticks from oldest on, which some peer has yet to confirm.
	// Any after newest were confirmed only by peers who have gone.
	open           ring.Queue[firstConfirmed]
	oldest, newest game.Tick
	confirmed      []game.Tick
	desync         *tally.Desync
}

type firstConfirmed struct {
	peer  int
	hash  uint64
	state *game.State
	// hashBefore is the match's hash up to the tick before.
	hashBefore uint64
}

func (e *Explainer) compare(peer int, tick game.Tick, s *game.State, hash uint64) {
	a := &e.agree
	a.confirmed[peer] = tick
	if i := int(tick - a.oldest); tick > a.newest {
		if i == a.open.Len() {
			a.open.Push()
		}
		first := a.open.At(i)
		a.newest, first.peer, first.hash, first.hashBefore = tick, peer, hash, e.hash
		e.chain(tick, hash)
		if first.state == nil {
			first.state = e.World.NewState()
		}
		world.Copy(first.state, s)
	} else if first := a.open.At(i); first.hash != hash && tick <= e.lastHashed && (a.desync == nil || int(tick) < a.desync.Tick) {
		peers, earlier, later := [2]int{first.peer, peer}, first.state, s
		if peer < first.peer {
			peers, earlier, later = [2]int{peer, first.peer}, s, first.state
		}
		d, _ := e.World.Diff(earlier, later)
		a.desync = &tally.Desync{Tick: int(tick), Peers: peers, Entity: d.Entity, Field: d.Field, Values: d.Values}
		if e.Tap.Desynced != nil {
			e.Tap.Desynced(tick)
		}
	}
	if tick == a.oldest {
		a.forgetAgreed()
	}
}

// forgetAgreed forgets the ticks that every peer has confirmed.
func (a *agreement) forgetAgreed() {
	for slowest := slices.Min(a.confirmed); a.oldest <= slowest; a.oldest++ {
		a.open.Pop()
	}
}

func (r *reporter) Disagreed(_ int, at game.Tick) {
	if d := r.agree.desync; d != nil && d.Noticed == 0 {
		d.Noticed = int(at)
	}
}
