package traffic

import (
	"slices"
	"time"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

// silence finds the longest time in which one route delivered nothing, while a player depended on it.
type silence struct {
	player int
	// since is the last delivery, or the start of the time that counts, and until is the end of that time.
	since, until link.Time
	longest      time.Duration
	// joining is a player who comes late and has yet to get into the game.
	joining bool
}

// heard takes a delivery. The waits of a first join are no silence, since no timeout can drop a player who is not yet in.
func (s *silence) heard(at link.Time, present bool) {
	if s.joining = s.joining && !present; s.joining {
		s.since = max(s.since, at)
	}
	s.end(at)
}

func (s *silence) end(at link.Time) {
	s.longest = max(s.longest, min(at, s.until).Sub(s.since))
	s.since = max(s.since, at)
}

// presence returns the measured time in which all of some players are in the match. It may be empty.
func (w *Watcher) presence(players ...int) plan.Period {
	p := plan.Period{From: w.Recorder.From, To: w.Recorder.To}
	for _, id := range players {
		player := &w.Plan.Players[id]
		p.From = max(p.From, player.JoinAt)
		if player.LeaveAt > 0 {
			p.To = min(p.To, player.LeaveAt)
		}
	}
	return p
}

// silencesOn returns a silence for each player who depends on a link. Everyone but a host depends on the host's.
func (w *Watcher) silencesOn(h hop) (silences []silence) {
	add := func(player int, present plan.Period) {
		if present.From < present.To {
			joining := w.Plan.Players[player].JoinAt > 0
			silences = append(silences, silence{player: player, since: present.From, until: present.To, joining: joining})
		}
	}
	if w.Variant.Direct && h.from != w.hub() && h.to != w.hub() {
		add(h.from, w.presence(h.from, h.to))
		add(h.to, w.presence(h.from, h.to))
		return silences
	}
	for player := range w.players {
		if slices.Contains(w.way(player, w.server()), h) || slices.Contains(w.way(w.server(), player), h) {
			add(player, w.presence(player))
		}
	}
	return silences
}

// finishSilences ends each silence that still lasts, and records each player's longest.
func (w *Watcher) finishSilences() {
	for i := range w.routes {
		for _, s := range w.routes[i].silences {
			s.end(s.until)
			w.Recorder.Players[s.player][metric.LongestSilence].Note(s.longest.Microseconds())
		}
	}
}
