package verdict

import (
	"math"
	"strings"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/result"
)

// tail is the chance on each side of a 95% interval.
const tail = 0.025

// evidence is what a figure rests on.
type evidence struct {
	result.Metrics
	// players are those whose samples are in the metrics, and seconds is the measured time of them all, or 0 if that is unknown.
	players []result.Subject
	seconds float64
	// seeds has the figure in each match.
	seeds []float64
}

func evidenceOf(metrics result.Metrics, players []result.Subject, secondsEach float64, seeds []float64) evidence {
	return evidence{metrics, players, float64(len(players)) * secondsEach, seeds}
}

// Interval is a figure and its 95% interval, which need not be even on both sides.
type Interval struct {
	Value, Low, High float64
	// Samples is how many were taken. For a figure that has none of its own, such as a rate, it counts the seeds.
	Samples int64
}

// Overlaps reports whether sampling error could explain the difference between two figures.
func (i Interval) Overlaps(other Interval) bool { return i.Low <= other.High && other.Low <= i.High }

// IntervalOf returns a variant's figure over all its players, such as "input_delay_ms.p95", or false if it has none.
// Bandwidth and other steady figures that were measured on one seed have an interval of no width.
func IntervalOf(v *result.Variant, figure string) (Interval, bool) {
	return IntervalOver(v, figure, bySeed(v, figure))
}

// intervalOfPlayer is IntervalOf for one player. Results have no player's figure in each match, so the scatter of the whole stands in for it.
func intervalOfPlayer(v *result.Variant, player result.Subject, figure string) (Interval, bool) {
	return evidenceOf(player.Metrics, []result.Subject{player}, v.MeasuredSeconds, bySeed(v, figure)).interval(figure)
}

// bySeed returns the figure in each match that has it.
func bySeed(v *result.Variant, figure string) (seeds []float64) {
	for _, m := range v.Matches {
		if value, ok := m.Metrics.Get(figure); ok {
			seeds = append(seeds, value)
		}
	}
	return seeds
}

// IntervalOver is IntervalOf for a variant that does not list all its matches. seeds has the figure in each that has one.
func IntervalOver(v *result.Variant, figure string, seeds []float64) (Interval, bool) {
	return evidenceOf(v.Metrics, v.Players, v.MeasuredSeconds, seeds).interval(figure)
}

// interval returns the wider of those that a figure's samples and its seeds give.
func (e evidence) interval(figure string) (Interval, bool) {
	name, statistic, _ := strings.Cut(figure, ".")
	id, known := metric.Find(name)
	value, ok := e.Get(figure)
	if !ok || !known {
		return Interval{}, false
	}
	var cases int64
	for _, p := range e.players {
		cases += p.Cases[name]
	}
	m := metric.All[id]
	i := Interval{value, value, value, int64(len(e.seeds))}
	switch {
	case statistic == "n":
		i.Samples = int64(value)
		return i, true
	case m.Kind == metric.Spread:
		n, _ := e.Get(name + ".n")
		i.Samples = int64(n)
		i.Low, i.High = shapeOf(name, e).bounds(statistic, value, e.independentOfSpread(id, n))
	case m.IsShare() && cases > 0:
		low, high := shareBounds(value/100, e.independent(float64(cases), shareSamplesPerSecond))
		i.Low, i.High, i.Samples = 100*low, 100*high, cases
	case id == metric.CorrectionsPerMin && e.seconds > 0:
		i.Low, i.High = e.correctionBounds(value)
	case id == metric.GameSpeed && e.seconds > 0:
		i.Low, i.High = e.speedBounds(value)
	}
	// An extreme that was seen stays seen, however long the run.
	scatter := scatterOf(e.seeds)
	if statistic != "max" && m.Kind != metric.Peak {
		i.Low = min(i.Low, value-scatter)
	}
	if statistic != "min" {
		i.High = max(i.High, value+scatter)
	}
	if !m.Signed {
		i.Low = max(i.Low, 0)
	}
	if m.IsShare() {
		i.High = min(i.High, 100)
	}
	// Rounding also hides the last bits, where processors differ.
	i.Low, i.High = min(value, metric.Tidy(i.Low)), max(value, metric.Tidy(i.High))
	return i, true
}

// shareBounds is Clopper and Pearson's interval, which holds for few samples and for shares near 0 or 1.
func shareBounds(share, n float64) (low, high float64) {
	high = 1
	if share > 0 {
		low = distuv.Beta{Alpha: share * n, Beta: max(0, 1-share)*n + 1}.Quantile(tail)
	}
	if share < 1 {
		high = distuv.Beta{Alpha: max(0, share)*n + 1, Beta: (1 - share) * n}.Quantile(1 - tail)
	}
	return low, high
}

func scatterOf(seeds []float64) float64 {
	n := float64(len(seeds))
	if n < 2 {
		return 0
	}
	return student(n) * stat.StdDev(seeds, nil) / math.Sqrt(n)
}

func student(n float64) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: max(1, n-1)}.Quantile(1 - tail)
}
