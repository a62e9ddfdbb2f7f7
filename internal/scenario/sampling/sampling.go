// Package sampling says how far a figure could be from what a much longer run would give.
package sampling

import (
	"math"
	"strings"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netlab/netlab/internal/scenario/metric"
)

// tail is the chance on each side of a 95% interval.
const tail = 0.025

// A frame is much like the one before, so a player's second holds only so many independent samples:
// an error lasts about as long as a movement, and a freeze or a burst of loss for some frames.
const spreadSamplesPerSecond, shareSamplesPerSecond = 2, 10

// Evidence is what a figure rests on.
type Evidence struct {
	// Get looks up a figure, as match.Metrics.Get does.
	Get func(name string) (float64, bool)
	// Cases is the whole of a share, and Seconds the measured time over all players and seeds. Either is 0 if unknown.
	Cases   int64
	Seconds float64
	// Seeds has the figure in each match.
	Seeds []float64
}

// Interval is a figure and its 95% interval, which need not be even on both sides.
type Interval struct {
	Value, Low, High float64
	// Samples is how many were taken. For a figure that has none of its own, such as a rate, it counts the seeds.
	Samples int64
}

// Overlaps reports whether sampling error could explain the difference between two figures.
func (i Interval) Overlaps(other Interval) bool { return i.Low <= other.High && other.Low <= i.High }

// IsShare reports whether a measure counts cases out of a whole.
func IsShare(m metric.Measure) bool { return m.Unit == "%" }

// Of returns the wider of the intervals that a figure's samples and its seeds give, or false if there is no such figure.
func Of(figure string, e Evidence) (Interval, bool) {
	name, statistic, _ := strings.Cut(figure, ".")
	id, known := metric.Find(name)
	value, ok := e.Get(figure)
	if !ok || !known {
		return Interval{}, false
	}
	m := metric.All[id]
	i := Interval{value, value, value, int64(len(e.Seeds))}
	switch {
	case statistic == "n":
		i.Samples = int64(value)
		return i, true
	case m.Kind == metric.Spread:
		n, _ := e.Get(name + ".n")
		i.Samples = int64(n)
		i.Low, i.High = shapeOf(name, e).bounds(statistic, value, e.independent(n, spreadSamplesPerSecond))
	case IsShare(m) && e.Cases > 0:
		low, high := shareBounds(value/100, e.independent(float64(e.Cases), shareSamplesPerSecond))
		i.Low, i.High, i.Samples = 100*low, 100*high, e.Cases
	}
	// An extreme that was seen stays seen, however long the run.
	scatter := scatterOf(e.Seeds)
	if statistic != "max" && m.Kind != metric.Peak {
		i.Low = min(i.Low, value-scatter)
	}
	if statistic != "min" {
		i.High = max(i.High, value+scatter)
	}
	if !id.Signed() {
		i.Low = max(i.Low, 0)
	}
	if IsShare(m) {
		i.High = min(i.High, 100)
	}
	// Rounding also hides the last bits, where processors differ.
	i.Low, i.High = min(value, metric.Tidy(i.Low)), max(value, metric.Tidy(i.High))
	return i, true
}

func (e Evidence) independent(samples, perSecond float64) float64 {
	if e.Seconds == 0 {
		return samples
	}
	return max(1, min(samples, e.Seconds*perSecond))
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
