package align

import (
	"github.com/netlab/netlab/internal/observer/judge"
)

// This file undoes a screen's easing. Each frame goes a share of the way to a target, which is a snapshot, an interpolation or a guess.
// The targets are aligned like the pictures of any other screen, and their moments are then eased by the same shares.

// undoing is an easing that is taken off the pictures, and is no part of the shape. The zero value leaves them as they are.
type undoing struct {
	// undone is how far the picture lags a steady target, with frames of the usual span. slope is how that grows with a frame's span.
	undone, slope, frameSpan float64
	// around is over how many frames to either side the targets are averaged. Undoing magnifies any error in the easing, or in a frame's time.
	around int
}

// target returns where a picture is as it is set against the path.
func (s *style) target(p *picture) judge.Vector {
	around := 0
	drawnIn := func(i int) bool {
		return i >= 0 && i < len(p.screen.frames) && p.screen.frames[i].drawn[p.player].Life != 0
	}
	for around < s.around && drawnIn(p.frame-around-2) && drawnIn(p.frame-around-1) && drawnIn(p.frame+around+1) {
		around++
	}
	if around == 0 {
		return p.Minus(s.offset).Plus(p.velocity.Times(s.lagOver(p.elapsed)))
	}
	var sum judge.Vector
	frames := p.screen.frames
	before, last := &frames[p.frame-around-1], &frames[p.frame+around]
	for _, f := range frames[p.frame-around : p.frame+around+1] {
		sum = sum.Plus(f.drawn[p.player].Vector)
	}
	count, elapsed := float64(2*around+1), seconds(last.at-before.at)
	ahead := last.drawn[p.player].Minus(before.drawn[p.player].Vector).Times(s.lagOver(elapsed/count) / elapsed)
	return p.path.flatten(sum.Times(1 / count).Plus(ahead)).Minus(s.offset)
}

// lagOver returns the lag for a frame that took some time.
func (u *undoing) lagOver(elapsed float64) float64 {
	return max(0, u.undone+float64(u.slope*(elapsed-u.frameSpan)))
}

// leaves reports whether a target is further from the last than rounding would put it, which the undoing magnifies.
func (u *undoing) leaves(last judge.Vector, p *picture) bool {
	return distance(last, p.Vector) > p.path.speed*max(creep*p.elapsed, closeMiss/2)
}

// easedIn returns the moment of a frame, given that of its target.
func (w *pass) easedIn(i int, target moment) moment {
	// A target of unknown moment leaves a doubt that dies away as the easing forgets it.
	const mostDoubt = 0.25
	p, m, last := w.screen.pictureAt(i, w.index, w.player.path), target, w.eased
	w.target = target
	if w.screen.frames[i].drawn[w.index].Life == 0 {
		return m
	}
	// On the track by inputs a halt takes no time, so the age is eased apart from the moment. A halt does not age the view.
	if m.easedHalt = w.player.path.haltShown(&target, w.track); m.easedHalt == nil {
		ran, _ := w.track.times(m.at)
		w.targetAge = p.at - ran - m.toMidPause
	}
	if early := m.reached - m.at - sameTick; !w.style.guesses() && early > 0 { // an eased moment is never a whole tick's
		m.reached, m.bounds = m.reached-early, span{m.bounds.from - early, m.bounds.to - early}
	}
	if later := m.toMidPause; !w.style.guesses() && w.track == w.player.path.byTicks {
		m.at, m.reached, m.bounds = m.at+later, m.reached+later, span{m.bounds.from + later, m.bounds.to + later}
	}
	m.bounds = span{max(m.bounds.from, m.reached-mostDoubt), min(m.bounds.to, m.reached+mostDoubt)}
	ease := func(from, to float64) float64 { return to - w.style.undone }
	if last != (moment{}) {
		share := p.elapsed / (p.elapsed + w.style.lagOver(p.elapsed))
		ease = func(from, to float64) float64 { return from + float64(share*(to-from)) }
	}
	m.at, m.reached, m.clock = ease(last.at, m.at), ease(last.reached, m.reached), ease(last.clock, m.clock)
	m.bounds = span{ease(last.bounds.from, m.bounds.from), ease(last.bounds.to, m.bounds.to)}
	m.easedRan = ease(last.easedRan, p.at-w.targetAge)
	m.moved = w.screen.moves(i, w.index, w.player.path)
	m.stuck = m.stuck && !m.moved && m.at-last.at <= creep*p.elapsed
	w.eased = m
	if w.style.guesses() {
		m.reached, m.bounds = w.guessOfLagAgo(p.at, target)
	}
	if target.bounds == anyTime && !w.style.guesses() {
		m.bounds = anyTime
	}
	return m
}

// pastGuess is what the guess of an earlier frame had reached.
type pastGuess struct {
	drawnAt, reached float64
	bounds           span
}

// guessOfLagAgo returns what the guess had reached one lag before a frame. The age of a guess is exact only where a press corrects it,
// so a mean of several would time no press.
func (w *pass) guessOfLagAgo(now float64, target moment) (reached float64, bounds span) {
	w.guesses = append(w.guesses, pastGuess{now, target.reached, target.bounds})
	for len(w.guesses) > 1 && w.guesses[1].drawnAt <= now-w.style.undone {
		w.guesses = w.guesses[1:]
	}
	return w.guesses[0].reached, w.guesses[0].bounds
}
