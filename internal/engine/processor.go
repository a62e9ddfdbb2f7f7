package engine

import (
	"time"

	"github.com/netlab/netlab/internal/engine/sim"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

// processor is the time that the server's machine takes. A tick reads its inputs as it starts, and what it
// sends leaves as it ends. A tick that starts late puts all the later ones back, so lost time is never made up.
type processor struct {
	tickTime time.Duration
	changes  []plan.ServerChange // still to come
	// busy is whether a tick has started and not ended.
	busy bool
	// lost is how far hitches and long ticks have put the server's clock back.
	lost time.Duration
}

// start begins a tick, and returns when it ends.
func (p *processor) start(now link.Time) link.Time {
	for len(p.changes) > 0 && p.changes[0].At <= now {
		p.tickTime, p.changes = p.changes[0].TickTime, p.changes[1:]
	}
	p.busy = true
	return now.Add(p.tickTime)
}

// serve takes the server's frame event, which comes at the start of a tick, and again at its end if it takes time.
func (m *machine) serve(e *sim.Event) {
	now := m.match.now
	if !m.processor.busy {
		if m.frozenAt(now) {
			m.scheduleFrom(m.hitches[0].To, e)
			return
		}
		end := m.processor.start(now)
		m.outbox.open = end > now || m.match.upload != nil || m.match.plan.Server.Host != nil
		m.run(m.nextFrame)
		if end > now {
			e.At = end
			m.match.queue.Push(e)
			return
		}
	}
	m.processor.busy = false
	m.outbox.flush(m)
	m.frames++
	m.scheduleFrom(now, e)
}

// scheduleFrom queues the server's next frame, and puts its clock back if the frame would be before an instant.
func (m *machine) scheduleFrom(earliest link.Time, e *sim.Event) {
	late := max(0, earliest.Sub(m.clock.actual(node.TimeOf(m.frames, m.frameRate))))
	m.clock.phase = m.clock.phase.Add(late)
	m.processor.lost += late
	m.schedule(e)
}
