package gamegen

// history notes what becomes of one player's presses, and what their screen shows.
type history struct {
	presses []Press
	frames  []Frame
	ran     int            // how many of the presses the server has run
	shown   map[string]int // how many of them each screen has included
}

func (h *history) notePress(player string, at, read float64, input int) {
	press := Press{Player: player, At: Start + at, Read: Start + read, Input: input, Shown: map[string]float64{}}
	h.presses = append(h.presses, press)
}

// noteRun says that the server has run the player's inputs up to a number.
func (h *history) noteRun(now float64, number int) {
	for h.ran < len(h.presses) && h.presses[h.ran].Input <= number {
		h.presses[h.ran].Ran = Start + now
		h.ran++
	}
}

// noteShown says which presses a screen's frame includes. Only the first such frame counts.
func (h *history) noteShown(screen string, now float64, includes func(*Press) bool) {
	for h.shown[screen] < len(h.presses) && includes(&h.presses[h.shown[screen]]) {
		h.presses[h.shown[screen]].Shown[screen] = Start + now
		h.shown[screen]++
	}
}

// includedAt reports whether a picture of some moment includes the press.
func (p *Press) includedAt(moment float64) bool { return p.Ran > 0 && p.Ran <= moment+1e-9 }

// record returns the finished match, less what was cut from its logs.
func (w *world) record() *Match {
	all := &Match{Logs: map[string][]byte{"server": w.server.log.text}}
	for _, c := range w.clients {
		all.Logs[c.name] = c.log.text
		all.Presses = append(all.Presses, c.history.presses...)
		all.Frames = append(all.Frames, c.history.frames...)
	}
	return all.Between(Start+w.game.Skip.Seconds(), Start+w.game.end())
}
