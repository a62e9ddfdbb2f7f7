package engine

import (
	"slices"

	"github.com/netlab/netlab/internal/netcode/node"
)

// outbox keeps what one of the server's ticks sends until the tick ends. The messages then leave with another
// player first each time, so that nobody is always last in a queue that they share.
type outbox struct {
	// open is whether messages wait here. A perfect server's leave at once.
	open     bool
	messages []outgoing
	// first is the player whose messages left first the last time.
	first int
}

type outgoing struct {
	to    int
	bytes []byte
	label node.Label
}

func (o *outbox) add(to int, message []byte, label node.Label) {
	o.messages = slices.Grow(o.messages, 1)[:len(o.messages)+1]
	last := &o.messages[len(o.messages)-1]
	last.to, last.bytes, last.label = to, append(last.bytes[:0], message...), label
}

// flush sends the messages from the server. Those for one player keep their order.
func (o *outbox) flush(server *machine) {
	o.open = false
	if len(o.messages) == 0 {
		return
	}
	o.rotate(server)
	for _, wrapped := range [...]bool{false, true} {
		for i := range o.messages {
			if m := &o.messages[i]; m.to < o.first == wrapped {
				server.Send(m.to, m.bytes, m.label)
			}
		}
	}
	o.messages = o.messages[:0]
}

// rotate moves on to the next player who has a message. A host's joins no queue, so they take no turn.
func (o *outbox) rotate(server *machine) {
	players, previous := server.id, o.first
	nearest := players
	for i := range o.messages {
		to := o.messages[i].to
		if ahead := (to - previous - 1 + players) % players; ahead < nearest && len(server.match.routes[server.routeTo[to]].hops) > 0 {
			nearest, o.first = ahead, to
		}
	}
}
