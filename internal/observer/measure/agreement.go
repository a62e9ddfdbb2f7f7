package measure

import (
	"slices"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// Desync is the first tick at which two peers' confirmed states differ.
type Desync struct {
	Tick  game.Tick
	Peers [2]int
	world.Difference
	// Noticed is the tick of the first checksum that a peer found wrong, or 0.
	Noticed game.Tick
}

// agreement compares each tick that a peer confirms with that of the first peer to confirm it.
type agreement struct {
	// open has the ticks from oldest on, which some peer has yet to confirm.
	open      ring.Queue[firstConfirmed]
	oldest    game.Tick
	confirmed []game.Tick
	desync    *Desync
}

type firstConfirmed struct {
	peer  int
	hash  uint64
	state *game.State
}

func (o *Observer) compare(peer int, tick game.Tick, s *game.State, hash uint64) {
	a := &o.agree
	if a.confirmed == nil {
		a.confirmed, a.oldest = make([]game.Tick, len(o.players)), 1
	}
	a.confirmed[peer] = tick
	if i := int(tick - a.oldest); i == a.open.Len() {
		first := a.open.Push()
		if first.peer, first.hash = peer, hash; first.state == nil {
			first.state = o.World.NewState()
		}
		world.Copy(first.state, s)
	} else if first := a.open.At(i); first.hash != hash && tick <= o.truth.lastHashed && (a.desync == nil || tick < a.desync.Tick) {
		a.desync = &Desync{Tick: tick, Peers: [2]int{first.peer, peer}}
		earlier, later := first.state, s
		if peer < first.peer {
			a.desync.Peers, earlier, later = [2]int{peer, first.peer}, s, first.state
		}
		a.desync.Difference, _ = o.World.Diff(earlier, later)
		if o.Tap.Desynced != nil {
			o.Tap.Desynced(tick)
		}
	}
	if tick == a.oldest && slices.Min(a.confirmed) == tick {
		a.open.Pop()
		a.oldest++
	}
}

func (r *reporter) Disagreed(_ int, at game.Tick) {
	if d := r.agree.desync; d != nil && d.Noticed == 0 {
		d.Noticed = at
	}
}
