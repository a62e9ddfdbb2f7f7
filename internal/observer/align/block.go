package align

import (
	"cmp"
	"math"
	"sort"

	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/lab/link"
)

// judgeBlock finds the moments of the next block's frames, and passes its presses and frames to the judge in order of time.
func (a *Aligner) judgeBlock() {
	start := seconds(a.judgedTo)
	a.judgedTo = a.judgedTo.Add(block)
	pressEnds, frameEnds := make([]int, len(a.players)), make([]int, len(a.players))
	for i := range a.players {
		p, s := &a.players[i], &a.screens[i]
		pressEnds[i] = sort.Search(len(p.presses), func(n int) bool { return p.presses[n].at >= a.judgedTo })
		frameEnds[i] = sort.Search(len(s.frames), func(n int) bool { return s.frames[n].at >= a.judgedTo })
		s.frameSpan = usualGap(gaps(s.frames, func(f frame) float64 { return seconds(f.at) }))
		p.path = newPath(p, start-memory, seconds(cmp.Or(a.ended, a.judgedTo.Add(tally.Patience))), s)
	}
	for i := 0; i < len(a.players) && !a.OnlyPlaces; i++ {
		a.fitOwn(i)
		a.placePresses(i, pressEnds[i])
	}
	for i := 0; i < len(a.players) && !a.OnlyPlaces; i++ {
		a.fitOthers(i)
	}
	a.doubtEasings()
	for i := 0; i < len(a.players) && !a.OnlyPlaces; i++ {
		a.findMoments(i, frameEnds[i])
	}
	a.tellJudge(pressEnds, frameEnds)
	before := seconds(a.judgedTo) - memory
	for i := range a.players {
		a.players[i].forget(before)
		a.screens[i].forget()
	}
	a.stamps.list = keepFrom(a.stamps.list, func(s stamp) bool { return s.at >= before-Lag.Seconds() })
}

// findMoments gives each follower of a screen the moments of its frames up to one.
func (a *Aligner) findMoments(viewer, end int) {
	s := &a.screens[viewer]
	s.findings.offset = s.others.offset != judge.Vector{}
	for index := range a.players {
		p, f, fit := &a.players[index], &s.followers[index], &s.others
		style := fit.style
		if index == viewer {
			fit, style = &s.own, s.ownStyle()
		}
		f.moments, f.stated, f.track = f.moments[:0], f.stated[:0], nil
		if p.path == nil {
			continue
		}
		w := a.follow(viewer, index, style, end)
		fit.worst = max(fit.worst, w.misfit)
		w.findLead()
		if states := w.checkStated(&a.stamps); states && !f.misstated {
			w.takeStated(&a.stamps)
		} else if states && index != viewer {
			s.findings.misstates = s.findings.misstates || !f.lacksTicks
			s.findings.lacksTicks = s.findings.lacksTicks || f.lacksTicks
		}
		w.followSimulation(s.frames[s.judged:end])
	}
	s.findings.ownByOnsets = !s.own.predicted && s.followers[viewer].aligned() && a.timeOwnByOnsets(viewer)
	s.byOnsets = nil
	if s.findings.ownByOnsets {
		s.byOnsets = a.players[viewer].ownMoments(s, end)
	}
	s.first = s.judged
	a.judge.Paces[viewer] = a.paceOf(viewer)
}

// tellJudge merges the players' presses and frames, up to one of each.
func (a *Aligner) tellJudge(pressEnds, frameEnds []int) {
	pressed := make([]int, len(a.players))
	for {
		first, firstAt, isPress := -1, link.Time(math.MaxInt64), false
		for i := range a.players {
			p, s := &a.players[i], &a.screens[i]
			if n := pressed[i]; n < pressEnds[i] && (p.presses[n].frame <= s.forgotten+s.judged || s.judged == frameEnds[i]) {
				if p.presses[n].at < firstAt {
					first, firstAt, isPress = i, p.presses[n].at, true
				}
			} else if s.judged < frameEnds[i] && s.frames[s.judged].at < firstAt {
				first, firstAt, isPress = i, s.frames[s.judged].at, false
			}
		}
		switch {
		case first < 0:
			for i := range a.players {
				a.players[i].presses = append(a.players[i].presses[:0], a.players[i].presses[pressEnds[i]:]...)
			}
			return
		case isPress:
			a.tellPress(first, a.players[first].presses[pressed[first]])
			pressed[first]++
		default:
			a.tellFrame(first)
			a.screens[first].judged++
		}
	}
}

// tellPress gives the judge a press's moments in nanoseconds, as tellFrame gives a picture's.
func (a *Aligner) tellPress(player int, k press) {
	p, input := &a.players[player], judge.Input(nanoseconds(k.sampled))
	p.placed = append(p.placed, k)
	number := a.judge.Pressed(player, k.at, true)
	a.judge.Sampled(player, input, 0)
	a.judge.Applied(judge.Tick(nanoseconds(k.ran)), &judge.Move{Player: player, Input: input, Source: input})
	if k.guessed {
		a.judge.Guessed(player, number)
	}
}
