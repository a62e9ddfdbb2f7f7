package playtest

import (
	"fmt"
	"math"
)

// All times in this file are in seconds.
const (
	// settling is how long a program's first lines are taken to show where its clock stands.
	settling = 1.0
	// stray is how far its clock may then gain or lose.
	stray = 0.5
	// backlog is how long its lines may all be late, as they are while netlab catches up with a full pipe.
	backlog = 3.0
)

// pace tells whether a program's "t" keeps time, from when its lines are read.
//
// A buffer or a hang makes a line late, but never early. And once the program has flushed, its next line is of a later
// time than that. So a clock has lost only if every line is older than the reading of the one before it.
type pace struct {
	lines                       int
	firstT, firstRead, lastRead float64
	// ahead and behind are where the clock stood at first.
	ahead, behind float64
	// lateSince is when the first of an unbroken run of late lines was read, or 0.
	lateSince float64
}

// take returns an error that completes a sentence which starts with the program's name.
func (p *pace) take(t, read float64) error {
	if p.lines == 0 {
		p.firstT, p.firstRead, p.lastRead, p.behind = t, read, read, math.Inf(1)
	}
	early, late := t-read, p.lastRead-t
	p.lines, p.lastRead = p.lines+1, read
	if read-p.firstRead < settling {
		p.ahead, p.behind = max(p.ahead, early), max(0, min(p.behind, late))
	}
	if late <= p.behind+stray {
		p.lateSince = 0
	} else if p.lateSince == 0 {
		p.lateSince = read
	}
	if early > p.ahead+stray || p.lateSince > 0 && read-p.lateSince > backlog {
		return fmt.Errorf(`printed a "t" that does not keep time: it ran %.1f s in %.1f s; read the system's clock for each line, and not the game's`,
			t-p.firstT, read-p.firstRead)
	}
	return nil
}
