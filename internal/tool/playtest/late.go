package playtest

import (
	"context"
	"time"

	"github.com/netlab/netlab/internal/observer/telemetry"
)

// startLate starts each client whose time to join has come.
func (m *match) startLate(ctx context.Context, played time.Duration) error {
	for machine, player := range m.Plan.Players {
		if _, started := m.logs[machine]; started || played < time.Duration(player.JoinAt) {
			continue
		}
		if err := m.start(ctx, machine); err != nil {
			return err
		}
		m.programs[len(m.programs)-1].startedLate = m.world.now()
	}
	return nil
}

// checkJoins finds a late client that has no frame to be judged by.
func (m *match) checkJoins(w *telemetry.Window) error {
	for _, p := range m.players() {
		if p.startedLate.IsZero() {
			continue
		}
		p.noteFamily()
		if s := p.log.state(); !s.drewItself || p.ownWindow(w).Late.Joined >= w.Start+w.Warmup+w.Duration {
			return p.fault("had not drawn itself when measuring ended; give it an earlier join_at, or a longer --duration")
		}
	}
	return nil
}

// ownWindow returns the match's window, which may be nil, as it stands in this program's log.
func (p *program) ownWindow(w *telemetry.Window) *telemetry.Window {
	if w == nil || p.startedLate.IsZero() {
		return w
	}
	own, joined := *w, p.log.state().joined
	// A quick program may draw before netlab has read the clock.
	own.Late = telemetry.Late{Started: min(unix(p.startedLate), joined), Joined: joined}
	return &own
}
