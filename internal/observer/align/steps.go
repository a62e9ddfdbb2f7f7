package align

// stepping follows a screen that stands still between snapshots. Its picture gets on only when one comes,
// though the path may stay in the same place for a tick or two after the last.
type stepping struct {
	// every is the usual time from one snapshot's moment to the next, or 0 if the screen does not step.
	every float64
	// from has the moment of each player's picture, if the next snapshot is sure to move it.
	from map[int]float64
}

// follow returns how far a frame has taken a player's moment, and whether the picture waits for its next snapshot.
// A player who goes slower than leastSpeed is at rest.
func (s *stepping) follow(player int, m, last *moment, t *track, leastSpeed float64) (gone float64, waits bool) {
	from, due := s.from[player]
	if due && !m.moved && m.known() && m.at < from+s.every {
		return 0, true
	}
	if !due {
		from = last.at
	}
	delete(s.from, player)
	if m.moved && m.known() && distance(t.place(t.places, m.at), t.place(t.places, m.at+s.every)) > leastSpeed*s.every {
		if s.from == nil {
			s.from = map[int]float64{}
		}
		s.from[player] = m.at
	}
	return m.at - from, false
}
