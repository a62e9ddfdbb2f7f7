package judge

import (
	"slices"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/lab/link"
)

// Bracket bounds the moment that a frame may show of a player. Its units are those of the sighting's Input or Tick, whichever it gives.
type Bracket struct{ Oldest, Newest int64 }

// untimedPress is one that a screen has probably shown, though not surely, or not surely for the first time.
type untimedPress struct {
	at     link.Time
	player int
	moment int64
}

// timed reports whether a frame surely includes a moment that the frame before surely did not.
func (b *Bracket) timed(moment, newestBefore int64) bool {
	return b.Oldest >= moment && newestBefore < moment
}

// leaveUntimed keeps a measured press out of its delay. The best guess at it says how far that bends the mean.
func (j *Judge) leaveUntimed(viewer, player int, pressed, shown link.Time, moment int64) {
	id, _, symptom := delayOf(viewer, player)
	micros := (shown.Sub(pressed) + j.Recorder.DeviceLag(player, viewer)).Microseconds()
	j.Recorder.Players[viewer][id].LeaveOut(micros)
	// An event is often the very reason that a press cannot be timed, and its players were hit all the same.
	j.Recorder.Suffered(symptom, viewer, shown, shown, micros)
	s := &j.screens[viewer]
	s.untimed = append(s.untimed, untimedPress{pressed, player, moment})
}

// followBrackets notes the latest that each untimed press can have shown, once a frame surely includes it.
func (j *Judge) followBrackets(viewer int, f *Frame) {
	s := &j.screens[viewer]
	for i, b := range f.Brackets {
		s.follows[f.Drawn[i].Player].newest = b.Newest
	}
	s.untimed = slices.DeleteFunc(s.untimed, func(p untimedPress) bool {
		i := slices.IndexFunc(f.Drawn, func(s Sighting) bool { return s.Player == p.player })
		over := i < 0 || f.Brackets[i].Oldest >= p.moment || f.At.Sub(p.at) >= tally.Patience
		if over {
			j.recordLatest(viewer, p.player, f.At.Sub(p.at))
		}
		return over
	})
}

func (j *Judge) giveUpUntimed(viewer int, now link.Time) {
	for _, p := range j.screens[viewer].untimed {
		j.recordLatest(viewer, p.player, now.Sub(p.at))
	}
}

func (j *Judge) recordLatest(viewer, player int, delay time.Duration) {
	_, kind, _ := delayOf(viewer, player)
	j.Recorder.Untimed[viewer][kind].Add(min(delay+j.Recorder.DeviceLag(player, viewer), tally.Patience).Microseconds())
}
