package align

import (
	"cmp"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// This file gives the judge the age of each frame's view.

// tellAge records how long ago the authority had the moment at which a frame draws another player.
// A guess hides the age of its data, except where a press corrects it.
func (a *Aligner) tellAge(viewer, player int, at link.Time, m *moment, t *track) {
	s, h, now := &a.screens[viewer], a.players[player].path, seconds(at)
	ran, sampled := t.times(m.at)
	f, ages, still := &s.followers[player], &a.Recorder.Players[viewer][metric.ViewAge], m.idle || m.resting
	aligned := f.aligned()
	ran = cmp.Or(m.easedRan, ran+m.toMidPause)
	halt := cmp.Or(m.easedHalt, h.haltShown(m, t))
	halted := halt != nil
	if a.Lagged != nil && m.known() && !halted && (!still || m.stuck) {
		a.Lagged(viewer, player, at, duration(now-sampled), duration(now-ran))
	}
	if !a.Recorder.Counts(at) {
		return
	}
	leaveOut := func(guess float64) { ages.LeaveOut(max(0, duration(now-guess).Microseconds())) }
	guessed, bunched := aligned && s.others.guesses(), a.smoothsBunches(viewer, player)
	sure := m.known() && m.hidden <= 2*bracketSlack && m.pause <= longestSurePause && !guessed && !bunched && !a.UnsureAuthorityClock
	switch {
	case halted:
		due := max(ran, now-longestUsualAge)
		if (a.Links != nil || a.players[viewer].numbered()) && a.newestInRest(viewer, player, at, due) == due {
			ages.Hidden++
		} else {
			leaveOut(halt.from)
		}
		return
	case still && !m.stuck:
		// A rest has the age of the movement on both sides of it.
		if newest := a.newestInRest(viewer, player, at, ran); newest < ran {
			leaveOut(newest)
		} else if sure && !m.idle {
			a.judge.Aged(viewer, at, duration(now-ran), 1)
		} else {
			ages.Hidden++
		}
		return
	}
	s.findings.count(m.known(), guessed, aligned && s.others.eases() > 0, aligned && s.others.unclear)
	if bunched {
		s.findings.bunched++
	}
	if sure {
		a.judge.Aged(viewer, at, duration(now-ran), 1)
	} else if !a.UnsureAuthorityClock {
		leaveOut(ran - float64((min(m.hidden, unlikelyAge)+m.pause)/2))
	}
}

// haltShown returns the halt at which a picture stands, or nil. One that got as far as a halt looks the same at any age,
// and what keeps inputs from the authority often keeps its snapshots from the screen too.
func (h *path) haltShown(m *moment, t *track) *halt {
	if !m.idle && !m.resting && !(m.stuck && t == h.byInputs) {
		return nil
	}
	ran, _ := t.times(m.at)
	halt := h.haltAt(ran + float64(t.tick/2))
	if halt == nil && m.stuck && t == h.byInputs { // the last picture before it may be matched a step short
		halt = h.haltAt(ran + float64(1.5*h.byTicks.step))
	}
	if halt == nil || h.stallAt(h.byTicks, halt.from+h.byTicks.step) != nil {
		return nil
	}
	return halt
}

// The middle of a pause stands for all of it up to longestSurePause, since an age is given to within half of that.
const longestSurePause = 0.02

// longestUsualAge is about the oldest that a view is when nothing is late, in seconds.
const longestUsualAge = 0.25

// smoothsBunches reports whether a screen smooths a path on which inputs with no numbers ran several at a time.
// Neither its moment nor the player's own pace is known closely then.
func (a *Aligner) smoothsBunches(viewer, player int) bool {
	s := &a.screens[viewer]
	return s.followers[player].aligned() && a.players[player].path.bunched && !s.others.stepping
}

// newestInRest returns the newest moment that a frame may have of a player at rest, who looks the same however old it is.
// That is the one which is due, unless the packets or the viewer's own inputs show an outage.
func (a *Aligner) newestInRest(viewer, player int, at link.Time, due float64) float64 {
	const step = 2 * bracketSlack
	newest := due
	if own := a.players[viewer].path; a.Links != nil && !a.players[player].byPeer {
		for newest > due-oldest && a.arrival(player, viewer, newest-step) > at {
			newest -= step
		}
	} else if own != nil {
		if halt := own.haltAt(due); halt != nil && halt.to-halt.from > 2*briefestRest {
			newest = halt.from
		}
	}
	return newest
}

// arrival returns when a packet could first bring a viewer the player's state at some time of the authority's.
func (a *Aligner) arrival(player, viewer int, ran float64) link.Time {
	sent := link.Time(nanoseconds(ran))
	return sent.Add(a.Links.Soonest(player, viewer, sent))
}
