package align

import (
	"math"
	"time"

	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// current returns a frame's moment and the one before, and the track that they are on. It takes stated moments before aligned ones.
func (f *follower) current(p *player, n int) (m, last *moment, t *track) {
	if len(f.stated) > 0 {
		return &f.stated[n], &f.lastStated, p.path.byTicks
	}
	return &f.moments[n], &f.last, f.track
}

// aligned reports whether the block's moments rest on the screen's style.
func (f *follower) aligned() bool { return len(f.stated) == 0 && !f.byConfirmed }

// tellFrame passes a screen's next frame to the judge.
func (a *Aligner) tellFrame(viewer int) {
	s, out := &a.screens[viewer], &a.frame
	f, n := &s.frames[s.judged], s.judged-s.first
	*out = judge.Frame{At: f.at, Repeated: f.repeated, Drawn: out.Drawn[:0], Brackets: out.Brackets[:0]}
	slack := bracketSlack + min(seconds(f.at-s.frames[max(0, s.judged-1)].at)/2, bracketSlack)
	for index := range a.players {
		p, follower := &a.players[index], &s.followers[index]
		inPlay, clear := p.stateAt(seconds(f.at))
		switch {
		case f.drawn[index].Life == 0:
		case a.isUnnumberedPeer(index):
			s.findings.unnumbered = s.findings.unnumbered || a.Recorder.Counts(f.at)
		case index == viewer && s.byOnsets != nil:
			a.sight(index, &s.byOnsets[n], true, 0)
		case inPlay && follower.track != nil:
			m, last, t := follower.current(p, n)
			if index != viewer && follower.aligned() && a.cannotHaveCome(index, viewer, f.at, m, t) {
				m.reached, m.bounds = last.reached, last.bounds
			}
			if follower.aligned() && (index != viewer || !s.own.ahead && !s.own.predicted) {
				follower.holdBeforeFreeze(s.frames[s.judged:], n)
				p.path.holdInHalt(m, t, seconds(f.at))
			}
			if clear || m.bounds != anyTime || m.idle { // nothing is asked of a screen that cannot be followed through a warp
				a.sight(index, m, t != p.path.byTicks, slack)
			}
			if index != viewer {
				a.tellAge(viewer, index, f.at, m, t)
			}
		}
	}
	if out.Brackets == nil {
		out.Brackets = []judge.Bracket{}
	}
	out.Shown, out.Unjudged = a.advanceShown(viewer, n)
	if a.isUnnumberedPeer(viewer) && !a.countsPeerTicks(viewer) {
		out.Unjudged, s.findings.hidesStalls = true, s.findings.hidesStalls || a.Recorder.Counts(f.at)
	}
	a.judge.Drew(viewer, out)
	if a.Recorder.Counts(f.at) {
		a.compare(viewer, f, n)
	}
	for index := range s.followers {
		if follower := &s.followers[index]; follower.track != nil {
			m, last, _ := follower.current(&a.players[index], n)
			follower.last, *last = follower.moments[n], *m
		}
	}
}

// cannotHaveCome reports whether the packets show that a moment was far from reaching a screen by a frame.
// In an outage, a guess stays right through any press that changes nothing.
func (a *Aligner) cannotHaveCome(player, viewer int, at link.Time, m *moment, t *track) bool {
	const far = 100 * time.Millisecond
	if a.Links == nil || a.players[player].byPeer || !a.screens[viewer].others.guesses() || math.IsInf(m.reached, 0) {
		return false
	}
	ran, _ := t.times(m.reached - t.step)
	return a.arrival(player, viewer, ran) > at.Add(far)
}

// sight adds a player to the frame that the judge will get. A press may be timed though its bracket is off by the slack.
func (a *Aligner) sight(player int, m *moment, byInputs bool, slack float64) {
	s := judge.Sighting{Player: player, Input: math.MinInt64, Tick: math.MinInt64}
	if byInputs {
		s.Input = judge.Input(nanoseconds(m.reached))
	} else {
		s.Tick = judge.Tick(nanoseconds(m.reached))
	}
	a.frame.Drawn = append(a.frame.Drawn, s)
	a.frame.Brackets = append(a.frame.Brackets, judge.Bracket{Oldest: nanoseconds(m.bounds.from + slack), Newest: nanoseconds(m.bounds.to - slack)})
}

// compare counts the players who are missing from a measured frame, and has the judge compare the rest with the truth.
func (a *Aligner) compare(viewer int, f *frame, n int) {
	s, now := &a.screens[viewer], seconds(f.at)
	all, others := a.comparisons[:0], false
	for index := range a.players {
		p, d := &a.players[index], &f.drawn[index]
		if _, clear := p.stateAt(now); !clear {
			continue
		}
		if index != viewer {
			others = true
			a.Recorder.Players[viewer][metric.Missing].Happened(d.Life == 0)
		}
		if d.Life == 0 {
			continue
		}
		input := f.input
		if index != viewer {
			input = p.sampledBy(now)
		}
		c := judge.Comparison{Player: index, Drawn: d.Point, True: a.truePlace(viewer, index, input, f)}
		if follower := &s.followers[index]; index != viewer && follower.track != nil && s.judged > 0 && !a.isUnnumberedPeer(index) && !a.smoothsBunches(viewer, index) {
			clock := follower.moments[n].clock
			c.Ran, c.Paced = follower.track.ran(clock-seconds(f.at-s.frames[s.judged-1].at), clock), true
		}
		if c.True.Life != 0 {
			a.splitByAxis(index != viewer, c.Drawn.Minus(c.True.Vector))
		}
		all = append(all, c)
	}
	// Drawing oneself earns nothing where there are others, so a screen with none of them misses all.
	if _, clear := a.players[viewer].stateAt(now); clear && !others {
		a.Recorder.Players[viewer][metric.Missing].Happened(f.drawn[viewer].Life == 0)
	} else if clear {
		s.findings.ownMissing.Happened(f.drawn[viewer].Life == 0)
	}
	a.judge.Compare(viewer, f.at, all)
	a.comparisons = all
}

// truePlace returns where the authority had a player after an input. Its Life is 0 if no line named that input.
// It may lie between two that are near, except in an exact prediction, where that would pass for an error.
func (a *Aligner) truePlace(viewer, index int, input int64, f *frame) (place judge.Point) {
	p := &a.players[index]
	if input == noInput || !p.numbered() {
		return place
	}
	const near = 0.11
	switch i := p.firstNaming(input); {
	case p.standsInSilence(i, input):
		place = judge.Point{Vector: p.named[i-1].Vector, Life: 1}
	case i == len(p.named):
		if a.ended != 0 && a.ended.Sub(f.at) < unseenAfter {
			return place // the lines ended while the input was on its way
		}
	case p.named[i].input == input:
		place = judge.Point{Vector: p.named[i].Vector, Life: 1}
	case i > 0 && p.named[i-1].life == p.named[i].life:
		from, to := p.named[i-1], p.named[i]
		before, after := float64(float64(input-from.input)*p.path.perInput), float64(float64(to.input-input)*p.path.perInput)
		guess, drawn := between(from.Vector, to.Vector, before/(before+after)), f.drawn[index].Vector
		if p.lostInputsBefore(i) {
			guess = from.Vector
		}
		id, rough := metric.RemoteError, index != viewer
		if !rough {
			// A peer with an input delay is off the truth whenever it moves, so its rests must not be left out.
			s := &a.screens[viewer]
			id, rough = metric.OwnError, p.byPeer && s.own.found && !s.own.immediate || s.mispredicts(viewer, to, p.path.speed)
		}
		switch {
		case before+after <= near && rough:
			place = judge.Point{Vector: guess, Life: 1}
		case before+after <= near:
		default: // long gaps follow losses and stalls, when errors are at their worst, and the player need not have gone straight
			detour := float64(p.path.speed * min(before, after))
			a.leaveOutError(id, viewer, f.at, distance(drawn, guess)+detour)
		}
	}
	a.Recorder.Unjudged.Happened(place.Life == 0)
	if index == viewer {
		a.Recorder.UnjudgedOwn.Happened(place.Life == 0)
	}
	return place
}

// lostInputsBefore reports whether the player moved by about one input to the i-th position that is named, though its number rose by more.
func (p *player) lostInputsBefore(i int) bool {
	if i < 2 || p.named[i-1].input-p.named[i-2].input != 1 {
		return false
	}
	step := distance(p.named[i-1].Vector, p.named[i-2].Vector)
	return distance(p.named[i].Vector, p.named[i-1].Vector) < 1.3*step
}

// mispredicts reports whether the own picture, from the frame that is being judged on, is off the position that follows an input.
func (s *screen) mispredicts(viewer int, truth fix, speed float64) bool {
	for _, f := range s.frames[s.judged:] {
		if f.input >= truth.input {
			return f.input == truth.input && distance(f.drawn[viewer].Vector, truth.Vector) > 2*closeMiss*speed
		}
	}
	return false
}

// splitByAxis shares an error's length among the axes, by the square of each.
func (a *Aligner) splitByAxis(remote bool, off judge.Vector) {
	sums := &a.Recorder.ErrorAxes[0]
	if remote {
		sums = &a.Recorder.ErrorAxes[1]
	}
	if length := off.Length(); length > 0 {
		for axis, along := range [...]float64{off.X, off.Y, off.Z} {
			sums[axis] += int64(along * along / length * 1000)
		}
	}
}
