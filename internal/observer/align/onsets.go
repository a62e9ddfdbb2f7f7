package align

import (
	"slices"
	"sort"

	"github.com/netlab/netlab/internal/observer/judge"
)

// step is one position of a series, which has one for each tick or each usual change of picture.
type step struct {
	at float64
	judge.Vector
	// frame is the number of the frame that drew it, if one did.
	frame int
	// extra counts the inputs beyond one that led to it, where an authority ran several in a tick.
	extra float64
}

// onset is the step of a series at which a press took effect.
type onset struct {
	at float64
	// found is false if at is only a guess, from the presses around it.
	found bool
	// lags bounds the lags that fit nearly as well.
	lags span
}

const (
	longestLag = 1.5
	// Of two lags that fit alike, as they do when a bot repeats itself, one past unlikelyLag loses.
	unlikelyLag = 0.6
	// A press that meets no change of course costs missedOnset. So does a change of lag by lagChange, up to four of them.
	missedOnset, lagChange = 10_000, 0.04
	// An onset is found if it scores leastScore, and its lag is known to within a step and lagDoubt.
	leastScore, lagDoubt = 0.3, 0.08
	// onsetWait is how long after its lag a press may take effect, beyond one step.
	onsetWait = 0.02
)

// series is positions that come at about a step's interval, with how sharply each leaves the course of those before it.
type series struct {
	steps    []step
	interval float64
	// scores are near 1 where a steady course breaks, and at most 0 where nothing new happens.
	scores []float64
}

func newSeries(steps []step, interval, speed float64) series {
	n := len(steps)
	moves := make([]judge.Vector, n)
	skipped := 0
	for i := 1; i < n; i++ {
		moves[i] = steps[i].Minus(steps[i-1].Vector).Times(1 / (1 + steps[i].extra))
		if i > 2 && moves[i-1] == (judge.Vector{}) && moves[i] != moves[i-1] && moves[i-2] != moves[i-1] {
			skipped++
		}
	}
	if 200*skipped > n {
		moves = withoutStutter(moves)
	}
	// A change of velocity shows in the second difference, and a change of force in the third.
	second, third := make([]float64, n), make([]float64, n)
	turn := func(i int) judge.Vector {
		return moves[i].Minus(moves[i-1]).Times(2 / (2 + steps[i].extra + steps[i-1].extra))
	}
	for i := 3; i < n; i++ {
		second[i], third[i] = turn(i).Length(), distance(turn(i), turn(i-1))
	}
	// Uneven frames and rounding make all steps rough, and an onset must stand out from that.
	noise := 0.0
	if n > 0 {
		noise = 3 * quantile(append([]float64(nil), third...), 0.5)
	}
	stride := speed * interval
	s := series{steps, interval, make([]float64, n)}
	for i := 3; i < n && speed > 0; i++ {
		s.scores[i] = max(
			(third[i]-max(third[i-1], third[i-2]))/(third[i]+max(noise, 0.005*stride)),
			(second[i]-second[i-1])/(second[i]+max(noise, 0.05*stride)))
	}
	return s
}

// from returns the index of the first step at or after an instant.
func (s series) from(at float64) int {
	return sort.Search(len(s.steps), func(i int) bool { return s.steps[i].at >= at })
}

// sharpest returns the step with the best score that a press could have met after a lag, or -1 if there is none.
func (s series) sharpest(first int, until float64) int {
	best := -1
	for i := first; i < len(s.steps) && s.steps[i].at <= until; i++ {
		if best < 0 || s.scores[i] > s.scores[best] {
			best = i
		}
	}
	return best
}

// findOnsets finds where presses at some instants took effect. lags bounds that of the press before them.
// lone is whether the first came long after any other, and so caused the first start that follows it.
func (l *lattice) findOnsets(s series, presses []float64, lags span, lone bool) []onset {
	if lags == anyTime {
		lags = span{0, unlikelyLag}
	}
	const perGrain = missedOnset * grain / lagChange
	states, wait := grainOf(longestLag)+1, s.interval+onsetWait
	// A few presses cannot tell lags apart by much.
	margin := int32(min(6, 1+len(presses)) * missedOnset / 4)
	l.reset(perGrain, 4*missedOnset, 0, states, func(state int) int32 {
		beyond := max(0, grainOf(lags.from)-state, state-grainOf(lags.to))
		return min(int32(beyond)*perGrain, margin+margin/4)
	})
	costs := make([]int32, states)
	for n, at := range presses {
		first := s.from(at)
		start := len(s.steps)
		if n == 0 && lone {
			start = s.firstStart(first)
		}
		for state := range costs {
			from := at + float64(float64(state)*grain)
			for first < len(s.steps) && s.steps[first].at < from {
				first++
			}
			costs[state] = missedOnset
			if best := s.sharpest(first, from+wait); first > start {
				costs[state] = 3 * missedOnset
			} else if best >= 0 {
				costs[state] -= int32(missedOnset * max(0, s.scores[best]))
			}
		}
		l.add(0, costs)
	}
	onsets := make([]onset, len(presses))
	for i, c := range l.solve(func(int) int32 { return margin }) {
		o, from := &onsets[i], presses[i]+float64(float64(c.best)*grain)
		o.lags = span{float64(c.low) * grain, float64(c.high) * grain}
		o.at = from + float64(wait/2)
		best := s.sharpest(s.from(from), from+wait)
		o.found = best >= 0 && s.scores[best] > leastScore && o.lags.to-o.lags.from <= s.interval+lagDoubt+wait
		if o.found {
			o.at = s.steps[best].at
		}
	}
	s.keepUsualLags(presses, onsets)
	return onsets
}

// keepUsualLags gives up an onset whose lag is unlike those around it, unless there is another near it whose lag is like them.
// A wall, or another press, changes a course too.
func (s series) keepUsualLags(presses []float64, onsets []onset) {
	const around, enough = 12, 5
	found := slices.Clone(onsets)
	for i := range onsets {
		var lags []float64
		for n := max(0, i-around); n < min(len(found), i+around+1); n++ {
			if found[n].found {
				lags = append(lags, found[n].at-presses[n])
			}
		}
		if len(lags) < enough {
			continue
		}
		low, usual, high := quantile(lags, 0.25), quantile(lags, 0.5), quantile(lags, 0.75)
		fence := float64(1.5*(high-low)) + sameTick
		o, first := &onsets[i], s.from(presses[i]+low-fence)
		best := s.sharpest(first, presses[i]+high+fence)
		switch lag := o.at - presses[i]; {
		case !o.found, lag >= low-fence && lag <= high+fence:
		case best >= 0 && s.scores[best] > leastScore:
			o.at = s.steps[best].at
		default:
			o.at, o.found = presses[i]+usual, false
		}
	}
}

// firstStart returns the first step from one on that moves, if the series rests just before that one. Otherwise it returns their number.
func (s series) firstStart(from int) int {
	rest := max(4, int(0.2/s.interval)) // longer than a screen that snaps waits for a snapshot
	if from < rest {
		return len(s.steps)
	}
	for i := from - rest + 1; i < len(s.steps); i++ {
		if s.steps[i].Vector != s.steps[i-1].Vector {
			if i < from {
				break
			}
			return i
		}
	}
	return len(s.steps)
}

// backlogAfter reports whether the series stands still at an instant and then leaps, as when late inputs all run at once, and when it does.
func (s series) backlogAfter(at, speed float64) (float64, bool) {
	for i := max(1, s.from(at)); i < len(s.steps); i++ {
		if s.steps[i].Vector != s.steps[i-1].Vector {
			return s.steps[i].at, i > s.from(at) && distance(s.steps[i].Vector, s.steps[i-1].Vector) > 3*speed*s.interval
		}
	}
	return 0, false
}

// foundShare returns the share of the onsets that were found, of those that a rough series would not give by chance.
func (s series) foundShare(onsets []onset) float64 {
	found, chance := 0.0, s.chanceOfOnset()
	for _, o := range onsets {
		if o.found {
			found++
		}
	}
	return (found/float64(len(onsets)) - chance) / (1 - chance)
}

// chanceOfOnset returns the share of all instants at which a press would meet a change of course.
func (s series) chanceOfOnset() float64 {
	lucky := 0.0
	for i, step := range s.steps {
		if s.scores[s.sharpest(i, step.at+s.interval+onsetWait)] > leastScore {
			lucky++
		}
	}
	return lucky / float64(len(s.steps))
}
