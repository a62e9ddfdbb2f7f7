package judge

import (
	"math"
	"time"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// pressTimer has one player's presses that a camera may yet time: those with no other in the restTime before.
type pressTimer struct {
	queue ring.Queue[lonePress]
	// last is the newest press of any kind, and lastStart the newest that may have started the player. Either may be never.
	last, lastStart link.Time
	// letGo is whether the last is known to be a release, and knowsReleases whether any was.
	letGo, knowsReleases bool
}

const never link.Time = math.MinInt64 / 2

type lonePress struct {
	at link.Time
	// ownFrom is the first instant at which a frame of the player's own may show it.
	ownFrom link.Time
	// rival is the next press that may have started the player, or never.
	rival link.Time
	// trueSince and ownSince cover where the player has been since the last such press. They are nil if that is unknown.
	trueSince, ownSince *box
}

const (
	// unseenAfter is how long a press must have been followed to count as unseen, when a warp or the end cuts that short.
	unseenAfter = 2 * time.Second
	// sampleWait is the longest from a press to the input that carries it.
	sampleWait = 150 * time.Millisecond
	// Presses that are closer than gestureGap are one, as are the two keys of a diagonal, or a stick on its way out.
	gestureGap = 50 * time.Millisecond
	// briefRest is enough to tell that the authority has stopped a player, and is not taking them past.
	briefRest = restTime / 4
)

// Pressed says that a player's movement input changed. It is a release if it is known to let go of everything.
func (c *Camera) Pressed(player int, at link.Time, release bool) {
	t := &c.presses[player]
	if c.Recorder.Counts(at) {
		c.Recorder.PressesTimed.Count(0, 1)
	}
	if !release && t.queue.Len() > 0 && t.queue.Back().rival == never && at.Sub(t.last) >= gestureGap {
		t.queue.Back().rival = at
	}
	quiet := restTime
	if player < len(c.RoundTrips) { // an earlier press that is still on its way could cause the start
		quiet = max(quiet, c.RoundTrips[player])
	}
	if !release && at.Sub(t.last) >= quiet && (t.letGo || !t.knowsReleases) {
		*t.queue.Push() = c.lonePress(player, at)
	}
	t.last, t.letGo, t.knowsReleases = at, release, t.knowsReleases || release
	if !release {
		t.lastStart = at
	}
}

func (c *Camera) lonePress(player int, at link.Time) lonePress {
	press := lonePress{at: at, ownFrom: at, rival: never}
	if frames := &c.screens[player].frames; frames.Len() > 0 {
		press.ownFrom = max(at, frames.Back().at+1)
	}
	if last := c.presses[player].lastStart; at.Sub(last) < tally.Patience {
		since := last.Add(-sampleWait) // the last step before a release may come a tick and a frame before it
		press.trueSince = boxSince(c.truePlaces(player, since, at), since)
		press.ownSince = boxSince(c.drawnPlaces(player, player, since, at), since)
	}
	return press
}

// timePresses times those that have been followed for long enough, or all.
func (c *Camera) timePresses(now link.Time, all bool) {
	for player := range c.presses {
		queue := &c.presses[player].queue
		for queue.Len() > 0 && (all || now.Sub(queue.At(0).at) >= tally.Patience+warpShadow) {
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
		if t.inPlay { // a screen that predicts a warp shows it earlier
			end = min(end, t.at.Add(-warpShadow))
		}
	}
	return end, true
}

func (c *Camera) timePress(player int, press lonePress, end link.Time) {
	truth, byTruth := c.trueCourse(player, press.at, end).departure()
	own, byOwn := c.drawnCourse(player, player, press.at, press.ownFrom, end).departure()
	if byOwn == departed && c.isBehind(player, press, own) || byOwn == stayed && byTruth == departed && !truth.restsAlike(own.rest) {
		byOwn = restless
	}
	var sure bool
	switch {
	case byTruth == departed && byOwn == departed:
		sure = c.caused(player, press, min(truth.first.at, own.first.at), truth, press.trueSince)
	case byTruth == departed:
		sure = c.caused(player, press, truth.first.at, truth, press.trueSince)
	case byOwn == departed:
		sure = c.caused(player, press, own.first.at, own, press.ownSince)
	}
	if !sure || !c.Recorder.Counts(press.at) {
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

// isBehind reports whether a player's own screen had yet to show an earlier move at a press. It then only seemed to be at rest.
func (c *Camera) isBehind(player int, press lonePress, own departure) bool {
	since := press.at.Add(-briefRest)
	now := boxSince(c.truePlaces(player, since, press.at), since)
	return now != nil && !own.restsAlike(*now) || press.trueSince != nil && !own.stoodIn(press.trueSince) && own.stoodIn(press.ownSince)
}

// caused reports whether a departure, which first showed at an instant, is surely a press's own. Another press may be the
// cause if it came while the player stood: either may have been into a wall, or a release. Only the number of the input
// that moved the player then tells.
func (c *Camera) caused(player int, press lonePress, shown link.Time, d departure, since *box) bool {
	rivalBy := func(at link.Time) bool { return press.rival != never && press.rival <= at }
	contested := rivalBy(shown) || d.stoodIn(since)
	frames := &c.screens[player].frames
	for i := 0; d.first.input != noInput && i < frames.Len(); i++ {
		if f := frames.At(i); f.inputs[player] >= d.first.input {
			return f.at >= press.at && (!contested || f.at.Sub(press.at) <= sampleWait && !rivalBy(f.at))
		}
	}
	return !contested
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
	return courseOf(c.truePlaces(player, press.Add(-restTime), end), press, press)
}

func (c *Camera) drawnCourse(viewer, player int, press, from, end link.Time) course {
	return courseOf(c.drawnPlaces(viewer, player, press.Add(-restTime), end), press, from)
}

// truePlaces and drawnPlaces return, in scratch, a player's positions from the last at or before an instant.
func (c *Camera) truePlaces(player int, from, end link.Time) []sample {
	p := &c.paths[player]
	c.scratch = c.scratch[:0]
	for i := max(0, p.search(from+1)-1); i < p.fixes.Len() && p.fixes.At(i).at <= end; i++ {
		c.scratch = append(c.scratch, p.fixes.At(i).sample)
	}
	return c.scratch
}

func (c *Camera) drawnPlaces(viewer, player int, from, end link.Time) []sample {
	frames := &c.screens[viewer].frames
	c.scratch = c.scratch[:0]
	for i := 0; i < frames.Len() && frames.At(i).at <= end; i++ {
		f := frames.At(i)
		if f.at <= from {
			c.scratch = c.scratch[:0]
		}
		if drawn := &f.drawn[player]; drawn.Life != 0 {
			c.scratch = append(c.scratch, sample{f.at, drawn.Vector, noInput})
		}
	}
	return c.scratch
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
