package measure

import (
	"slices"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/observer/telemetry"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

// A client that a playtest started late is present from the first frame in which it draws itself.

// sharedPart returns what a window must have in common with those of the other logs.
func sharedPart(w telemetry.Window) telemetry.Window {
	w.Late = telemetry.Late{}
	return w
}

func joinsInTime(w *telemetry.Window) bool {
	late := w.Late
	return late == telemetry.Late{} || w.Start <= late.Started && late.Started <= late.Joined && late.Joined < w.Start+w.Warmup+w.Duration
}

// late returns the zero value for a machine that was there from the start.
func (l *Log) late() telemetry.Late {
	if l.window == nil {
		return telemetry.Late{}
	}
	return l.window.Late
}

func (m *Match) latePlayers() (players []int) {
	for player, l := range m.Logs[:m.players] {
		if l.late() != (telemetry.Late{}) {
			players = append(players, player)
		}
	}
	return players
}

// whilePresent returns a line as it is, unless the client had yet to join. A loading screen is then in no figure.
func (l *Log) whilePresent(line *telemetry.Line) *telemetry.Line {
	if late := l.late(); late != (telemetry.Late{}) && line.T != nil && *line.T < late.Joined {
		return &telemetry.Line{T: line.T, Me: line.Me}
	}
	return line
}

func (m *Match) recordJoins(r *tally.Recorder) {
	for _, player := range m.latePlayers() {
		w := m.Logs[player].window
		r.Record(metric.Join, player, link.Time(span(w.Late.Started-w.Start)), span(w.Late.Joined-w.Late.Started).Microseconds())
	}
}

// withJoins returns a plan whose players join when they really did, so that a program's start-up is no silence on its link.
func (m *Match) withJoins(p *plan.Plan) *plan.Plan {
	joined := *p
	joined.Players = slices.Clone(p.Players)
	for _, player := range m.latePlayers() {
		w := m.Logs[player].window
		joined.Players[player].JoinAt = link.Time(span(w.Late.Joined - w.Start))
	}
	return &joined
}
