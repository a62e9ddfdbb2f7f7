package judge

import "github.com/netlab/netlab/lab/link"

// Went says that a player is out of the game from an instant on. Until they are back, their screen has no frames,
// their hands no presses, and no other frame lists them.
//
// The presses that their screen had yet to show are unseen if they were dropped, and in no figure if they chose to go.
func (j *Judge) Went(player int, at link.Time, dropped bool) {
	s := &j.screens[player]
	for other := range s.follows {
		if follow := &s.follows[other]; dropped && follow.listedIn == s.frames {
			follow.nextPress = j.presses[other].Count()
		} else {
			j.excuse(player, other, 0)
		}
	}
	// A frame that lists nobody lets the screen off what the others press until its next.
	s.frames++
	if s.freeze.open {
		s.freeze.to = at
	}
	j.thaw(player)
	s.freeze = freeze{}
}

// StillSince returns since when a player's picture has been frozen, or now if it is not.
func (j *Judge) StillSince(player int, now link.Time) link.Time {
	if z := &j.screens[player].freeze; z.frozen {
		return z.from
	}
	return now
}

// Went says that a player is out of the game from an instant on. Call Missed in place of Drew until they are back.
func (h *History) Went(player int, at link.Time, dropped bool) {
	v := &h.viewers[player]
	v.away, v.halted = true, v.halted[:0]
	h.Judge.Went(player, at, dropped)
}

// Missed takes the instant of a frame that an absent player did not draw. Their earlier frames may still wait for the truth.
func (h *History) Missed(viewer int, at link.Time) {
	// Once the authority has run none of their inputs for half a second, the rest are not on their way but lost.
	if t := &h.truth; 2*int(t.even(t.tick)[viewer].idle) >= h.TickRate && t.resolved[viewer] < h.sampled[viewer] {
		t.loseUpTo(viewer, h.sampled[viewer])
	}
	h.compareWaiting(viewer, at)
}
