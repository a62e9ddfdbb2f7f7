package population

import "testing"

// With the four matches that are added there are 100, of four players each, and half of all are content. An added match is 2
// players from that half, and a played one 0 or 1. So the margin is 1.96 × √(100/99 × the sum of those squares) ÷ 400.
func TestTheIntervalFollowsHowMuchMatchesDiffer(t *testing.T) {
	for _, c := range []struct {
		content   [2]int
		low, high float64
	}{
		{[2]int{2, 2}, 48.03, 51.97}, // a sum of 16
		{[2]int{1, 3}, 44.79, 55.21}, // 16 + 96
		{[2]int{0, 4}, 40.15, 59.85}, // 16 + 96 × 4
	} {
		var matches count
		for i := range 96 {
			matches.add(4, c.content[i%2])
		}
		if s := matches.share(); *s.OK != 50 || *s.Low != c.low || *s.High != c.high {
			t.Errorf("with %v of 4 content in turn: %g%%, from %g to %g; want 50%%, from %g to %g", c.content, *s.OK, *s.Low, *s.High, c.low, c.high)
		}
	}
}
