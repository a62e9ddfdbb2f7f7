package align

import "sort"

// This file handles an authority that hangs. On its path that looks like a rest, but it has no moment to send until it ends.

// findStalls returns the parts of the halts in which the authority ran no tick, and so had no newer moment to send.
func (h *path) findStalls(fixes []fix) (stalls []span) {
	for _, t := range h.halts {
		for i := sort.Search(len(fixes), func(i int) bool { return fixes[i].at > t.from }); i < len(fixes) && fixes[i].at <= t.to; i++ {
			if fixes[i].at-fixes[i-1].at > 2.5*h.byTicks.step {
				stalls = append(stalls, span{fixes[i-1].at, fixes[i].at})
			}
		}
	}
	return stalls
}

// stallAt returns the stall in which a moment of a track lies, or nil.
func (h *path) stallAt(t *track, moment float64) *span {
	ran, _ := t.times(moment)
	i := sort.Search(len(h.stalls), func(i int) bool { return h.stalls[i].to-float64(h.byTicks.step/2) >= ran })
	if i == len(h.stalls) || ran <= h.stalls[i].from {
		return nil
	}
	return &h.stalls[i]
}

// keepOutOfStalls moves a frame's moment to the start of a stall in which it lies, or to its end once the picture has moved on.
func (w *pass) keepOutOfStalls(m *moment, i int) {
	h, t := w.player.path, w.track
	if h.stallAt(t, m.clock) != nil {
		m.resting, m.idle = false, false
	}
	stall, inside := h.stallAt(t, m.at), true
	if stall == nil { // it may be on the one step that leaves a stall
		stall, inside = h.stallAt(t, m.at-float64(h.byTicks.step/2)), false
	}
	if stall == nil {
		if m.moved && m.bounds != anyTime && h.stallAt(t, m.bounds.from) != nil { // it has left the place of that stall
			m.bounds.from = m.at - float64(h.byTicks.step/2)
		}
		return
	}
	next := sort.Search(len(t.knots), func(i int) bool { return t.knots[i].ran > stall.from })
	start := t.knots[max(0, next-1)]
	// The ticks that catch up all have one time, so the curve has none of their places.
	plain := !w.style.guesses() && w.style.easing == 0
	if plain && seconds(w.screen.frames[i].at) > stall.to && distance(w.placeIn(i), start.Vector) > 3*w.rounding {
		end := t.knots[min(len(t.knots)-1, sort.Search(len(t.knots), func(i int) bool { return t.knots[i].ran >= stall.to }))].at
		m.at, m.reached, m.bounds = end, end+float64(h.byTicks.step/2), span{end, end + float64(h.byTicks.step/2)}
		return
	}
	if !inside {
		return
	}
	m.at, m.reached, m.stuck, m.hidden = start.at, start.at, !m.moved, 0
	if m.bounds != anyTime {
		m.bounds = span{min(start.at, m.bounds.from), start.at}
	}
}
