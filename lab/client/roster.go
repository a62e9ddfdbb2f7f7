package client

import (
	"math/bits"

	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/internal/netcode/world"
)

// roster is who is still in the game, and how the peers agree on a dropped one's last input.
//
// Each may have received a different number of those inputs, and may have confirmed ticks with them, so the
// longest run must stand. A peer that drops a player takes no more from them, and tells the others how many it has.
// They drop that player too, and each passes on what another lacks. Once all who remain have said the same number,
// none can ever get more, so it is final. That holds even if another is dropped meanwhile.
type roster struct {
	self int
	// dropped only grows. agreed is those of them whose last input is final.
	dropped, agreed wire.Seats
	// said has, for each peer and each player whom it has dropped, the last input that it has of theirs.
	said [][]world.InputNumber
}

const unsaid world.InputNumber = -1

func newRoster(self, players int) roster {
	r := roster{self: self, said: make([][]world.InputNumber, players)}
	for peer := range r.said {
		for range players {
			r.said[peer] = append(r.said[peer], unsaid)
		}
	}
	return r
}

// remains reports whether a player is another peer that has not been dropped.
func (r *roster) remains(player int) bool { return player != r.self && !r.dropped.Has(player) }

func (r *roster) alone() bool { return bits.OnesCount32(uint32(r.dropped)) == len(r.said)-1 }

// pending returns those who are dropped, but whose last input is not yet final.
func (r *roster) pending() wire.Seats { return r.dropped &^ r.agreed }

// heard takes another peer's notice. One that was overtaken says less, and so changes nothing.
func (r *roster) heard(m *wire.Notice) {
	for player, run := range m.Runs {
		if m.Dropped.Has(player) {
			r.said[m.Player][player] = max(r.said[m.Player][player], run.Last)
		}
	}
}

// lacked returns those of a dropped player's inputs, up to the last that is here, which some peer is known to lack.
func (r *roster) lacked(player int, last world.InputNumber) wire.Run {
	run := wire.Run{First: last + 1, Last: last}
	for peer, said := range r.said {
		if r.remains(peer) && said[player] != unsaid {
			run.First = min(run.First, said[player]+1)
		}
	}
	return run
}

// agree takes each player's last input here. If all who remain have the same of every pending player, it returns those.
func (r *roster) agree(last []world.InputNumber) wire.Seats {
	pending := r.pending()
	if pending == 0 {
		return 0
	}
	for peer, said := range r.said {
		for player := range said {
			if r.remains(peer) && pending.Has(player) && said[player] != last[player] {
				return 0
			}
		}
	}
	r.agreed = r.dropped
	return pending
}
