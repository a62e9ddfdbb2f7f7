package align

import (
	"maps"
	"math"
	"slices"
	"sort"

	"github.com/netlab/netlab/internal/observer/judge"
)

// This file times an own screen that answers before the authority does, and yet cannot be aligned by inputs:
// one that predicts without replaying, or whose inputs have no numbers.

// timeOwnByOnsets finds how many steps after a press the own picture changes course, which a screen that
// predicts keeps the same. It reports false, and changes nothing, unless that is before the authority has the press.
func (a *Aligner) timeOwnByOnsets(viewer int) bool {
	s, p := &a.screens[viewer], &a.players[viewer]
	if len(p.presses) == 0 {
		return s.findings.ownByOnsets
	}
	// A late answer to one press can look like an early one to the next, so a picture that trails on the path is left as it is.
	own := s.ownStyle()
	pictures, firsts, wait, found := a.findOwnWait(viewer, usualUplink(slices.Concat(p.placed, p.presses)), own.unclear || own.ahead || !s.own.found)
	weighty := found && len(p.presses) >= 10 // a few say less than what is known
	// Where changes of course are gentle, one of two findings that are far apart came by chance.
	disputed := weighty && s.findings.ownByOnsets && max(wait-s.ownWait, s.ownWait-wait) > 1
	if found && !s.findings.ownByOnsets || weighty && !disputed {
		s.ownWait = wait
	}
	if !found && !s.findings.ownByOnsets {
		return false
	}
	for i := range p.presses {
		k, due := &p.presses[i], firsts[i]+s.ownWait
		k.own = onset{at: math.Inf(1)}
		// Without inputs to count, the steps of a rest are only guessed, so the onset may be one off.
		for _, n := range [...]int{due, due - 1, due + 1} {
			if n < len(pictures.steps) && n >= due-s.ownWait && !k.own.found && (n == due || !k.follows && pictures.scores[n] > sharpScore) {
				k.own = onset{at: pictures.steps[n].at, found: len(p.inputs) > 0 || k.follows && i > 0 && p.presses[i-1].own.found || pictures.scores[n] > leastScore}
			}
		}
		k.own.found = k.own.found && !disputed
	}
	return true
}

// findOwnWait returns the steps of a player's own picture, the first after each press that the judge has yet to get,
// and after how many more the picture answers, if it does so within a time.
func (a *Aligner) findOwnWait(viewer int, within float64, mayVote bool) (pictures series, firsts []int, wait int, found bool) {
	s, p := &a.screens[viewer], &a.players[viewer]
	pictures, presses := s.ownSeries(viewer, len(p.inputs) > 0), slices.Concat(p.placed, p.presses)
	for _, k := range presses {
		firsts = append(firsts, sort.Search(len(pictures.steps), func(n int) bool { return pictures.steps[n].frame >= k.frame }))
	}
	wait, found = waitFromRest(pictures, presses, firsts, within)
	if !found && mayVote {
		var gestures []int
		for i, k := range presses {
			if !k.follows {
				gestures = append(gestures, firsts[i])
			}
		}
		wait, found = waitByVote(pictures, gestures, int(within/pictures.interval))
	}
	return pictures, firsts[len(p.placed):], wait, found
}

// placeByOwnPicture gives presses their ticks by way of an own picture that predicts. The frame that answers
// a press draws the player where that tick will put them, which holds however gently they turn.
func (a *Aligner) placeByOwnPicture(viewer int) {
	const longestWait, near = 0.3, 0.15
	s, p := &a.screens[viewer], &a.players[viewer]
	steps, firsts, wait, found := a.findOwnWait(viewer, longestWait, true)
	pictures, _ := s.pictures(viewer, len(s.frames), p.path)
	if len(pictures) == 0 {
		return
	}
	t := p.path.byTicks
	matches := a.lattice.matchInStyle(pictures, p.path, s.own.style, s.followers[viewer].anchor.knownAges()).matches
	for i, first := range firsts {
		if !found || first+wait >= len(steps.steps) {
			break
		}
		at := steps.steps[first+wait].at
		n := min(len(pictures)-1, sort.Search(len(pictures), func(n int) bool { return pictures[n].at >= at }))
		if n > 0 && at-pictures[n-1].at < pictures[n].at-at {
			n--
		}
		k, m := &p.presses[i], matches[n]
		ran := m.moment + at - pictures[n].at
		if k.guessed && math.Abs(pictures[n].at-at) < near && !m.outside && m.miss < doubtfulMiss && m.ages.to-m.ages.from <= 2*bracketSlack && ran > seconds(k.at) {
			k.ran, k.guessed = t.knots[min(len(t.knots)-1, t.after(ran-float64(t.step/2)))].at, false
		}
	}
	p.doubtUnusualAnswers(pictures, matches)
}

// doubtUnusualAnswers gives up the ticks that would have a predicted picture answer a press much sooner or later than it does
// the rest. Such a press has been put at another change of course.
func (p *player) doubtUnusualAnswers(pictures []picture, matches []match) {
	// The picture runs on alone while inputs are held up for longer than longestUplink, so its matches say nothing then.
	const enough, longestUplink = 8, 0.25
	answers := map[*press]float64{}
	for i := range p.presses {
		k := &p.presses[i]
		n := sort.Search(len(pictures), func(n int) bool { return pictures[n].at >= seconds(k.at) })
		if !k.guessed && k.ran-seconds(k.at) < longestUplink && n < len(pictures) && pictures[n].moved && matches[n].miss < closeMiss {
			answers[k] = k.ran - matches[n].moment + pictures[n].at - seconds(k.at)
		}
	}
	if len(answers) < enough {
		return
	}
	usual := quantile(slices.Collect(maps.Values(answers)), 0.5)
	for k, answer := range answers {
		if math.Abs(answer-usual) > bracketSlack+p.path.byTicks.step {
			k.ran, k.guessed = k.ran-(answer-usual), true
		}
	}
}

// sharpScore is that of a change of course which is plainly no noise.
const sharpScore = 0.5

// usualUplink returns the usual time from a press to the tick that runs it.
func usualUplink(presses []press) float64 {
	var uplinks []float64
	for _, k := range presses {
		if !k.guessed && !math.IsInf(k.ran, 0) {
			uplinks = append(uplinks, k.ran-seconds(k.at))
		}
	}
	if uplinks == nil {
		return longestLag
	}
	return max(0, min(quantile(uplinks, 0.5), longestLag))
}

// ownSeries has one step for each new input of a screen's player, or without their numbers for each usual change of the own picture.
func (s *screen) ownSeries(viewer int, numbered bool) series {
	var moves []float64
	for i, f := range s.frames {
		if s.moves(i, viewer, nil) {
			moves = append(moves, seconds(f.at))
		}
	}
	hold, frameSpan := usualGap(gaps(moves, func(at float64) float64 { return at })), s.frameSpan
	if len(moves) < 3 {
		hold = frameSpan
	}
	var steps []step
	var last *frame
	speeds := []float64{0}
	for i := range s.frames {
		f, moved := &s.frames[i], s.moves(i, viewer, nil)
		if moved {
			moves = moves[1:]
		}
		if f.drawn[viewer].Life == 0 || f.repeated {
			continue
		}
		next := step{at: seconds(f.at), Vector: f.drawn[viewer].Vector, frame: s.forgotten + i}
		if last != nil {
			before, move := steps[len(steps)-1], next.Minus(last.drawn[viewer].Vector)
			// A frame that moves nothing is a step only if one was due, and none is about to come.
			due := moved || next.at-before.at > hold-float64(frameSpan/2) && (len(moves) == 0 || moves[0]-next.at > float64(hold/2)+float64(frameSpan/4))
			if numbered && last.input != noInput {
				due, move = f.input > last.input, move.Times(1/float64(max(1, f.input-last.input)))
			}
			if !due {
				continue
			}
			next.Vector = before.Plus(move)
			if move != (judge.Vector{}) {
				speeds = append(speeds, move.Length())
			}
		}
		steps, last = append(steps, next), f
	}
	interval := usualGap(gaps(steps, func(s step) float64 { return s.at }))
	return newSeries(steps, interval, quantile(speeds, 0.8)/interval)
}

// waitFromRest returns after how many steps the picture leaves a rest, if it mostly does so before the authority has the press.
func waitFromRest(pictures series, presses []press, firsts []int, uplink float64) (wait int, found bool) {
	var early []float64
	starts := 0
	for i, k := range presses {
		start := pictures.firstStart(firsts[i])
		quiet := i == 0 || k.at.Sub(presses[i-1].at).Seconds() > 0.25+min(3*uplink, 0.5)
		if !quiet || start == len(pictures.steps) {
			continue
		}
		if starts++; pictures.steps[start].at-seconds(k.at) < uplink {
			early = append(early, float64(start-firsts[i]))
		}
	}
	if len(early) < min(3, len(presses)/2) || 4*len(early) <= 3*starts {
		return 0, false
	}
	wait = int(quantile(early, 0.5))
	return wait, early[len(early)*3/4]-early[len(early)/4] <= 1
}

// waitByVote returns the least number of steps, up to some, after which far more presses meet a change of course than would by chance.
func waitByVote(pictures series, firsts []int, most int) (wait int, found bool) {
	const enough, around = 4, 12
	sharpAfter := func(wait int) (sharp, all float64) {
		for _, first := range firsts {
			if n := first + wait; first >= 3 && n >= 0 && n < len(pictures.steps) {
				if all++; pictures.scores[n] > sharpScore {
					sharp++
				}
			}
		}
		return sharp, all
	}
	var before, all float64
	for wait := -around; wait < 0; wait++ {
		sharp, n := sharpAfter(wait)
		before, all = before+sharp, all+n
	}
	chance := max(0.05, before/max(1, all))
	for wait := range most {
		sharp, all := sharpAfter(wait)
		if all >= enough && sharp > max(0.2*all, float64(all*chance)+float64(3*math.Sqrt(all*chance*(1-chance)))) {
			return wait, true
		}
	}
	return 0, false
}

// ownMoments returns, for a screen's frames up to one, the newest press that each includes by its onset.
func (p *player) ownMoments(s *screen, end int) (moments []moment) {
	presses, next := slices.Concat(p.placed, p.presses), 0
	reached := math.Inf(-1)
	for i := max(0, s.judged-1); i < end; i++ {
		sure := true
		for ; next < len(presses) && presses[next].own.at <= seconds(s.frames[i].at) && presses[next].frame <= s.forgotten+i; next++ {
			reached, sure = presses[next].sampled, sure && presses[next].own.found
		}
		m := moment{at: reached, reached: reached, bounds: span{reached, reached}}
		if !sure {
			m.bounds.from = math.Inf(-1)
		}
		if i >= s.judged {
			moments = append(moments, m)
		}
	}
	return moments
}
