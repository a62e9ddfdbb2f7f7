package explain

import (
	"slices"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/lab/game"
)

// agreement compares each tick that a peer confirms with that of the first peer to confirm it.
type agreement struct {
	// open has the ticks from oldest on, which some peer has yet to confirm.
	open      ring.Queue[firstConfirmed]
	oldest    game.Tick
	confirmed []game.Tick
	desync    *tally.Desync
}

type firstConfirmed struct {
	peer  int
	hash  uint64
	state *game.State
}

func (e *Explainer) compare(peer int, tick game.Tick, s *game.State, hash uint64) {
	a := &e.agree
	if a.confirmed == nil {
		a.confirmed, a.oldest = make([]game.Tick, len(e.players)), 1
	}
	a.confirmed[peer] = tick
	if i := int(tick - a.oldest); i == a.open.Len() {
		first := a.open.Push()
		first.peer, first.hash = peer, hash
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
	if tick == a.oldest && slices.Min(a.confirmed) == tick {
		a.open.Pop()
		a.oldest++
	}
}

func (r *reporter) Disagreed(_ int, at game.Tick) {
	if d := r.agree.desync; d != nil && d.Noticed == 0 {
		d.Noticed = int(at)
	}
}

// Connection is the observer's to follow.
func (r *reporter) Connection(int, node.Stage) {}
