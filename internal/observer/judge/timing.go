package judge

import (
	"time"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// pressTimer has one player's presses that a camera may yet time: those with no other in the restTime before.
type pressTimer struct {
	queue ring.Queue[lonePress]
	// last is the newest press of any kind, if there has been one.
	last    link.Time
	pressed bool
	// claimedTo is the latest departure that an earlier press may have caused.
	claimedTo link.Time
}

type lonePress struct {
	at link.Time
	// ownFrom is the first instant at which a frame of the player's own may show it.
	ownFrom link.Time
}

const (
	// unseenAfter is how long a press must have been followed to count as unseen, when a warp or the end cuts that short.
	unseenAfter = 2 * time.Second
	// sampleWait is the longest from a press to the input that carries it.
	sampleWait = 150 * time.Millisecond
)

// Pressed says that a player's movement input changed. It is a release if it is known to let go of everything.
func (c *Camera) Pressed(player int, at link.Time, release bool) {
	t := &c.presses[player]
	if c.Recorder.Counts(at) {
		c.Recorder.PressesTimed.Count(0, 1)
	}
	if !release && (!t.pressed || at.Sub(t.last) >= restTime) {
		press := lonePress{at, at}
		if frames := &c.screens[player].frames; frames.Len() > 0 {
			press.ownFrom = max(at, frames.Back().at+1)
		}
		*t.queue.Push() = press
	}
	t.last, t.pressed = at, true
}

// timePresses times those that have been followed for long enough, or all.
func (c *Camera) timePresses(now link.Time, all bool) {
	for player := range c.presses {
		queue := &c.presses[player].queue
		for queue.Len() > 0 && (all || now.Sub(queue.At(0).at) >= tally.Patience) {
			press := *queue.At(0)
			queue.Pop()
			if end, ok := c.paths[player].unbrokenTo(press.at, min(now, press.at.Add(tally.Patience))); ok {
				c.timePress(player, press, end)
			}
		}
	}
}

// unbrokenTo returns how far, up to an instant, a press can be followed without a turn. It cannot be at all in the shadow of one.
func (p *path) unbrokenTo(press, end link.Time) (link.Time, bool) {
	for i := p.turns.Len() - 1; i >= 0; i-- {
		t := p.turns.At(i)
		if t.at <= press {
			first := i == 0 && p.fixes.Len() > 0 && t.at == p.fixes.At(0).at // nothing came before it
			return end, t.inPlay && (first || press.Sub(t.at) >= warpShadow+restTime)
		}
		end = min(end, t.at-1)
	}
	return end, true
}

func (c *Camera) timePress(player int, press lonePress, end link.Time) {
	truth, byTruth := c.trueCourse(player, press.at, end).departure()
	own, byOwn := c.drawnCourse(player, player, press.at, press.ownFrom, end).departure()
	if byTruth == departed && byOwn != restless && !truth.restsAlike(own.rest) {
		byOwn = restless // the screen has yet to show an earlier move
	}
	if byTruth != departed && byOwn != departed {
		return
	}
	if !c.caused(player, press, max(truth.first.at, own.first.at), byTruth == departed, truth.first.input) || !c.Recorder.Counts(press.at) {
		return
	}
	c.Recorder.PressesTimed.Sum++
	followed := end.Sub(press.at) >= unseenAfter
	if byOwn == restless && len(c.drawnCourse(player, player, press.at, press.at, end).after) == 0 {
		byOwn = stayed // not drawn at all
	}
	c.recordShowing(player, player, press.at, own.first.at, byOwn, followed)
	for viewer := range c.screens {
		if viewer == player {
			continue
		}
		at, outcome := link.Time(0), byTruth
		if byTruth == departed {
			at, outcome = c.drawnCourse(viewer, player, press.at, press.at, end).shows(truth)
		}
		c.recordShowing(viewer, player, press.at, at, outcome, followed)
	}
}

// caused reports whether a departure is surely a press's own. If another press from rest came before it too, either could
// be the cause: one may have been into a wall, or a release. Then only the number of the input that moved the player tells.
func (c *Camera) caused(player int, press lonePress, departure link.Time, byAuthority bool, moving Input) bool {
	t := &c.presses[player]
	contested := t.claimedTo > press.at || t.queue.Len() > 0 && t.queue.At(0).at < departure
	t.claimedTo = max(t.claimedTo, departure)
	if !contested {
		return true
	}
	frames := &c.screens[player].frames
	for i := 0; byAuthority && moving != noInput && i < frames.Len(); i++ {
		if f := frames.At(i); f.inputs[player] >= moving {
			return f.at >= press.at && f.at.Sub(press.at) <= sampleWait
		}
	}
	return false
}

func (c *Camera) recordShowing(viewer, player int, pressed, shown link.Time, outcome restfulness, followed bool) {
	if outcome == restless || outcome == stayed && !followed {
		return
	}
	unseen := metric.RemoteUnseen
	if viewer == player {
		unseen = metric.PressesUnseen
	}
	c.Recorder.Players[viewer][unseen].Happened(outcome == stayed)
	if outcome == departed {
		recordDelay(c.Recorder, viewer, player, pressed, shown, func() tally.Cause { return c.why(viewer, player, pressed, shown) })
	}
}

// trueCourse and drawnCourse return a course that holds until the next call of either.
func (c *Camera) trueCourse(player int, press, end link.Time) course {
	p := &c.paths[player]
	c.scratch = c.scratch[:0]
	for i := max(0, p.search(press.Add(-restTime)+1)-1); i < p.fixes.Len() && p.fixes.At(i).at <= end; i++ {
		c.scratch = append(c.scratch, p.fixes.At(i).sample)
	}
	return courseOf(c.scratch, press, press)
}

func (c *Camera) drawnCourse(viewer, player int, press, from, end link.Time) course {
	frames := &c.screens[viewer].frames
	c.scratch = c.scratch[:0]
	for i := 0; i < frames.Len() && frames.At(i).at <= end; i++ {
		f := frames.At(i)
		if f.at <= press.Add(-restTime) {
			c.scratch = c.scratch[:0]
		}
		if drawn := &f.drawn[player]; drawn.Life != 0 {
			c.scratch = append(c.scratch, sample{f.at, drawn.Vector, noInput})
		}
	}
	return courseOf(c.scratch, press, from)
}

// courseOf parts samples at the first instant that may show a press.
func courseOf(samples []sample, press, from link.Time) course {
	n := 0
	for n < len(samples) && samples[n].at < from {
		n++
	}
	if n == 0 || samples[0].at > press.Add(-restTime) {
		return course{after: samples[n:]}
	}
	return course{samples[:n], samples[n:]}
}
