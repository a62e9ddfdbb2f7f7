package align

import (
	"math"
	"slices"
	"sort"
)

// This file times an own screen that answers before the authority does, and yet cannot be aligned by inputs:
// one that predicts without replaying, or whose inputs have no numbers.

// timeOwnByOnsets finds where the own picture changes course after each press. It reports false, and
// changes nothing, unless that comes before the authority can have caused it.
func (a *Aligner) timeOwnByOnsets(viewer int) bool {
	s, p := &a.screens[viewer], &a.players[viewer]
	if len(p.presses) == 0 {
		return s.findings.ownByOnsets
	}
	var uplinks []float64
	for _, k := range p.presses {
		if !k.guessed && !math.IsInf(k.ran, 0) {
			uplinks = append(uplinks, k.ran-seconds(k.at))
		}
	}
	uplink := longestLag
	if uplinks != nil {
		uplink = max(0, min(quantile(uplinks, 0.5), longestLag))
	}
	pictures := s.ownSeries(viewer)
	onsets := a.lattice.findOnsets(pictures, onsetSearch{presses: p.pressTimes(), lone: p.startsLone(), lags: anyTime, longest: uplink, earliest: true})
	var lags []float64
	for i, o := range onsets {
		if o.found {
			lags = append(lags, o.at-seconds(p.presses[i].at))
		}
	}
	if lags == nil || quantile(lags, 0.5) >= uplink || !mostFound(onsets) && !p.startsBeforeAuthority(pictures, uplink) {
		return false
	}
	for i := range onsets {
		p.presses[i].own = onsets[i]
	}
	if p.numbered() {
		p.timeByUsualInput()
	}
	return true
}

// ownSeries has one step for each usual change of the own picture.
func (s *screen) ownSeries(viewer int) series {
	var steps []step
	var moves, speeds []float64
	for i, f := range s.frames {
		if s.moves(i, viewer, 0) {
			moves = append(moves, seconds(f.at))
		}
	}
	hold, frameSpan := usualGap(gaps(moves, func(at float64) float64 { return at })), s.usualFrame()
	if len(moves) < 3 {
		hold = frameSpan
	}
	for i, f := range s.frames {
		at, d := seconds(f.at), f.drawn[viewer]
		moved := s.moves(i, viewer, 0)
		if moved {
			moves = moves[1:]
		}
		// A frame that moves nothing is a step only if one was due, and none is about to come.
		due := steps == nil || at-steps[len(steps)-1].at > hold-frameSpan/2 && (len(moves) == 0 || moves[0]-at > hold/2+frameSpan/4)
		if d.Life == 0 || f.repeated || !moved && !due {
			continue
		}
		if moved && steps != nil {
			speeds = append(speeds, distance(d.Vector, steps[len(steps)-1].Vector)/hold)
		}
		steps = append(steps, step{at, d.Vector})
	}
	return newSeries(steps, hold, quantile(append(speeds, 0), 0.8))
}

// startsBeforeAuthority reports whether the own picture leaves a rest before the authority has the press, at most presses that end one.
func (p *player) startsBeforeAuthority(pictures series, uplink float64) bool {
	early, starts := 0, 0
	for i, k := range p.presses {
		at := seconds(k.at)
		start := pictures.firstStart(pictures.from(at))
		if start == len(pictures.steps) || i > 0 && at-seconds(p.presses[i-1].at) < 0.25+2*uplink {
			continue
		}
		if starts++; pictures.steps[start].at-at < uplink {
			early++
		}
	}
	return early >= 2 && 2*early > starts
}

// timeByUsualInput times every press by its input, if nearly all that were found showed equally many inputs after it.
func (p *player) timeByUsualInput() {
	var waits []float64
	for _, k := range p.presses {
		if k.own.found && k.input != noInput {
			shown := sort.Search(len(p.inputs), func(i int) bool { return p.inputs[i].at > k.own.at }) - 1
			waits = append(waits, float64(shown-p.firstSampling(k.input)))
		}
	}
	if waits == nil {
		return
	}
	usual := quantile(waits, 0.5)
	if others := slices.DeleteFunc(slices.Clone(waits), func(wait float64) bool { return wait == usual }); 5*len(others) > 2*len(waits) || usual < 0 {
		return
	}
	for i := range p.presses {
		k := &p.presses[i]
		if shown := p.firstSampling(k.input) + int(usual); k.input != noInput && shown < len(p.inputs) {
			k.own.at, k.own.found = p.inputs[shown].at, true
		}
	}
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
