package align

import "slices"

// lattice finds the cheapest way through rows of states, by Viterbi's method. A state is an age or a lag, in grains.
// Each row says what its states cost, and changing state costs by the distance, up to a limit.
//
// Call reset, then add for each row, then solve. A row covers only a band of states, since few are ever in question.
type lattice struct {
	// perGrain is the cost of a change by one state, and leap the most that any change costs.
	perGrain, leap int32
	rows           []band
	// costs has each row's own, and forward those of the cheapest way to each state, less the least of the row.
	costs, forward []int32
	// total is the cost of the cheapest way.
	total int64

	// start has the cost of each state before the first row.
	start   band
	scratch [2][]int32
}

// band is the states from low up to high, whose costs start at an offset.
type band struct{ low, high, offset int }

// choice is the best state of a row, and the bounds of those that are nearly as good.
type choice struct{ best, low, high int }

func (b band) in(costs []int32) []int32 { return costs[b.offset:][:b.high-b.low] }

// reset starts from a cost for each of some states.
func (l *lattice) reset(perGrain, leap int32, low, high int, cost func(state int) int32) {
	l.perGrain, l.leap, l.total = perGrain, leap, 0
	l.rows, l.costs, l.forward = l.rows[:0], l.costs[:0], l.forward[:0]
	l.start = band{low, high, 0}
	for state := low; state < high; state++ {
		l.costs, l.forward = append(l.costs, 0), append(l.forward, cost(state))
	}
}

func (l *lattice) last() band {
	if len(l.rows) == 0 {
		return l.start
	}
	return l.rows[len(l.rows)-1]
}

func (l *lattice) change(grains int) int32 {
	return int32(min(int64(max(grains, -grains))*int64(l.perGrain), int64(l.leap)))
}

// contenders returns the last row's best state, and the bounds of those that a change from it would not reach as cheaply.
func (l *lattice) contenders() choice {
	last := l.last()
	forward := last.in(l.forward)
	best := slices.Index(forward, slices.Min(forward))
	low, high := 0, len(forward)-1
	for low < best && forward[low]-forward[best] >= l.change(best-low) {
		low++
	}
	for high > best && forward[high]-forward[best] >= l.change(high-best) {
		high--
	}
	return choice{last.low + best, last.low + low, last.low + high}
}

// add takes the costs of a row's states, from low up.
func (l *lattice) add(low int, costs []int32) {
	last, row := l.last(), band{low, low + len(costs), len(l.costs)}
	l.costs, l.forward = append(l.costs, costs...), append(l.forward, costs...)
	forward := row.in(l.forward)
	l.spread(forward, row.low, last.in(l.forward), last.low)
	for i, cost := range costs {
		forward[i] += cost
	}
	least := slices.Min(forward)
	for i := range forward {
		forward[i] -= least
	}
	l.rows, l.total = append(l.rows, row), l.total+int64(least)
}

// spread sets each state of one band to the least that it costs from any of another. Two sweeps do it.
func (l *lattice) spread(to []int32, toLow int, from []int32, fromLow int) {
	most := slices.Min(from) + l.leap
	cost := most
	for state := min(toLow, fromLow); state < toLow+len(to); state++ {
		cost = min(cost+l.perGrain, most)
		if i := state - fromLow; uint(i) < uint(len(from)) {
			cost = min(cost, from[i])
		}
		if i := state - toLow; uint(i) < uint(len(to)) {
			to[i] = cost
		}
	}
	cost = most
	for state := max(toLow+len(to), fromLow+len(from)) - 1; state >= toLow; state-- {
		cost = min(cost+l.perGrain, most)
		if i := state - fromLow; uint(i) < uint(len(from)) {
			cost = min(cost, from[i])
		}
		if i := state - toLow; uint(i) < uint(len(to)) {
			to[i] = min(to[i], cost)
		}
	}
}

// solve returns a choice for each row. A state is nearly as good as the best if its cheapest way costs
// at most a margin more, which depends on how far from the best it is.
func (l *lattice) solve(margin func(grains int) int32) []choice {
	choices := make([]choice, len(l.rows))
	var onward []int32 // for each state of the next row, the cost from there to the end
	for i, row := range slices.Backward(l.rows) {
		forward := row.in(l.forward)
		backward := slices.Grow(l.scratch[i%2][:0], len(forward))[:len(forward)]
		l.scratch[i%2] = backward
		next := 0
		if onward == nil {
			clear(backward)
		} else {
			l.spread(backward, row.low, onward, l.rows[i+1].low)
			next = choices[i+1].best - row.low
		}
		best := 0
		for s := range forward {
			gain := forward[best] + backward[best] - forward[s] - backward[s]
			if gain > 0 || gain == 0 && s <= next { // of equals, take the one nearest to the next row's
				best = s
			}
		}
		least := forward[best] + backward[best]
		low, high := 0, len(forward)-1
		for forward[low]+backward[low]-least > margin(best-low) {
			low++
		}
		for forward[high]+backward[high]-least > margin(high-best) {
			high--
		}
		choices[i] = choice{row.low + best, row.low + low, row.low + high}
		floor := backward[best] // taken off, so that the sums stay small
		for s, cost := range row.in(l.costs) {
			backward[s] += cost - floor
		}
		onward = backward
	}
	return choices
}
