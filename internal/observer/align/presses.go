package align

import (
	"math"
	"slices"
	"sort"

	"github.com/netlab/netlab/lab/link"
)

// press is a change of a player's movement input.
type press struct {
	at link.Time
	// after is the newest input that was sampled before it, and frame the number of the first of the player's frames after it.
	after int64
	frame int
	// follows is a press that belongs to the gesture of the one before, as when a stick is on its way out.
	follows bool

	// The rest is set once it is placed on the path. input carries it, or is noInput.
	input int64
	// sampled and ran are its moments by inputs and by ticks. ran is infinite if the authority never ran it.
	sampled, ran float64
	// taken is when the frame came that sampled it.
	taken float64
	// guessed is a press whose tick is only a guess.
	guessed bool
	// own is where the player's own picture changed course, if the screen is timed by that.
	own onset
}

// Presses that are closer than gestureGap make one change of course. Up to longestGesture after the first, they share its lag.
const gestureGap, longestGesture = 0.025, 0.3

// placePresses finds the moment of each of a player's presses that the judge has yet to get. The first few are in the block.
func (a *Aligner) placePresses(player, inBlock int) {
	p, s := &a.players[player], &a.screens[player]
	for i := range p.presses {
		k := &p.presses[i]
		k.input, k.sampled, k.taken, k.ran, k.guessed = noInput, seconds(k.at), seconds(k.at), seconds(k.at), true
		waiting := s.frames[min(max(0, k.frame-s.forgotten), len(s.frames)):]
		if next := slices.IndexFunc(waiting, func(f frame) bool { return !f.repeated }); next >= 0 {
			k.taken = max(k.taken, seconds(waiting[next].at))
		}
	}
	switch {
	case p.path == nil:
	case p.numbered():
		a.placeByInputs(p)
	case len(p.presses) == 0:
		a.judgeStandstills(player)
	default:
		ticks := a.placeByOnsets(player, inBlock)
		if s.own.ahead && s.own.misfit < poorFit {
			a.placeByOwnPicture(player)
		}
		p.doubtLoneLags()
		a.postponeUnanswered(player, ticks)
		a.judgeStandstills(player)
	}
	if p.path == nil {
		return
	}
	var ran, sampled []float64
	for _, k := range slices.Concat(p.placed, p.presses) {
		ran, sampled = append(ran, k.ran), append(sampled, k.sampled)
	}
	p.path.byTicks.markSurprises(ran, p.path.speed)
	if p.numbered() {
		p.path.byInputs.markSurprises(sampled, p.path.speed)
	}
}

// placeByOnsets goes by where the authority's path changes course. It returns the steps of that path.
func (a *Aligner) placeByOnsets(player, inBlock int) series {
	p := &a.players[player]
	if len(p.placed) == 0 {
		p.uplink = anyTime
	}
	ticks := p.path.byTicks.series(p.path.speed)
	gestures := p.gestureTimes()
	onsets := a.lattice.findOnsets(ticks, gestures, p.uplink, p.startsLone())
	trusted := ticks.foundShare(onsets) >= 0.5
	// Clocks that differ do so from the start, and any later block may fit another time by chance.
	if !trusted && a.Preceded != nil && len(p.placed) == 0 && a.movesBeforePresses(p, ticks) {
		a.Preceded(player)
	}
	gesture := -1
	for i := range p.presses {
		k := &p.presses[i]
		if i == 0 || !k.follows {
			gesture++
		}
		o, since := onsets[gesture], seconds(k.at)-gestures[gesture]
		if backlog, late := ticks.backlogAfter(o.at, p.path.speed); late && !o.found {
			o.at, o.found = backlog, true
		}
		k.ran, k.guessed = o.at+since, !trusted || !o.found || since > longestGesture
		if i == inBlock-1 {
			p.uplink = anyTime
			if trusted {
				p.uplink = o.lags
			}
		}
	}
	return ticks
}

// doubtLoneLags gives up a press's tick if it took much more or less time than those on both sides of it, and no halt accounts for that.
// It may have been put at another change of course, or its packet may have been late, so the guess is half way.
func (p *player) doubtLoneLags() {
	const around, enough, longestMistake = 6, 3, 0.25
	h, found := p.path, slices.DeleteFunc(slices.Concat(p.placed, p.presses), func(k press) bool { return k.guessed })
	for i := range p.presses {
		k := &p.presses[i]
		n := sort.Search(len(found), func(n int) bool { return found[n].at >= k.at })
		if k.guessed || n < enough || n+enough >= len(found) {
			continue
		}
		lag := k.ran - seconds(k.at)
		before, after := lag-usualUplink(found[max(0, n-around):n]), lag-usualUplink(found[n+1:min(len(found), n+1+around)])
		off := max(0, min(before, after)) + min(0, max(before, after))
		heldUp := slices.ContainsFunc(h.halts, func(t halt) bool { return t.from < k.ran-off+h.byTicks.step && t.to > k.ran-h.byTicks.step })
		if math.Abs(off) > max(2*bracketSlack, 1.5*h.byTicks.step) && off < longestMistake && !(off > 0 && heldUp) {
			k.ran, k.guessed = k.ran-float64(off/2), true
		}
	}
}

// movesBeforePresses reports whether the authority's path changes course some time before each press.
func (a *Aligner) movesBeforePresses(p *player, ticks series) bool {
	const enough = 8
	// Among so many lags, some fit a rough path by chance.
	if ticks.chanceOfOnset() > 0.4 {
		return false
	}
	presses := p.gestureTimes()
	for earlier := longestLag; earlier < memory && len(presses) >= enough; earlier += longestLag {
		for i := range presses {
			presses[i] -= longestLag
		}
		if onsets := a.lattice.findOnsets(ticks, presses, span{0, longestLag}, false); ticks.foundShare(onsets) >= 0.75 {
			return earlier > longestLag || onsets[len(onsets)/2].lags.to < longestLag-2*ticks.interval-onsetWait
		}
	}
	return false
}

// gestureTimes returns when each gesture began, of those that the judge has yet to get.
func (p *player) gestureTimes() (times []float64) {
	for i, k := range p.presses {
		if i == 0 || !k.follows {
			times = append(times, seconds(k.at))
		}
	}
	return times
}

// startsLone reports whether the first press that waits came so long after the last that no other can still be on its way.
func (p *player) startsLone() bool {
	if len(p.placed) == 0 {
		return true
	}
	return p.presses[0].at.Sub(p.placed[len(p.placed)-1].at).Seconds() > longestLag
}

func (t *track) series(speed float64) series {
	steps := make([]step, 0, len(t.knots))
	for i, k := range t.knots {
		if k.rests {
			steps = t.appendRest(steps, t.knots[i-1], k.at)
		}
		switch {
		case !k.counted:
			steps = append(steps, step{at: k.at, Vector: k.Vector})
		case k.played > 0:
			steps = append(steps, step{at: k.at, Vector: k.Vector, extra: k.played/t.step - 1})
		}
	}
	return newSeries(t.appendRest(steps, t.knots[len(t.knots)-1], t.timeOf(len(t.places)-1)), t.step, speed)
}

// appendRest adds the ticks at which a silent authority had a player standing, from a knot until an instant.
func (t *track) appendRest(steps []step, last knot, until float64) []step {
	const most = 1000
	tick := max(t.step, (until-last.at)/most)
	for at := last.at + tick; at < until-float64(tick/2); at += tick {
		steps = append(steps, step{at: at, Vector: last.Vector})
	}
	return steps
}

// placeByInputs takes the next input for the one that carries a press, unless the path shows that a later one does.
func (a *Aligner) placeByInputs(p *player) {
	h := p.path
	for i := range p.presses {
		k := &p.presses[i]
		next := p.firstSampling(k.after + 1)
		if next == len(p.inputs) {
			k.sampled, k.ran = math.Inf(1), math.Inf(1)
			continue
		}
		k.input, k.taken = k.after+1, p.inputs[next].at
		if h.sparse || k.after == noInput {
			k.input = p.inputs[next].number
		}
	}
	if !h.sparse {
		p.followLateInputs()
	}
	for i := range p.presses {
		if k := &p.presses[i]; k.input != noInput {
			k.sampled, k.ran, k.guessed = h.sampledAt(p, k.input), h.ranAt(p, k.input), false
			k.taken = max(k.taken, seconds(k.at))
		}
	}
}

// ranAt returns when the authority ran an input. Where it gives few positions, the inputs between two ran evenly.
func (h *path) ranAt(p *player, input int64) float64 {
	i := p.firstNaming(input)
	// Of the inputs in a silence that has not ended, only the one that stopped the player is sure to have run.
	if p.standsInSilence(i, input) && (i < len(p.named) || input == p.named[i-1].input+1) {
		return p.named[i-1].at + h.sampledAt(p, input) - h.sampledAt(p, p.named[i-1].input)
	}
	if i == len(p.named) {
		return math.Inf(1)
	}
	f := p.named[i]
	if !h.sparse || i == 0 {
		return f.at
	}
	last := p.named[i-1]
	return f.at - float64(min(f.at-last.at, 1.5*h.byTicks.step)*float64(f.input-input)/float64(f.input-last.input))
}

// standsInSilence reports whether an input, which the i-th named position is the first to include,
// falls in a rest during which the authority said nothing of the player.
func (p *player) standsInSilence(i int, input int64) bool {
	if i == 0 {
		return false
	}
	h, last := p.path, p.named[i-1]
	if i == len(p.named) {
		return last.at == p.fixes[len(p.fixes)-1].at && h.byTicks.timeOf(len(h.byTicks.places)-1)-last.at > silence(h.byTicks.step)
	}
	next := p.named[i]
	return input < next.input && p.silentBefore(next, h.byTicks.step) && !h.haltedAt(next.at-h.byTicks.step)
}

// followLateInputs moves each press to the input at which the path breaks from a steady course. Some games print
// an input's number before they read it, or keep a press for a later input. The usual wait stands in where the path shows none.
func (p *player) followLateInputs() {
	waits := make([]int, len(p.presses))
	var seen []float64
	for i := range p.presses {
		if waits[i] = p.inputsUntilBreak(i); waits[i] >= 0 {
			seen = append(seen, float64(waits[i]))
		}
	}
	if len(seen) == 0 {
		return
	}
	usual := int(quantile(seen, 0.5))
	// A frame may cover several inputs, and the press may be in any of them.
	leeway := max(1, int(p.path.inputGap/p.path.byTicks.step+0.5))
	alike := sort.SearchFloat64s(seen, float64(usual+leeway+1)) - sort.SearchFloat64s(seen, float64(usual-leeway))
	if 10*alike < 8*len(seen) {
		return
	}
	if later := len(seen) - sort.SearchFloat64s(seen, 1); 6*later < len(seen) { // too few to be the game's way
		return
	}
	for i, wait := range waits {
		if wait < 0 || max(wait-usual, usual-wait) > leeway {
			wait = usual
		}
		if k := &p.presses[i]; k.input != noInput && wait > 0 {
			if later := p.firstNaming(k.input) + wait; later < len(p.named) {
				k.input = p.named[later-1].input + 1
			}
		}
	}
}

// inputsUntilBreak counts the named inputs for which a steady course goes on after a press. It is -1 if the course
// was not steady, or does not break soon, or if another press is near enough to be the cause.
func (p *player) inputsUntilBreak(press int) int {
	const longestWait = 0.2
	k := p.presses[press]
	at := seconds(k.at)
	if k.input == noInput || press > 0 && at-seconds(p.presses[press-1].at) < longestWait {
		return -1
	}
	first, stride := p.firstNaming(k.input), p.path.speed*p.path.perInput
	turn := func(i int) float64 {
		a, b, c := p.named[i-2], p.named[i-1], p.named[i]
		return distance(c.Minus(b.Vector).Times(1/float64(c.input-b.input)), b.Minus(a.Vector).Times(1/float64(b.input-a.input))) / stride
	}
	const steady, broken = 0.002, 0.02
	// A player who hops from cell to cell is steady between hops, but not for this long.
	before := max(2, int(0.17/p.path.inputGap))
	for i := first - before; i >= 2 && i < len(p.named); i++ {
		reached := p.path.sampledAt(p, p.named[i].input)
		switch {
		case reached > at+longestWait || press+1 < len(p.presses) && reached >= seconds(p.presses[press+1].at):
			return -1
		case i >= first && turn(i) > broken:
			return i - first
		case !(turn(i) <= steady):
			return -1
		}
	}
	return -1
}
