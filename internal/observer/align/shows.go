package align

import (
	"math"
	"slices"
	"sort"

	"github.com/netlab/netlab/lab/link"
)

// stamps has what the authority has lately called its moments: its ticks, or else its own times.
type stamps struct {
	list  []stamp
	ticks bool
}

type stamp struct{ label, at float64 }

// Stamped says what the authority calls the instant of a line that gives the truth. Once one has a tick, only ticks count.
func (a *Aligner) Stamped(at link.Time, label float64, isTick bool) {
	s := &a.stamps
	if isTick && !s.ticks {
		s.list, s.ticks = nil, true
	}
	n := len(s.list)
	switch {
	case isTick != s.ticks || n > 0 && label < s.list[n-1].label:
	case n > 0 && label == s.list[n-1].label: // a tick's truth is the last that is printed in it
		if a.Roles != Peers { // but a peer that waits may print the same again
			s.list[n-1].at = seconds(at)
		}
	default:
		s.list = append(s.list, stamp{label, seconds(at)})
	}
}

// timeOf returns when the authority had a moment that a screen states, or NaN if that is far from any that it had.
func (s *stamps) timeOf(label float64) float64 {
	n := len(s.list)
	if n < 2 {
		return math.NaN()
	}
	i := max(1, min(n-1, sort.Search(n, func(i int) bool { return s.list[i].label >= label })))
	a, b := s.list[i-1], s.list[i]
	if label < a.label || label > b.label {
		a, b = s.list[0], s.list[n-1]
	}
	at := a.at + float64((b.at-a.at)*((label-a.label)/(b.label-a.label)))
	if math.Abs(at-b.at) > 2*Lag.Seconds() {
		return math.NaN()
	}
	return at
}

// misstatement is how far from the picture a stated moment must be to be wrong, in seconds of travel.
const misstatement = 0.02

// checkStated sets the moments that a screen states against its pictures. It reports whether it states any.
func (w *pass) checkStated(s *stamps) (states bool) {
	h := w.player.path
	var misses, leads []float64
	unplaced := 0
	for i := range w.pictures {
		p := &w.pictures[i]
		label := w.screen.frames[p.frame].drawn[w.index].shows
		if math.IsNaN(label) || w.matches[i].outside {
			continue
		}
		stated := s.timeOf(label)
		if math.IsNaN(stated) {
			misses, leads = append(misses, math.Inf(1)), append(leads, math.Inf(1))
			unplaced++
			continue
		}
		if w.track != h.byTicks {
			_, stated = h.byTicks.times(stated)
		}
		if n := p.frame - w.screen.judged; w.style.undone > 0 && !w.style.guesses() { // whose pictures are targets
			if n < len(w.moments) && w.moments[n].known() {
				misses, leads = append(misses, math.Abs(stated-w.moments[n].at)), append(leads, stated-w.moments[n].at)
			}
			continue
		}
		stated += w.style.eases()
		misses = append(misses, distance(w.track.place(w.curve, stated), p.Vector)/h.speed-w.matches[i].miss)
		leads = append(leads, stated-w.matches[i].moment)
	}
	const enough = 10
	lost := 2*unplaced > len(misses)
	var wrong, proven bool
	if len(misses) >= enough {
		w.lacksTicks = lost && !s.ticks
		wrong, proven = w.checkPeersWord(s)
	}
	switch {
	case len(misses) < enough:
		w.misstated = w.misstated || w.own && !w.wasStated
	case w.own: // "shows" speaks of the others, and holds for the own player only if they are drawn alike
		w.misstated = w.style.predicted || math.Abs(quantile(leads, 0.5)) > misstatement/2
	case lost:
		w.misstated = true
	case proven:
		w.misstated = wrong
	case w.style.guesses(): // the data of a guess is aligned only roughly
		w.misstated = !w.style.unclear && quantile(leads, 0.5) > 2.5*misstatement && quantile(misses, 0.5) > misstatement
	default:
		// A picture that is ahead of its moment may be a guess, unless it lies right on the path.
		w.misstated = quantile(misses, 0.5) > misstatement && (quantile(leads, 0.5) > 0 && !w.style.unclear || w.misfit < closeMiss)
	}
	for _, f := range w.screen.frames[w.screen.judged:] {
		states = states || !math.IsNaN(f.drawn[w.index].shows)
	}
	return states
}

// checkPeersWord checks a peer's stated moments by what it has confirmed, or else by when it puts its guesses right.
// Its pictures alone prove little: a right guess lies on the path, and how far it guesses changes with each late packet.
func (w *pass) checkPeersWord(s *stamps) (wrong, proven bool) {
	if w.own || !w.player.byPeer || !w.player.numbered() {
		return false, false
	}
	if ahead, known := w.statedPastConfirmed(s); known {
		tick, alone := w.player.path.perInput, len(w.screen.followers) == 2
		switch {
		case ahead > 1.5*tick && alone: // among more, it may have this player's inputs and wait for a third's
			return true, true
		case ahead < -1.5*tick && w.keepsPace:
			return true, true
		case math.Abs(ahead) <= 1.5*tick && (w.keepsPace && alone || !w.keepsPace && w.drawsPastConfirmed()):
			return false, true
		}
	}
	if !w.keepsPace {
		return false, false
	}
	late, known := w.statedAfterCorrections(s)
	if !known { // the last finding holds
		return w.misstated, true
	}
	return math.Abs(late) > max(misstatement, 1.5*w.screen.frameSpan), true
}

// statedPastConfirmed returns how much newer the stated moment usually is than a state that the peer has just confirmed.
func (w *pass) statedPastConfirmed(s *stamps) (ahead float64, known bool) {
	const enough = 10
	var aheads []float64
	p, frames := w.player, w.screen.frames
	for i := max(1, w.screen.judged); i < len(frames); i++ {
		d := &frames[i].drawn[w.index]
		stated, n := s.timeOf(d.shows), p.firstNaming(d.confirmed)
		if d.confirmed > frames[i-1].drawn[w.index].confirmed && n < len(p.named) && !math.IsNaN(stated) {
			aheads = append(aheads, stated-p.named[n].at)
		}
	}
	if len(aheads) < enough {
		return 0, false
	}
	return quantile(aheads, 0.5), true
}

// drawsPastConfirmed reports whether most pictures are no older than the confirmed state, and so pass through no buffer or easing.
func (w *pass) drawsPastConfirmed() bool {
	past := 0
	for i, p := range w.pictures {
		_, sampled := w.track.times(w.matches[i].moment + w.style.lead)
		if sampled >= w.reaching(w.screen.frames[p.frame].drawn[w.index].confirmed)-misstatement {
			past++
		}
	}
	return 2*past > len(w.pictures) && (w.style.eases() == 0 || w.style.unclear)
}

// statedAfterCorrections returns how long after the picture has a press the stated moment usually reaches it.
func (w *pass) statedAfterCorrections(s *stamps) (late float64, known bool) {
	var lates []float64
	frames := w.screen.frames
	for _, c := range w.corrections() {
		if c.depth == 0 && !w.bendsPlainly(c.input) { // the press may have changed nothing
			continue
		}
		reaches := func(f frame) bool { return s.timeOf(f.drawn[w.index].shows)+sameTick >= c.ran }
		if i := slices.IndexFunc(frames, reaches); i >= 0 {
			lates = append(lates, seconds(frames[i].at-frames[c.frame].at))
		}
	}
	if len(lates) < enoughCorrections {
		return 0, false
	}
	return quantile(lates, 0.5), true
}

// takeStated makes the stated moments those of the block's frames. A frame that states none keeps the last.
func (w *pass) takeStated(s *stamps) {
	const rounding = 2e-6 // of a time that is printed to the microsecond
	last := w.lastStated
	var changes []float64
	for i, aligned := range w.moments {
		f := &w.screen.frames[w.screen.judged+i]
		m := moment{at: last.at, reached: last.reached, bounds: anyTime, moved: aligned.moved}
		if at := s.timeOf(f.drawn[w.index].shows); !math.IsNaN(at) {
			m.at, m.reached, m.bounds = at, at+rounding, span{at + rounding, at + rounding}
		} else if f.drawn[w.index].shows == w.lastLabel {
			m.bounds = last.bounds
		}
		// An eased moment creeps on for ever toward its last snapshot.
		m.stuck = m.at-last.at <= creep*w.screen.frameSpan && m.known()
		if !m.stuck {
			changes = append(changes, seconds(f.at))
		}
		w.stated, last, w.lastLabel = append(w.stated, m), m, f.drawn[w.index].shows
	}
	if len(changes) > 3 {
		gap := usualGap(gaps(changes, func(at float64) float64 { return at }))
		if gap > 1.3*w.screen.frameSpan && (w.style.guesses() || len(w.pictures) > 2*len(changes)) {
			w.excuseGuesses(gap)
		} else {
			w.hold = max(w.hold, gap)
		}
	}
	w.wasStated = true
}

// excuseGuesses is for a screen whose stated moments come in steps of some gap, while its picture goes on between them.
// It is stuck only once it has given up guessing, which a player at rest hides for as long as a guess may last.
func (w *pass) excuseGuesses(gap float64) {
	for i, aligned := range w.moments {
		m, now := &w.stated[i], seconds(w.screen.frames[w.screen.judged+i].at)
		if !m.stuck {
			w.statedAt = now
		}
		wait := timerSlack * gap
		if aligned.resting || aligned.idle {
			wait = longestRay
		}
		m.stuck = m.stuck && (aligned.stuck || now-w.statedAt > wait)
	}
}
