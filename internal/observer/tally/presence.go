package tally

import (
	"time"

	"github.com/netlab/netlab/lab/link"
)

// absence is one player's time out of the game. The zero value is a player who has always been there.
type absence struct {
	absent bool
	// since is when the latest absence began, and measured how much of the measured time the earlier ones took.
	since    link.Time
	measured time.Duration
}

// Present reports whether a player is in the game now.
func (r *Recorder) Present(player int) bool { return !r.absences[player].absent }

// SetPresent says that a player is in the game from an instant on, or out of it.
func (r *Recorder) SetPresent(player int, at link.Time, present bool) {
	switch a := &r.absences[player]; {
	case a.absent && present:
		a.absent, a.measured = false, a.measured+r.Overlap(a.since, at)
	case !a.absent && !present:
		a.absent, a.since = true, at
	}
}

// TimePresent returns, once the measured time is over, how much of it a player was in the game.
func (r *Recorder) TimePresent(player int) time.Duration {
	a := &r.absences[player]
	if a.absent {
		return r.Duration() - a.measured - r.Overlap(a.since, r.To)
	}
	return r.Duration() - a.measured
}

// Overlap returns how much of a stretch is in the measured time.
func (r *Recorder) Overlap(from, to link.Time) time.Duration {
	return max(0, min(to, r.To).Sub(max(from, r.From)))
}
