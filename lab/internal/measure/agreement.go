package measure

import (
	"slices"

	"github.com/netlab/netlab/internal/ring"
	"github.com/netlab/netlab/lab/game"
)

// Desync is the first tick at which two peers' confirmed states differ.
type Desync struct {
	Tick  game.Tick
	Peers [2]int
}

// agreement compares each tick that a peer confirms with that of the first peer to confirm it.
type agreement struct {
	// open has the ticks from oldest on, which some peer has yet to confirm.
	open      ring.Queue[verdict]
	oldest    game.Tick
	confirmed []game.Tick
	desync    *Desync
}

type verdict struct {
	peer int
	hash uint64
}

func (o *Observer) compare(peer int, tick game.Tick, _ *game.State, hash uint64) {
	a := &o.agree
	if a.confirmed == nil {
		a.confirmed, a.oldest = make([]game.Tick, len(o.players)), 1
	}
	a.confirmed[peer] = tick
	if i := int(tick - a.oldest); i == a.open.Len() {
		*a.open.Push() = verdict{peer, hash}
	} else if first := a.open.At(i); first.hash != hash && (a.desync == nil || tick < a.desync.Tick) {
		a.desync = &Desync{Tick: tick, Peers: [2]int{min(peer, first.peer), max(peer, first.peer)}}
	}
	if tick == a.oldest && slices.Min(a.confirmed) == tick {
		a.open.Pop()
		a.oldest++
	}
}

func (r *reporter) Disagreed(int, game.Tick) {
	if r.agree.desync == nil {
		panic("measure: peers' checksums differ though their states do not")
	}
}
