package align

import (
	"math"
	"slices"
	"sort"

	"github.com/netlab/netlab/internal/observer/judge"
)

// This file finds the data from which a screen made each of its guesses. A shaped curve takes new data to come
// steadily. In truth it comes in snapshots, some of which are lost, and a picture then goes on along its old course.

const (
	// The data is looked for from usualData before a picture's usual moment, or else staleData, to freshData after it.
	usualData, staleData, freshData = 0.45, 1.5, 0.15
	// A guess may be guessSlack shorter or longer than is usual, and some screens stop guessing after shortestCap.
	guessSlack, shortestCap = 0.04, 0.1
	// longestHold is about the wait for a snapshot.
	longestHold = 0.05
	// A wrong velocity counts as the miss that it would make in velocityWeight.
	velocityWeight = 0.1
)

// guess is where a screen took a player to be in one frame.
type guess struct {
	judge.Vector
	// velocity is that at which it goes on, if that is steady.
	velocity judge.Vector
	steady   bool
	// moves is whether the frame before drew the player elsewhere.
	moves bool
	// carriesOn is a guess that keeps to the course of the frames before it, and so has no news in it.
	carriesOn bool
	// usual is the moment that its data would have if that came steadily.
	usual float64
	// oldest is the oldest that it can be, since data does not go back. It is 0 if that is unknown.
	oldest float64
}

// guesser makes the guess that a screen would make from each knot of a track.
type guesser struct {
	shape
	track *track
	speed float64
	rays
	// digit is the last decimal place of the positions, and exact is whether a replay is right to that.
	digit float64
	exact bool
	// ages has the usual age of the data at each picture, and noise is the miss that tells nothing.
	ages  []float64
	noise float64
	// newer is how much newer the data was found to be than the style has it, and fresh how much newer than that it ever is.
	newer, fresh float64
	// doubtful is a screen whose guesses fit only roughly. Newer data then fits better by chance, and presses would be timed early.
	doubtful bool
	// misses has the last that were worked out, from the knot first on.
	misses []float64
	first  int
}

// newGuesser returns nil unless the screen guesses.
func (w *pass) newGuesser() *guesser {
	if !w.style.guesses() || w.style.unclear || len(w.pictures) == 0 {
		return nil
	}
	g := &guesser{shape: w.style.shape, track: w.track, speed: w.player.path.speed, fresh: freshData}
	g.digit = lastDigit(w.pictures, w.track, g.speed)
	const around, stride = 40, 10
	var ages []float64
	for n, p := range w.pictures {
		ages = append(ages, p.at-w.matches[n].moment)
	}
	for n := 0; n < len(ages); n += stride {
		usual := quantile(slices.Clone(ages[max(0, n-around):min(len(ages), n+around)]), 0.5)
		g.ages = append(g.ages, slices.Repeat([]float64{usual}, stride)...)
	}
	var sample []guess
	for n := 0; n < len(ages); n += 1 + len(ages)/100 {
		sample = append(sample, w.guessIn(w.pictures[n].frame, g.ages[n], g.digit))
	}
	// Unless the player turns off one line, a picture may come from any of many knots in any way, and so tells neither.
	turns := w.player.path.free.Length() > 1
	g.fitWay(sample, turns)
	if g.replays && turns && w.player.numbered() && !w.player.byPeer {
		g.exact = g.replaysExactly(sample)
	} else if !g.replays {
		if turns {
			g.fitLead(sample)
		}
		g.doubtful = g.noise > closeMiss/2 && w.style.misfit > onPathFit || g.noise > 3*closeMiss || g.newer > 2*bracketSlack
	}
	return g
}

// fitWay finds the velocities and accelerations that explain some guesses best.
func (g *guesser) fitWay(sample []guess, turns bool) {
	ways := []wayToGoOn{{window: g.window, bends: judge.Vector{X: g.bend, Y: g.bend, Z: g.bend}}}
	if !g.replays && turns {
		ways = append(ways, waysToGoOn...)
	}
	best, least := *g, math.Inf(1)
	g.bend = 1
	for _, way := range ways {
		g.rays = g.track.raysBy(way)
		var misses []float64
		for _, seen := range sample {
			misses = append(misses, min(g.tryKnots(seen, usualData), doubtfulMiss))
		}
		if miss := mean(misses); miss < float64(0.9*least)-exactFit/2 {
			g.noise = max(3*quantile(misses, 0.6), exactFit/4)
			best, least = *g, miss
		}
	}
	*g = best
}

// fitLead finds the data's age from the guesses that only one or two knots explain, if there are enough.
// A shaped curve has one lead for all frames, and fits best with too short a one.
func (g *guesser) fitLead(sample []guess) {
	const enough = 8
	var newer []float64
	for _, seen := range sample {
		data, found := g.bounds(seen)
		if found && data.to-data.from < 1.5*g.track.step && slices.Min(g.misses) < closeMiss {
			newer = append(newer, float64((data.from+data.to)/2)-seen.usual)
		}
	}
	if len(newer) < enough {
		return
	}
	low, high := quantile(newer, 0.1), quantile(newer, 0.9)
	g.newer = mean(newer[sort.SearchFloat64s(newer, low):sort.SearchFloat64s(newer, high+sameTick)])
	g.lead, g.fresh = g.lead-g.newer, high-g.newer+float64(2*g.track.step)
}

// guessIn returns the guess toward which a frame eased its picture, or that it drew.
func (w *pass) guessIn(i int, age, digit float64) guess {
	frames := w.screen.frames
	g := guess{Vector: w.placeIn(i), usual: seconds(frames[i].at) - age}
	step := func(to int) (velocity judge.Vector, drawn bool) {
		if to < 1 || to >= len(frames) || frames[to].at == frames[to-1].at || frames[to].drawn[w.index].Life*frames[to-1].drawn[w.index].Life == 0 {
			return velocity, false
		}
		return w.placeIn(to).Minus(w.placeIn(to - 1)).Times(1 / seconds(frames[to].at-frames[to-1].at)), true
	}
	now, hasNow := step(i)
	last, hasLast := step(i - 1)
	g.moves = now != judge.Vector{}
	if earlier, _ := step(i - 2); hasNow && hasLast && now != (judge.Vector{}) {
		turn := now.Minus(last)
		g.carriesOn = min(turn.Length(), distance(turn, last.Minus(earlier))) < 0.02*now.Length()
	}
	// Two equal steps in a row, of which one starts or ends at the frame, came from the frame's data. They must be equal to
	// the digit, since a new snapshot in each frame makes steps that are all but so. An easing is not undone as exactly.
	slack := 0.0003
	if w.style.undone > 0 {
		slack = 0.02
	}
	for to := i + 1; to >= i-1 && !g.steady && !w.style.replays; to-- {
		first, hasFirst := step(to)
		second, hasSecond := step(to + 1)
		g.velocity = between(first, second, 0.5)
		g.steady = hasFirst && hasSecond && first != judge.Vector{} && distance(first, second) < float64(slack*first.Length())+2*digit/w.screen.frameSpan
	}
	return g
}

// keepToData keeps a frame's moment among those of the data that explains its guess. n is the picture that it draws.
func (w *pass) keepToData(m *moment, i, n int) {
	g := w.guesser
	if g.doubtful {
		m.bounds = anyTime
		return
	}
	// A picture that has run out of data gets none while it stands, though a later guess may lead to its place by chance.
	if before := w.before(); before.starved && !m.moved {
		m.at, m.reached, m.bounds, m.stuck, m.starved = before.at, before.reached, before.bounds, true, true
		return
	}
	age := g.ages[n] - g.newer
	m.reached, m.bounds = m.reached+g.newer, span{m.bounds.from + g.newer, m.bounds.to + g.newer}
	seen := w.guessIn(i, age, g.digit)
	if before := w.before(); seen.carriesOn && m.reached > before.reached {
		// A press that changes no course shows unseen, so the moment is not held for long.
		held := min(m.reached-before.reached, longestHold)
		m.reached, m.bounds = m.reached-held, span{m.bounds.from - held, m.bounds.to - held}
	}
	if before := w.before(); before.known() {
		seen.oldest = before.bounds.from - float64(2*g.track.step)
	}
	data, found := g.bounds(seen)
	if g.exact {
		proved := w.replayedData(i, age)
		if found && proved.from < data.to {
			proved.to = min(proved.to, data.to)
		}
		data, found = proved, true
	}
	// The data is looked for only near the usual age, which may be a whole round out if the movement repeats.
	if !found || !m.known() && age > unlikelyAge {
		return
	}
	if !m.known() {
		m.bounds = anyTime
	}
	within := func(at float64) float64 {
		return max(data.from, min(at, data.to)) + sameTick/2
	}
	m.reached, m.bounds = within(m.reached), span{within(m.bounds.from), within(m.bounds.to)}
	if !m.moved && data.to < seen.usual-shortestCap-longestHold {
		m.at, m.stuck, m.starved = data.to, true, true
	}
}

// bounds returns the run of knots, nearest to a guess's usual moment, that explain it about as well as any does.
func (g *guesser) bounds(seen guess) (data span, found bool) {
	least := g.tryKnots(seen, usualData)
	if least > g.noise {
		least = g.tryKnots(seen, max(usualData, min(staleData, seen.usual-seen.oldest)))
	}
	if least > doubtfulMiss/2 || g.replays && least > g.noise {
		return data, false
	}
	most, nearest, knots := float64(1.5*least)+g.noise, -1, g.track.knots[g.first:]
	for k, miss := range g.misses {
		if miss <= most && (nearest < 0 || math.Abs(knots[k].at-seen.usual) < math.Abs(knots[nearest].at-seen.usual)) {
			nearest = k
		}
	}
	from, to := nearest, nearest
	for from > 0 && g.misses[from-1] <= most {
		from--
	}
	for to+1 < len(g.misses) && g.misses[to+1] <= most {
		to++
	}
	if g.replays { // by the game's own rules, which may keep it near the true path with no news of a surprise
		return span{math.Inf(-1), knots[to].at}, true
	}
	data = span{knots[from].at, knots[to].at}
	// A rough fit may be chance, as where a snapshot has a velocity that no two true positions show. So it does not prove that data is late.
	if least > g.noise && seen.moves && !seen.carriesOn {
		data.to = max(data.to, seen.usual+g.fresh)
	}
	return data, true
}

// tryKnots sets the misses of the knots from some time before a guess's usual moment on, and returns the least.
func (g *guesser) tryKnots(seen guess, before float64) float64 {
	knots := g.track.knots
	g.first, g.misses = max(0, g.track.after(seen.usual-before)-1), g.misses[:0]
	for k := g.first; k < len(knots) && (k == g.first || knots[k].at <= seen.usual+g.fresh); k++ {
		g.misses = append(g.misses, g.miss(seen, k))
	}
	return slices.Min(g.misses)
}

// miss returns how far a guess is from the one that a knot's data gives, in seconds of travel.
func (g *guesser) miss(seen guess, k int) float64 {
	t, moment := g.track, seen.usual+g.lead
	if g.replays { // it is right until the next surprise
		if next := sort.SearchFloat64s(t.surprises, t.knots[k].at-float64(t.tick/2)); next < len(t.surprises) && t.surprises[next] < moment {
			k = max(k, t.after(t.surprises[next]+float64(t.tick/2))-1)
		} else {
			k = max(k, t.after(moment)-1)
		}
	}
	ahead := max(0, moment-t.knots[k].at)
	off := seen.Minus(g.goOn(t.knots[k].Vector, g.velocities[k], g.accelerations[k], ahead))
	velocity := g.velocities[k].Plus(g.accelerations[k].Times(g.bend * ahead))
	if velocity != (judge.Vector{}) {
		shortest := ahead - guessSlack
		if !g.replays {
			shortest = max(0, min(shortest, shortestCap))
		}
		off = off.Minus(velocity.Times(max(shortest-ahead, min(off.Dot(velocity)/velocity.Dot(velocity), guessSlack))))
	}
	miss := off.Length()
	if seen.steady {
		miss += float64(velocityWeight * distance(velocity, seen.velocity))
	}
	return miss / g.speed
}
