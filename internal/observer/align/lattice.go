package align

import (
	"math"
	"slices"
)

// lattice finds the cheapest way through rows of states, by Viterbi's method. A state is an age or a lag, in grains.
// Each row says what its states cost, and changing state costs by the distance, up to a limit.
//
// Call reset, then add for each row, then solve. A row covers only a band of states, since few are ever in question.
type lattice struct {
	// perGrain is the cost of a change by one state, and leap the most that any change costs.
	perGrain, leap int32
	rows           []band
	// costs has each row's own, and forward those of the cheapest way to each state, less the least of the row before.
	costs, forward []int32
	// total is the cost of the cheapest way.
	total int64

	// contenders has the last row's best state, and the bounds of those that a change from it would not reach as cheaply.
	// No cheapest way leaves the row from any other. [behind] has what it costs to be at each of them, above the best.
	contenders choice
	behind     []int32

	backward []int32 // scratch
}

// band is the states from low up to high, whose costs start at an offset.
type band struct{ low, high, offset int }

// choice is the best state of a row, and the bounds of those that are nearly as good.
type choice struct{ best, low, high int }

func (b band) in(costs []int32) []int32 { return costs[b.offset:][:b.high-b.low] }

// reset starts from a cost for each of some states.
func (l *lattice) reset(perGrain, leap int32, low, high int, cost func(state int) int32) {
	l.perGrain, l.leap = perGrain, leap
	l.rows, l.costs, l.forward = l.rows[:0], l.costs[:0], l.forward[:0]
	var start []int32
	for state := low; state < high; state++ {
		start = append(start, cost(state))
	}
	l.total = int64(l.leave(low, make([]int32, len(start)), start))
}

func (l *lattice) change(grains int) int32 {
	return int32(min(int64(max(grains, -grains))*int64(l.perGrain), int64(l.leap)))
}

// add takes the costs of a row's states, from low up.
func (l *lattice) add(low int, costs []int32) {
	row := band{low, low + len(costs), len(l.costs)}
	l.rows, l.costs = append(l.rows, row), append(l.costs, costs...)
	l.forward = slices.Grow(l.forward, len(costs))[:len(l.costs)]
	l.enter(low, row.in(l.forward))
	l.total += int64(l.leave(low, row.in(l.forward), costs))
}

// enter sets each state of a row, from low up, to the least that it costs to reach from the contenders.
func (l *lattice) enter(low int, ways []int32) {
	behind, perGrain, leap := l.behind, l.perGrain, l.leap
	first, last := l.contenders.low-low, l.contenders.high-low
	if from := min(first, len(ways)); from > 0 {
		cost, below := behind[0]+l.change(first-from), ways[:from]
		for i := len(below) - 1; i >= 0; i-- {
			cost = min(cost+perGrain, leap)
			below[i] = cost
		}
	}
	for i := max(first, 0); i <= last && i < len(ways); i++ {
		ways[i] = behind[i-first]
	}
	if from := max(last+1, 0); from < len(ways) {
		cost, above := behind[len(behind)-1]+l.change(from-last-1), ways[from:]
		for i := range above {
			cost = min(cost+perGrain, leap)
			above[i] = cost
		}
	}
}

// leave adds a row's costs to the ways into its states, and makes the contenders that row's. It returns the least sum.
func (l *lattice) leave(low int, ways, costs []int32) (least int32) {
	perGrain, leap := l.perGrain, l.leap
	ways = ways[:len(costs)]
	cheapest := int64(math.MaxInt64) // a sum and then its index, so that finding the least takes no branch
	for i, cost := range costs {
		ways[i] += cost
		cheapest = min(cheapest, int64(ways[i])<<32|int64(i))
	}
	least, best := int32(cheapest>>32), int(int32(cheapest))
	first, last := 0, len(ways)-1
	for first < best && ways[first]-least >= l.change(best-first) {
		first++
	}
	for last > best && ways[last]-least >= l.change(last-best) {
		last--
	}
	// One contender may be cheaper to reach from another. A sweep each way finds that.
	behind, cost := slices.Grow(l.behind[:0], len(ways))[:last-first+1], leap
	for i := range behind {
		cost = min(cost+perGrain, ways[first+i]-least, leap)
		behind[i] = cost
	}
	for i := len(behind) - 2; i >= 0; i-- {
		cost = min(cost+perGrain, behind[i])
		behind[i] = cost
	}
	l.contenders, l.behind = choice{low + best, low + first, low + last}, behind
	return least
}

// solve returns a choice for each row. A state is nearly as good as the best if its cheapest way costs
// at most a margin more, which depends on how far from the best it is.
func (l *lattice) solve(margin func(grains int) int32) []choice {
	choices := make([]choice, len(l.rows))
	var margins []int32
	for i := len(l.rows) - 1; i >= 0; i-- {
		row := l.rows[i]
		forward := row.in(l.forward)
		for len(margins) < len(forward) {
			margins = append(margins, margin(len(margins)))
		}
		l.backward = slices.Grow(l.backward[:0], len(forward))
		backward, next := l.backward[:len(forward)], 0 // for each state, the cost from there to the end
		if i == len(l.rows)-1 {
			clear(backward)
		} else {
			l.enter(row.low, backward)
			next = choices[i+1].best - row.low
		}
		best, least := 0, int32(math.MaxInt32)
		for s := range forward {
			// Of equals, take the one nearest to the next row's.
			if whole := forward[s] + backward[s]; whole < least || whole == least && s <= next {
				best, least = s, whole
			}
		}
		low, high := 0, len(forward)-1
		for forward[low]+backward[low]-least > margins[best-low] {
			low++
		}
		for forward[high]+backward[high]-least > margins[high-best] {
			high--
		}
		choices[i] = choice{row.low + best, row.low + low, row.low + high}
		l.leave(row.low, backward, row.in(l.costs))
	}
	return choices
}
