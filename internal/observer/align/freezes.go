package align

import (
	"math"

	"github.com/netlab/netlab/internal/observer/judge"
)

// timerSlack allows for real timers, which make some of a picture's steps a little late.
const timerSlack = 1.25

// paceOf returns how a screen's picture moves on in the block when nothing is late. Its ticks are seconds.
func (a *Aligner) paceOf(viewer int) judge.Pace {
	const second = 1e9
	s, own := &a.screens[viewer], &a.players[viewer]
	s.stepping.every = 0
	if a.countsPeerTicks(viewer) {
		return judge.Pace{Tick: second, Step: timerSlack * second / float64(a.TickRate)}
	}
	if own.ticksAsPeer() {
		return judge.Pace{Tick: second, Step: timerSlack * own.path.inputGap * second}
	}
	var step, hold float64
	var followers []*follower
	for index := range a.players {
		if f := &s.followers[index]; f.track != nil && (index != viewer || len(a.players) == 1) {
			step, hold = max(step, a.players[index].path.byTicks.tick), max(hold, f.hold)
			followers = append(followers, f)
		}
	}
	style := s.others.style
	if len(a.players) == 1 {
		style = s.own.style
	}
	switch stays := hold > 1.3*s.frameSpan; {
	case own.byPeer:
		return judge.Pace{Tick: second, Step: timerSlack * max(step, hold) * second}
	case style.stepping && style.undone == 0 || stays:
		for _, f := range followers {
			s.stepping.every = max(s.stepping.every, f.betweenSnapshots())
		}
		return judge.SteppedPace(second, s.stepping.every*second)
	}
	return judge.Pace{Tick: second, Step: step * second}
}

// betweenSnapshots returns how far the moment of a picture that steps usually goes on. Lost snapshots do not move the median.
func (f *follower) betweenSnapshots() float64 {
	moments := f.moments
	if len(f.stated) > 0 {
		moments = f.stated
	}
	var steps []float64
	for i := 1; i < len(moments); i++ {
		if moments[i].moved {
			steps = append(steps, moments[i].at)
		}
	}
	if len(steps) < 4 {
		return timerSlack * f.hold
	}
	return quantile(gaps(steps, func(at float64) float64 { return at }), 0.5)
}

// countsPeerTicks reports whether a viewer is a peer whose ticks, and their rate, are known. Where it stalls often, its inputs hide that rate.
func (a *Aligner) countsPeerTicks(viewer int) bool {
	return a.Roles == Peers && a.TickRate > 0 && a.speeds[viewer].newest.buckets != nil
}

// ticksRun returns the time that a peer's game ran from one frame to another, if its lines show that.
func (a *Aligner) ticksRun(viewer int, before, f *frame) (ran float64, known bool) {
	own, last, now := &a.players[viewer], before.input, f.input
	if follower := &a.screens[viewer].followers[viewer]; follower.keepsPace {
		last, now = follower.standsFor(before, viewer), follower.standsFor(f, viewer)
	}
	switch {
	case a.countsPeerTicks(viewer) && before.tick != noInput:
		return float64(max(0, f.tick-before.tick)) / float64(a.TickRate), true
	case own.ticksAsPeer() && last != noInput:
		return float64(max(0, now-last)) * own.path.perInput, true
	}
	return 0, false
}

// ticksAsPeer reports whether the player's own inputs count the ticks of their picture.
func (p *player) ticksAsPeer() bool { return p.byPeer && p.numbered() && p.path != nil }

// stoodFor returns how far a moment has fallen behind its frame.
func (f *follower) stoodFor(m *moment) float64 { return m.clock - f.style.lead - m.at }

// holdBeforeFreeze keeps the n-th moment of the block from reaching a press if its picture is about to prove frozen.
// A gentle start hardly moves a player, but a screen that had it would go on. frames starts with that of the moment.
func (f *follower) holdBeforeFreeze(frames []frame, n int) {
	const gentleStart, longFreeze = 0.05, 0.25
	m := &f.moments[n]
	for i, later := range f.moments[n:] {
		switch since := seconds(frames[i].at - frames[0].at); {
		case later.moved || !later.stuck && since > gentleStart+f.hold:
			return
		case since > longFreeze+f.hold || m.stuck && f.last.stuck:
			m.reached, m.bounds.from = min(m.reached, f.last.reached), min(m.bounds.from, f.last.reached)
			return
		}
	}
}

// advanceShown returns how far a screen's picture has got with the block's n-th frame. It stands still if the frame moves nobody, and
// either someone should have moved, or the authority has halted them all. unjudged is a frame at which no other player is in play.
func (a *Aligner) advanceShown(viewer, n int) (shown float64, unjudged bool) {
	s := &a.screens[viewer]
	f, before := &s.frames[s.judged], &s.frames[max(0, s.judged-1)]
	elapsed := seconds(f.at - before.at)
	// inHalt is how far the moment got while the picture stood in a halt, which is a whole step on a screen that steps.
	moved, stuck, inHalt := 0.0, math.Inf(1), elapsed
	drawn, halted, suspect := 0, 0, 0
	unjudged, long, byPackets := true, false, false
	for index := range a.players {
		p, follower := &a.players[index], &s.followers[index]
		if inPlay, _ := p.stateAt(seconds(f.at)); !inPlay || follower.track == nil || index == viewer && len(a.players) > 1 {
			continue
		}
		if unjudged = false; f.drawn[index].Life == 0 {
			continue
		}
		m, last, t := follower.current(p, n)
		ran, _ := t.times(m.at)
		drawn, byPackets = drawn+1, byPackets || follower.byPackets
		if p.path.stallAt(t, m.clock) != nil {
			s.stalledAt = f.at
		}
		gone, waits := s.stepping.follow(index, m, last, t, creep*p.path.speed)
		switch {
		case waits:
			stuck, long = 0, long || m.stuck && follower.stoodFor(m) > 0.1
		case m.moved && m.known() && last.known() && gone > 0:
			moved = max(moved, gone)
		case m.moved:
			moved = max(moved, elapsed)
		case m.stuck && gone < elapsed/4:
			stuck, long = 0, long || follower.stoodFor(m) > 0.1
		case m.stuck:
			stuck = min(stuck, gone)
		case p.path.holdsPicture(ran, f.drawn[index].Vector == before.drawn[index].Vector):
			halted, inHalt = halted+1, max(inHalt, gone)
		case len(follower.stated) > 0 && m.known() && last.known(): // a rest hides nothing of a moment that is stated
			moved = max(moved, gone)
		}
		if !m.moved && p.path.suspectAt(ran) {
			suspect++
		}
	}
	if suspect > 0 && suspect+halted >= drawn && a.Recorder.Counts(f.at) {
		s.findings.suspect++
	}
	// A picture at rest is taken to be on time.
	progress := elapsed + a.judge.Paces[viewer].Step/1e9
	switch ran, asPeer := a.ticksRun(viewer, before, f); {
	case f.repeated:
		progress = 0
	case asPeer && (ran > 0 && !long || ran == 0 && moved == 0):
		progress = ran
	case moved > 0:
		progress = moved
	case !math.IsInf(stuck, 1):
		progress = stuck
	case halted > 0 && halted == drawn:
		progress, s.owed, s.haltedAt = 0, s.owed+inHalt, f.at
	case !unjudged && !byPackets && a.Recorder.Counts(f.at):
		s.findings.rested++
	}
	if progress > 0 {
		s.shown, s.owed = s.shown+progress+s.owed, 0
	}
	return s.shown, unjudged
}
