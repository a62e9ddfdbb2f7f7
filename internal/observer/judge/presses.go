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
}

// Pressed says that a player's hands changed at an instant since their last frame. It returns the press's number.
// held is a change in what they hold.
func (j *Judge) Pressed(player int, at link.Time, held bool) (number int) {
	p := &j.presses[player]
	number = p.Count()
	*p.queue.Push() = Press{At: at, held: held}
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
	j.retireOldPresses(viewer, f.At)
	next := j.screens[viewer].shownPresses
	for player, sampled := range j.sampledPresses {
		for next[player] < sampled && j.dealWith(viewer, player, next[player], f) {
			next[player]++
		}
	}
}

// dealWith reports whether a screen is done with a press: this frame shows it, or none ever will.
func (j *Judge) dealWith(viewer, player, number int, f *Frame) bool {
	p := &j.presses[player]
	if number < p.Retired || p.At(number).erased {
		return true
	}
	input, tick := Input(0), f.KnownTick
	if player == viewer {
		input, tick = f.OwnInput, f.OwnTick
	} else if len(f.KnownInputs) > 0 {
		input = f.KnownInputs[player]
	}
	press, applied := p.At(number), number < p.Applied
	local := press.Input <= input
	if local || applied && !press.lost && press.tick <= tick {
		j.shown(Showing{viewer, player, number, local}, f.At)
		return true
	}
	return applied && press.lost
}

func (j *Judge) shown(s Showing, now link.Time) {
	r, press := j.Recorder, j.presses[s.Player].At(s.Number)
	delay := now.Sub(press.At)
	if !r.Counts(press.At) || delay > tally.Patience {
		return
	}
	press.seen = press.seen || s.Viewer == s.Player
	cause := func() string { return "" }
	if j.Explainer != nil {
		j.Explainer.Shown(s)
		cause = func() string { return j.Explainer.WhyDelayed(s) }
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
		next := max(p.Retired, j.screens[viewer].shownPresses[player])
		if next < p.Count() && p.At(next).At < j.Recorder.To {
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
		others := all - stats[metric.PressesUnseen].N
		stats[metric.RemoteUnseen].Count(others-stats[metric.RemoteDelay].N, others)
	}
}
