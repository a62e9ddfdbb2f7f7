package client

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
)

// readTurn takes a turn server's message, which has the inputs of all the others.
func (p *peer) readTurn(message *node.Message) {
	e := &p.exchange
	if err := e.codec.DecodeTurn(message.Bytes, &e.turn, p.ID, e.heard, p); err != nil {
		panic(err)
	}
	for player, part := range e.turn.Parts {
		e.acked[player] = max(e.acked[player], e.turn.Heard) // the server sees to the rest of the way
		for i := range part.Reports {
			report := &part.Reports[i]
			p.readReport(&report.Peer, message.Arrival, report.Held)
		}
	}
}

// longestMerge returns the longest that an input waits at the server, which no round trip includes.
func (p *peer) longestMerge() time.Duration {
	if p.settings.Merged {
		return p.World.Span
	}
	return 0
}
