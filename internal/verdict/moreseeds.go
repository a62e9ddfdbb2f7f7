package verdict

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// MostSeeds is the most that advice asks for. What needs more is too close to be worth deciding.
const MostSeeds = 1000

// widerSide is the margin to plan with. The other side may be narrow only because a figure cannot pass 0 or 100%,
// and then it does not shrink with more seeds as a margin does.
func (i Interval) widerSide() float64 { return max(i.High-i.Value, i.Value-i.Low) }

// power is the chance that the advised seeds decide.
const power = 0.8

// seedsToClear returns how many seeds will likely shrink a margin to fit a distance, or 0 if MostSeeds will not.
// sampled is the margin that the samples alone give. A wider one came from the seeds' scatter, and also shrinks with
// Student's t.
func seedsToClear(distance, margin, sampled float64, played int) int {
	standardError, scatter := sampled/distuv.UnitNormal.Quantile(1-tail), 0.0
	if margin > sampled {
		scatter = margin / student(float64(played))
		standardError = max(standardError, scatter)
	}
	for n := played + 1; n <= MostSeeds; n++ {
		known := float64(played) / float64(n)
		left := sampled * math.Sqrt(known)
		if scatter > 0 {
			left = max(left, scatter*student(float64(n))*math.Sqrt(known))
		}
		// The distance is itself an estimate, so the new seeds will move it, perhaps to the other side.
		later := distuv.Normal{Mu: distance, Sigma: standardError * math.Sqrt(1-known)}
		if standardError == 0 && distance > 0 || later.Survival(left)+later.CDF(-left) >= power {
			return n
		}
	}
	return 0
}

func seedsToPart(x, y worstFigure, played int) int {
	margin, sampled := x.basis.widerSide()+y.basis.widerSide(), x.sampled.widerSide()+y.sampled.widerSide()
	return seedsToClear(math.Abs(x.basis.Value-y.basis.Value), margin, sampled, played)
}

// SeedsToSettle returns how many seeds in all will likely make a close verdict sure, or 0 if that is more than MostSeeds.
// It reports false if the verdict has no interval to go by.
func SeedsToSettle(v *result.Variant, b plan.Budget, judged result.Verdict) (seeds int, known bool) {
	worst := slices.IndexFunc(v.Players, func(p result.Subject) bool { return p.Name == judged.Player })
	if worst < 0 || judged.Value == nil || judged.Low == nil || judged.High == nil {
		return 0, false
	}
	alone := func(i int) (Interval, bool) {
		return evidenceOf(v.Players[i].Metrics, v.Players[i:i+1], v.MeasuredSeconds, nil).interval(b.Figure)
	}
	needed := func(whole, sampled Interval) int {
		return seedsToClear(math.Abs(whole.Value-b.Limit), whole.widerSide(), sampled.widerSide(), max(1, len(v.Matches)))
	}
	sampled, _ := alone(worst)
	seeds = needed(Interval{Value: *judged.Value, Low: *judged.Low, High: *judged.High}, sampled)
	// One player is enough to miss a budget, but all must be clear of it to meet it.
	for i, p := range v.Players {
		own, has := alone(i)
		if seeds == 0 || Missed(judged) || !has || !b.Covers(plan.Player{Group: groupOf(v, p.Name).Name}) {
			continue
		}
		more := needed(own, own)
		if more == 0 {
			return 0, true
		}
		seeds = max(seeds, more)
	}
	return seeds, true
}
