package engine

import (
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/lab/link"
)

// visit has when a player is yet to join and to leave. Each is 0 if they never do, or have done so.
type visit struct{ joinAt, leaveAt link.Time }

func (p *builtInPlayer) present() bool { return p.observer.Present(p.machine.id) }

// comeAndGo lets a player join or leave, on their first frame from that time on.
func (p *builtInPlayer) comeAndGo(at link.Time) {
	v := &p.visit
	if v.joinAt > 0 && at >= v.joinAt {
		v.joinAt = 0
		p.Player.(node.Visitor).Join()
	}
	if v.leaveAt > 0 && at >= v.leaveAt {
		v.leaveAt = 0
		p.observer.Left(p.machine.id)
		if visitor, ok := p.Player.(node.Visitor); ok {
			visitor.Leave()
		}
		p.machine.node = gone{}
	}
}

// gone is the node of a machine whose player has left.
type gone struct{}

func (gone) Receive(*node.Message) {}
func (gone) Frame(node.Time)       {}

// forgetPresses empties the drafts of an absent player, and keeps only what the hands hold. They go on
// pressing meanwhile, so that they do the same afterwards in every variant, however long the absence was.
func (p *builtInPlayer) forgetPresses() {
	for h := p.machine.hands; !h.next.empty() || !h.afterNext.empty(); h.take() {
		p.screens.release(h.next.aimedAt)
		h.next.aimedAt = nil
	}
}
