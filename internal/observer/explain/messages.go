package explain

import (
	"time"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// snapshotLog follows the snapshots that were sent to one player in the last tally.Patience.
type snapshotLog struct {
	sent   ring.Queue[sentSnapshot]
	newest int32
	// readAt is the last frame that read a new one, and readTick that one's tick.
	readAt   link.Time
	readTick game.Tick
	// awaited is whether a doubted snapshot that was sent in the measured time may yet arrive.
	awaited bool
}

type sentSnapshot struct {
	// at is when it left, and computed how long its tick had taken by then.
	at       link.Time
	computed time.Duration
	// doubted is one that counts as incomplete until it arrives.
	doubted   bool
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
// sure to arrive, however late. Neither QUIC nor a way over two links can say,
// so their snapshots are incomplete until they do.
func (e *Explainer) Posted(to int, label *node.Label, whole bool) {
	if label.Turn != 0 {
		e.turnPosted()
		return
	}
	if label.Snapshot == 0 {
		e.inputsPosted(label)
		return
	}
	p := &e.players[to]
	log := &p.snapshots
	// The log goes by number, so it starts afresh when a client has been sent none for a while.
	for log.sent.Len() > 0 && (e.now().Sub(log.sent.At(0).at) > tally.Patience || label.Snapshot != log.newest+1) {
		log.sent.Pop()
	}
	counts := e.Recorder.Counts(e.now()) && e.Recorder.Present(to)
	*log.sent.Push() = sentSnapshot{at: e.now(), computed: e.now().Sub(e.server.tickedAt), doubted: counts && !whole}
	log.newest = label.Snapshot
	if counts {
		p.stats[metric.SnapshotsIncomplete].Happened(!whole)
		log.awaited = e.Variant.Transport != plan.UDP || e.Plan.Server.Host != nil
	}
}

// Arrived takes a message that has reached a machine whole. Its last link took it at sent.
func (e *Explainer) Arrived(to int, label *node.Label, sent link.Time) {
	if label.Turn != 0 {
		e.turnArrived(to, label, sent)
		return
	}
	if label.Snapshot == 0 {
		e.inputsArrived(to, label, sent)
		if e.peers {
			e.peerHeard(to, label)
		}
		return
	}
	p := &e.players[to]
	if s := p.snapshots.at(label.Snapshot); s != nil && !s.arrived {
		s.arrived, s.arrivedAt, s.held = true, e.now(), label.Held
		if s.doubted {
			p.stats[metric.SnapshotsIncomplete].Sum--
		}
		// Once a snapshot sent a second after the end has arrived, stop waiting for the measured ones.
		if s.at.Sub(e.Recorder.To) > time.Second {
			p.snapshots.awaited = false
		}
	}
}
