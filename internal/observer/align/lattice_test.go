package align

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestALatticeAgreesWithTryingEveryWay(t *testing.T) {
	const perGrain, leap, margin, rows = 3, 14, 4, 4
	random := rand.New(rand.NewPCG(1, 2))
	var l lattice // one for all, so that anything left of an earlier round shows
	for round := range 500 {
		// Row 0 is the start. The bands are often far apart.
		lows, costs := make([]int, rows+1), make([][]int32, rows+1)
		for row := range costs {
			lows[row] = random.IntN(12) - 6
			for range 1 + random.IntN(7) {
				costs[row] = append(costs[row], random.Int32N(20))
			}
		}
		through := map[[2]int]int32{} // the cheapest way through each row and state
		cheapest := int32(math.MaxInt32)
		var try func(way []int, cost int32)
		try = func(way []int, cost int32) {
			row := len(way)
			if row > rows {
				cheapest = min(cheapest, cost)
				for row, state := range way {
					if least, tried := through[[2]int{row, state}]; !tried || cost < least {
						through[[2]int{row, state}] = cost
					}
				}
				return
			}
			for i, own := range costs[row] {
				state := lows[row] + i
				if row > 0 {
					own += min(perGrain*int32(max(state-way[row-1], way[row-1]-state)), leap)
				}
				try(append(way, state), cost+own)
			}
		}
		try(nil, 0)

		l.reset(perGrain, leap, lows[0], lows[0]+len(costs[0]), func(state int) int32 { return costs[0][state-lows[0]] })
		for row := 1; row <= rows; row++ {
			l.add(lows[row], costs[row])
		}
		if l.total != int64(cheapest) {
			t.Fatalf("round %d costs %d, want %d", round, l.total, cheapest)
		}
		for i, got := range l.solve(func(int) int32 { return margin }) {
			row := i + 1
			var near []int
			for state := lows[row]; state < lows[row]+len(costs[row]); state++ {
				if through[[2]int{row, state}] <= cheapest+margin {
					near = append(near, state)
				}
			}
			if through[[2]int{row, got.best}] != cheapest || got.low != slices.Min(near) || got.high != slices.Max(near) {
				t.Fatalf("round %d chose %+v in row %d, where %v are near the best", round, got, row, near)
			}
		}
	}
}
