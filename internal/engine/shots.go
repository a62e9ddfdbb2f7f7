package engine

// JudgedShots returns how many of the hits on a player's screen the authority has confirmed so far, and how many it has judged.
func (m *Match) JudgedShots(player int) (confirmed, judged int64) {
	if m.observer == nil {
		return 0, 0
	}
	return m.observer.JudgedShots(player)
}
