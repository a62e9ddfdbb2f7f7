package verdict

import (
	"testing"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// The delays are even over 100 ms, so their deviation is 28.87 ms, and the mean of 100 has a margin of
// 1.984 × 2.887 = 5.73 ms. A distance d then takes 2 × (5.73 / d)² seeds.
func TestSeedsToSettleABudget(t *testing.T) {
	for limit, want := range map[float64]int{105: 3, 102: 17, 98: 17, 101: 66, 100.2: 0, 100: 0} {
		v := solo("a", 100, 100, nil)
		i, _ := IntervalOf(&v, delay)
		judged := result.Verdict{Player: "p1", Met: new(limit >= 100), Value: &i.Value, Low: &i.Low, High: &i.High}
		if got, known := SeedsToSettle(&v, plan.Budget{Figure: delay, Limit: limit}, judged); got != want || !known {
			t.Errorf("within %g: got %d, want %d", limit, got, want)
		}
	}
}

// Two seeds with a deviation of 1 give a margin of 12.71 / √2. With n it is t / √n, and √2 times that is 1.19
// at 8 seeds and 1.31 at 7.
func TestTheScatterOfFewSeedsShrinksWithStudentsT(t *testing.T) {
	if got := seedsToClear(1.25, 8.985, 0, 2); got != 8 {
		t.Errorf("got %d, want 8", got)
	}
}

// Two margins of 5.73 ms cover a lead of 11 ms, which takes 2 × (11.46 / 11)² seeds, and not one of 12.
func TestALeadThatChanceCouldExplainIsLeftOpen(t *testing.T) {
	advise := func(behind float64) Advice {
		return Rank([]result.Variant{solo("a", behind, 100, nil), solo("b", 100, 100, nil)}, figures).Advise()
	}
	if a := advise(111); a.Open == nil || a.Take.Name != "b" || a.Open.Ahead != a.Take || a.Open.Seeds != 3 {
		t.Errorf("a lead of 11 ms leaves %+v open", a.Open)
	}
	for behind, take := range map[float64]string{105: "a", 112: "b"} {
		if a := advise(behind); a.Open != nil || a.Take.Name != take {
			t.Errorf("at %g: take %s, with %+v open", behind, a.Take.Name, a.Open)
		}
	}
}

func TestAnUnsureLeadThatWouldTurnTheAdviceIsLeftOpen(t *testing.T) {
	// a's download is surely 1.2 gaps ahead, and b's delay seems 2 ahead.
	a := Rank([]result.Variant{
		solo("a", 111, 100, map[string]float64{down: 88}), solo("b", 100, 100, map[string]float64{down: 100}),
	}, figures).Advise()
	if a.Take.Name != "a" || a.Open == nil || a.Open.Ahead.Name != "b" || a.Open.Figure != delay {
		t.Errorf("take %s, with %+v open", a.Take.Name, a.Open)
	}
}
