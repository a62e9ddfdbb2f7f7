package judge

import (
	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// Press is a press or release, followed from the hand to every screen.
type Press struct {
	At link.Time
	// Input is the one that carries it, once it is sampled.
	Input Input
	// held is a change in what is held, which later inputs carry too. Any other press is in one input only.
	held bool
	// erased is a press that a later one overwrote before a tick could sample it. No screen shows it.
	erased bool
	// tick is when the authority first ran it, unless it was lost.
	tick Tick
	lost bool
	seen bool // on the player's own screen
}

// Presses has one player's presses of the last tally.Patience, numbered from the start of the match.
// Only the judge changes it.
type Presses struct {
	queue ring.Queue[Press]
	// Those below Retired are forgotten. Those below Sampled are in an input, and those below Applied have met the authority.
	Retired, Sampled, Applied int
	// Those from warmedUp up to ended are in the measured time.
	warmedUp, ended int
}

// Count returns how many presses there have been.
func (p *Presses) Count() int { return p.Retired + p.queue.Len() }

// At returns a press that is not retired.
func (p *Presses) At(number int) *Press { return p.queue.At(number - p.Retired) }

// Presses returns a player's.
func (j *Judge) Presses(player int) *Presses { return &j.presses[player] }

// Showing is the first frame of one screen to include a press.
type Showing struct {
	Viewer, Player int
	// Number is the press's.
	Number int
	// Local is a press shown from the viewer's own simulation, and not from the authority's.
	Local bool
	// Source is the sighting's.
	Source int32
}

// Pressed says that a player's hands changed at an instant since their last frame. It returns the press's number.
// held is a change in what they hold.
func (j *Judge) Pressed(player int, at link.Time, held bool) (number int) {
	p := &j.presses[player]
	number = p.Count()
	*p.queue.Push() = Press{At: at, held: held}
	if at < j.Recorder.From {
		p.warmedUp = p.Count()
	}
	if at < j.Recorder.To {
		p.ended = p.Count()
	}
	j.retireOldPresses(player, at)
	return number
}

// Erased says that a press which is yet to be sampled will be in no input, or not whole.
func (j *Judge) Erased(player, number int) {
	if p := &j.presses[player]; number >= p.Retired {
		p.At(number).erased = true
	}
}

// Sampled says that a tick read a player's hands as an input. It has all their presses but the newest few, which stay latched.
func (j *Judge) Sampled(player int, input Input, latched int) {
	p := &j.presses[player]
	for ; p.Sampled < p.Count()-latched; p.Sampled++ {
		p.At(p.Sampled).Input = input
	}
	j.sampled[player], j.sampledPresses[player] = input, p.Sampled
}

// applyPresses settles the presses up to an input that the authority has run.
func (j *Judge) applyPresses(tick Tick, m *Move) {
	p := &j.presses[m.Player]
	for ; p.Applied < p.Sampled && p.At(p.Applied).Input <= m.Source; p.Applied++ {
		press := p.At(p.Applied)
		press.tick = tick
		press.lost = m.Rejected || press.Input != m.Input && (!press.held || p.replaced(p.Applied, m.Source))
	}
}

// replaced reports whether what a press held had changed again by a later input.
func (p *Presses) replaced(number int, by Input) bool {
	for i := number + 1; i < p.Sampled && p.At(i).Input <= by; i++ {
		if later := p.At(i); later.held && !later.erased && later.Input != p.At(number).Input {
			return true
		}
	}
	return false
}

// showPresses records the delay of each press that a frame is the first to include.
func (j *Judge) showPresses(viewer int, f *Frame) {
	s := &j.screens[viewer]
	s.frames++
	if !f.Repeated {
		j.retireOldPresses(viewer, f.At)
	}
	all, follows, frames := f.Drawn, s.follows, s.frames
	sampled := j.sampledPresses[:len(follows)]
	for i := range all {
		player := all[i].Player
		follow := &follows[player]
		if follow.listedIn != frames-1 {
			j.excuse(viewer, player)
		}
		for follow.nextPress < sampled[player] && !f.Repeated && j.dealWith(viewer, follow.nextPress, &all[i], f.At) {
			follow.nextPress++
		}
		follow.listedIn = frames
	}
}

// excuse lets a screen off all a player's presses so far, since the player was not the screen's to show.
func (j *Judge) excuse(viewer, player int) {
	s, p := &j.screens[viewer], &j.presses[player]
	s.excused += int64(max(0, p.ended-max(p.warmedUp, s.follows[player].nextPress)))
	s.follows[player].nextPress = p.Count()
}

// dealWith reports whether a screen is done with a press: this sighting shows it, or none ever will.
func (j *Judge) dealWith(viewer, number int, drawn *Sighting, now link.Time) bool {
	p := &j.presses[drawn.Player]
	if number < p.Retired {
		return true
	}
	press, applied := p.At(number), number < p.Applied
	local := press.Input <= drawn.Input
	if !press.erased && (local || applied && !press.lost && press.tick <= drawn.Tick) {
		j.shown(Showing{viewer, drawn.Player, number, local, drawn.Source}, now)
		return true
	}
	return press.erased || applied && press.lost
}

func (j *Judge) shown(s Showing, now link.Time) {
	r, press := j.Recorder, j.presses[s.Player].At(s.Number)
	delay := now.Sub(press.At)
	if !r.Counts(press.At) || delay > tally.Patience {
		return
	}
	press.seen = press.seen || s.Viewer == s.Player
	cause := func() tally.Cause { return tally.Cause{} }
	if j.Explainer != nil {
		j.Explainer.Shown(s)
		cause = func() tally.Cause { return j.Explainer.WhyDelayed(s) }
	}
	recordDelay(r, s.Viewer, s.Player, press.At, now, cause)
}

func (j *Judge) retireOldPresses(player int, now link.Time) {
	queue := &j.presses[player].queue
	for queue.Len() > 0 && now.Sub(queue.At(0).At) > tally.Patience {
		j.retirePress(player)
	}
}

func (j *Judge) retirePress(player int) {
	p := &j.presses[player]
	if oldest := p.queue.At(0); j.Recorder.Counts(oldest.At) {
		j.Recorder.Players[player][metric.PressesUnseen].Happened(!oldest.seen)
	}
	p.queue.Pop()
	p.Retired++
	p.Sampled, p.Applied = max(p.Sampled, p.Retired), max(p.Applied, p.Retired)
}

// pressesSettled reports whether every screen has dealt with all of a player's measured presses.
func (j *Judge) pressesSettled(player int) bool {
	p := &j.presses[player]
	for viewer := range j.screens {
		s := &j.screens[viewer]
		next := max(p.Retired, s.follows[player].nextPress)
		if s.follows[player].listedIn == s.frames && next < p.Count() && p.At(next).At < j.Recorder.To {
			return false
		}
	}
	return true
}

// countUnseenByOthers sets, once every press is retired, how many of the others' each screen did not show.
func (j *Judge) countUnseenByOthers() {
	players := j.Recorder.Players
	var all int64
	for i := range players {
		all += players[i][metric.PressesUnseen].N
	}
	for i := range players {
		stats := &players[i]
		s := &j.screens[i]
		for player := range s.follows {
			if s.follows[player].listedIn != s.frames {
				j.excuse(i, player)
			}
		}
		others := all - stats[metric.PressesUnseen].N - s.excused
		stats[metric.RemoteUnseen].Count(others-stats[metric.RemoteDelay].N, others)
	}
}
