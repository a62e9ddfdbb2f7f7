package explain

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// A turn brings a peer every input of the others that had reached the server when it left, unless the peer has it already.

// turnPosted stamps the inputs that a turn is the first to carry.
func (e *Explainer) turnPosted() {
	for i := range e.players {
		p := &e.players[i].peer
		for p.merged < p.atRelay {
			p.merged++
			p.input(p.merged).mergedAt = e.now()
		}
	}
}

// turnArrived takes a turn as one message from each other player.
func (e *Explainer) turnArrived(to int, turn *node.Label, sent link.Time) {
	for player := range e.players {
		if player == to {
			continue
		}
		sender := &e.players[player].peer
		part := node.Label{Player: int32(player), Last: e.players[to].peer.heard[player], Posted: turn.Posted, Held: turn.Held}
		for part.Last < sender.merged && sender.input(part.Last+1).mergedAt <= turn.Posted {
			part.Last++
		}
		e.inputsArrived(to, &part, sent)
		e.peerHeard(to, &part)
	}
}

// mergedAt returns when the first turn with a press left.
func (e *Explainer) mergedAt(player, press int) link.Time {
	number := world.InputNumber(e.Judge.Presses(player).At(press).Input)
	return e.players[player].peer.input(number).mergedAt
}

// throughTurn splits a press's way to a peer. Each link may have needed a later packet than the first.
func (s *stages) throughTurn(sentAt link.Time, up *trip, mergedAt link.Time, down *trip) {
	s[metric.Resend] = up.posted.Sub(sentAt) + down.posted.Sub(mergedAt)
	s[metric.Uplink], s[metric.Downlink] = up.arrived.Sub(up.posted), down.arrived.Sub(down.posted)
	s[metric.ServerWait] = mergedAt.Sub(up.arrived)
	s.hold(metric.Uplink, up.held)
	s.hold(metric.Downlink, down.held)
}

// waitForTurn returns how long an input that reaches the server at an instant waits there. The server's clock is the true one.
func (e *Explainer) waitForTurn(arrival link.Time) time.Duration {
	before := node.BeatsBy(node.Time(arrival)-1, e.World.TickRate)
	return node.TimeOf(before, e.World.TickRate).Sub(node.Time(arrival))
}
