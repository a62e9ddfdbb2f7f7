package measure

import (
	"time"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// snapshotLog follows the snapshots that were sent to one player in the last Patience.
type snapshotLog struct {
	sent   ring.Queue[sentSnapshot]
	newest int32
	// readAt is the last frame that read a new one, and readTick that one's tick.
	readAt   link.Time
	readTick game.Tick
	// awaited is whether QUIC may yet deliver a measured one.
	awaited bool
}

type sentSnapshot struct {
	at        link.Time
	arrived   bool
	arrivedAt link.Time
	held      *node.Held
}

// at returns a snapshot by its number, or nil if it is forgotten or not yet sent.
func (l *snapshotLog) at(number int32) *sentSnapshot {
	if age := int(l.newest - number); age >= 0 && age < l.sent.Len() {
		return l.sent.At(l.sent.Len() - 1 - age)
	}
	return nil
}

// Posted takes a message that a node has sent to a machine. whole is whether all its packets are
// sure to arrive, however late. QUIC cannot say, so its snapshots are incomplete until they do.
func (o *Observer) Posted(to int, label *node.Label, whole bool) {
	if label.Snapshot == 0 {
		return
	}
	p := &o.players[to]
	log := &p.snapshots
	for log.sent.Len() > 0 && o.Now.Sub(log.sent.At(0).at) > Patience {
		log.sent.Pop()
	}
	*log.sent.Push(), log.newest = sentSnapshot{at: o.Now}, label.Snapshot
	if o.counts(o.Now) {
		p.stats[metric.SnapshotsIncomplete].Happened(!whole)
		log.awaited = o.Variant.Transport != plan.UDP
	}
}

// Arrived takes a message that has reached a machine whole. Its last link took it at sent.
func (o *Observer) Arrived(to int, label *node.Label, sent link.Time) {
	if label.Snapshot == 0 {
		o.inputsArrived(to, label, sent)
		if o.peers {
			o.peerHeard(to, label)
		}
		return
	}
	p := &o.players[to]
	if s := p.snapshots.at(label.Snapshot); s != nil && !s.arrived {
		if s.arrived, s.arrivedAt, s.held = true, o.Now, label.Held; s.held != nil && o.counts(s.at) {
			p.stats[metric.SnapshotsIncomplete].Sum--
		}
		// No snapshot comes after those that were sent a second later.
		if s.at.Sub(o.to) > time.Second {
			p.snapshots.awaited = false
		}
	}
}
