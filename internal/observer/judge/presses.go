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
	// guessed is a press whose tick is only a guess.
	guessed bool
	// seen is a press that the player's own screen showed, and excused one that it did not have to.
	// An untimed one was probably shown there, and so counts neither as seen nor as unseen.
	seen, excused, untimed bool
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

// Presses returns the presses of a player that the judge still follows.
func (j *Judge) Presses(player int) *Presses { return &j.presses[player] }

// Showing is the first frame of one screen to include a press.
type Showing struct {
	Viewer, Player int
	// Number is the press's number, and At the frame's time.
	Number int
	At     link.Time
	// Local is a press shown from the viewer's own simulation, and not from the authority's.
	Local bool
	// Source is the sighting's Source.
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
	j.sampledPresses[player] = p.Sampled
}

// Guessed says that the tick which ran a press is only a guess, so that it is timed only where a screen shows its input.
func (j *Judge) Guessed(player, number int) { j.presses[player].At(number).guessed = true }

// Applied settles the presses up to an input that the authority has run in a tick.
func (j *Judge) Applied(tick Tick, m *Move) {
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
			j.excuse(viewer, player, 0)
		}
		for follow.nextPress < sampled[player] && !f.Repeated && j.dealWith(viewer, follow.nextPress, f, i) {
			follow.nextPress++
		}
		follow.listedIn = frames
	}
	if f.Brackets != nil {
		j.followBrackets(viewer, f)
	}
}

// excuse lets a screen off the presses of a player that it has yet to show, from one number on.
func (j *Judge) excuse(viewer, player, from int) {
	s, p := &j.screens[viewer], &j.presses[player]
	from = max(from, s.follows[player].nextPress)
	if viewer != player {
		s.excused += int64(max(0, p.ended-max(p.warmedUp, from)))
	}
	for number := max(from, p.Retired); viewer == player && number < p.Count(); number++ {
		p.At(number).excused = true
	}
	s.follows[player].nextPress = p.Count()
}

// CutShort says that the frames have ended too soon to tell whether the presses since an instant would have shown.
func (j *Judge) CutShort(since link.Time) {
	for player := range j.presses {
		p := &j.presses[player]
		first := p.Count()
		for first > p.Retired && p.At(first-1).At >= since {
			first--
		}
		for viewer := range j.screens {
			if s := &j.screens[viewer]; s.follows[player].listedIn == s.frames {
				j.excuse(viewer, player, first)
			}
		}
	}
}

// dealWith reports whether a screen is done with a press: the i-th sighting of a frame shows it, or none ever will.
func (j *Judge) dealWith(viewer, number int, f *Frame, i int) bool {
	drawn := &f.Drawn[i]
	p := &j.presses[drawn.Player]
	if number < p.Retired {
		return true
	}
	press, applied := p.At(number), number < p.Applied
	local := press.Input <= drawn.Input
	if press.erased || !local && !(applied && !press.lost && press.tick <= drawn.Tick) {
		return press.erased || applied && press.lost
	}
	if !j.Recorder.Counts(press.At) || f.At.Sub(press.At) > tally.Patience {
		return true
	}
	press.seen = press.seen || viewer == drawn.Player
	moment := int64(press.tick)
	if local {
		moment = int64(press.Input)
	}
	if press.guessed && !local || f.Brackets != nil && !f.Brackets[i].timed(moment, j.screens[viewer].follows[drawn.Player].newest) {
		press.untimed = press.untimed || viewer == drawn.Player
		j.leaveUntimed(viewer, drawn.Player, press.At, f.At, moment)
	} else {
		j.recordDelay(Showing{viewer, drawn.Player, number, f.At, local, drawn.Source}, press.At)
	}
	return true
}

// delayOf returns what a player's press counts in on a viewer's screen.
func delayOf(viewer, player int) (id metric.ID, spike int, symptom tally.Symptom) {
	if viewer == player {
		return metric.InputDelay, tally.InputDelaySpike, tally.InputDelay
	}
	return metric.RemoteDelay, tally.RemoteDelaySpike, tally.RemoteDelay
}

func (j *Judge) recordDelay(s Showing, pressed link.Time) {
	cause := func() tally.Cause { return tally.Cause{}.About(s.Player) }
	if j.Explainer != nil {
		j.Explainer.Shown(s)
		cause = func() tally.Cause { return j.Explainer.WhyDelayed(s).About(s.Player) }
	}
	r, devices := j.Recorder, j.Recorder.DeviceLag(s.Player, s.Viewer).Microseconds()
	micros := s.At.Sub(pressed).Microseconds() + devices
	id, spike, symptom := delayOf(s.Viewer, s.Player)
	r.Stages[spike][metric.Device] += devices
	r.Record(id, s.Viewer, pressed, micros)
	r.Timelines[id][r.Bucket(pressed)].Note(micros)
	r.Suffered(symptom, s.Viewer, s.At, s.At, micros)
	r.Spike(spike, s.Viewer, pressed, micros, cause)
}

func (j *Judge) retireOldPresses(player int, now link.Time) {
	queue := &j.presses[player].queue
	for queue.Len() > 0 && now.Sub(queue.At(0).At) > tally.Patience {
		j.retirePress(player)
	}
}

func (j *Judge) retirePress(player int) {
	p := &j.presses[player]
	oldest, own := p.queue.At(0), &j.screens[player]
	drawn := own.follows[player].listedIn >= own.frames-1
	if j.Recorder.Counts(oldest.At) && !oldest.untimed && (oldest.seen || drawn && !oldest.excused) {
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

// countUnseenByOthers sets, once every press is retired, how many of the others' each screen did not show, and how many it timed.
func (j *Judge) countUnseenByOthers() {
	var all int64
	for player := range j.presses {
		all += j.presses[player].measured()
	}
	j.Recorder.Presses = all
	for viewer := range j.screens {
		stats, s := &j.Recorder.Players[viewer], &j.screens[viewer]
		for player := range s.follows {
			if s.follows[player].listedIn != s.frames {
				j.excuse(viewer, player, 0)
			}
		}
		own, remote := &stats[metric.InputDelay], &stats[metric.RemoteDelay]
		others := all - j.presses[viewer].measured() - s.excused - remote.Unknown.N
		stats[metric.RemoteUnseen].Count(others-remote.N, others)
		stats[metric.PressesTimed].Count(own.N+remote.N, stats[metric.PressesUnseen].N+own.Unknown.N+others+remote.Unknown.N)
	}
}

// measured counts the presses in the measured time.
func (p *Presses) measured() int64 { return int64(p.ended - p.warmedUp) }
