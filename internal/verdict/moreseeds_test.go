package verdict

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// The delays are even over 100 ms, so their deviation is 28.87 ms, and the mean of 100 has a margin of
// 1.984 × 2.887 = 5.73 ms. With k times the seeds, the margin is 5.73 / √k, and the mean moves by 2.92 × √(1 - 1/k).
// On the limit, four in five such moves clear the margin once 1.96 / √(k - 1) is under 0.2533, which is at k = 61.
// At 5 ms, the chance is 0.68 for k = 2, 0.76 for 3 and 0.802 for 4.
func TestSeedsToSettleABudget(t *testing.T) {
	for limit, want := range map[float64]int{105: 4, 95: 4, 100: 61} {
		v := solo("a", 100, 100, nil)
		i, _ := IntervalOf(&v, delay)
		judged := result.Verdict{Player: "p1", Met: new(limit >= 100), Value: &i.Value, Low: &i.Low, High: &i.High}
		if got, known := SeedsToSettle(&v, plan.Budget{Figure: delay, Limit: limit}, judged); got != want || !known {
			t.Errorf("within %g: got %d, want %d", limit, got, want)
		}
	}
	if got := seedsToClear(0, 1, 1, 17); got != 0 {
		t.Errorf("61 times 17 seeds are too many to ask for, but got %d", got)
	}
}

// One case in 1,000 has an interval from 0.0025% to 0.56%. Its lower end is near the limit, but rises only slowly.
func TestARareEventNeedsManySeeds(t *testing.T) {
	v := frozenFor(solo("a", 100, 100, nil), 0.1)
	judged := result.Verdict{Player: "p1", Met: new(false), Value: new(0.1), Low: new(0.0025), High: new(0.56)}
	if got, _ := SeedsToSettle(&v, plan.Budget{Figure: "frozen_pct", Limit: 0.003}, judged); got < 40 {
		t.Errorf("got %d", got)
	}
}

// Each trial draws a true figure near a limit of 0, and seeds with a deviation of 1 around it.
func TestTheAdvisedSeedsDecideAboutFourInFiveCloseVerdicts(t *testing.T) {
	const played = 5
	for _, fromScatter := range []bool{false, true} {
		random := rand.New(rand.NewPCG(1, 2))
		advised, decided := 0.0, 0.0
		for advised < 300 {
			truth := 6*random.Float64() - 3
			var seeds []float64
			play := func(n int) (distance, margin, sampled float64) {
				for len(seeds) < n {
					seeds = append(seeds, truth+random.NormFloat64())
				}
				if distance = math.Abs(stat.Mean(seeds, nil)); fromScatter {
					return distance, scatterOf(seeds), 0
				}
				return distance, 1.96 / math.Sqrt(float64(n)), 1.96 / math.Sqrt(float64(n))
			}
			if distance, margin, sampled := play(played); distance <= margin {
				advised++
				if distance, margin, _ = play(seedsToClear(distance, margin, sampled, played)); distance > margin {
					decided++
				}
			}
		}
		if share := decided / advised; share < 0.72 || share > 0.88 {
			t.Errorf("from the seeds' scatter: %v: %.2f were decided", fromScatter, share)
		}
	}
}

// Two margins of 5.73 ms cover a lead of 11 ms, and not one of 12. Twice the seeds clear it with a chance of 0.76,
// and three times with 0.82.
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
