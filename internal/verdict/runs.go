package verdict

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netlab/netlab/internal/scenario/metric"
)

// Samples come in runs, so a player's second holds only so many independent ones. These limits were set so that one
// match's interval is about as wide as the figure scatters between seeds.
const (
	// A freeze or a burst of loss lasts for some frames.
	shareSamplesPerSecond = 10
	// An error lasts about as long as a movement.
	spreadSamplesPerSecond = 2
	// Players bump into each other, or fight, in bouts. Each gives a run of corrections or hits.
	boutsPerSecond = 0.2
	// Even a short bout gives this many.
	samplesPerBout = 2
)

// sharedStall is the percentage of stalled ticks above which the players' figures rise and fall together.
const sharedStall = 1

// independent returns how many of some samples count as independent.
func (e evidence) independent(samples, perSecond float64) float64 {
	if e.seconds == 0 {
		return samples
	}
	seconds := e.seconds
	if stalled, _ := e.Get(metric.All[metric.Stall].Name); stalled > sharedStall {
		seconds = e.secondsEach()
	}
	return max(1, min(samples, seconds*perSecond))
}

func (e evidence) secondsEach() float64 { return e.seconds / float64(max(1, len(e.players))) }

// independentOfSpread is independent for a spread of n samples.
func (e evidence) independentOfSpread(id metric.ID, n float64) float64 {
	median, _ := e.Get(metric.All[id].Name + ".p50")
	mean, _ := e.Get(metric.All[id].Name + ".mean")
	// An error that is mostly next to nothing owes its mean and its tail to a few wrong guesses.
	rare := (id == metric.OwnError || id == metric.PredictionError) && median < mean/2
	if e.seconds > 0 && (rare || id == metric.Correction || id == metric.BehindCover) {
		return e.independent(n/samplesPerBout, boutsPerSecond)
	}
	return e.independent(n, spreadSamplesPerSecond)
}

// correctionBounds is Garwood's interval for a Poisson count, of the bouts behind a rate of corrections.
func (e evidence) correctionBounds(perMinute float64) (low, high float64) {
	minutes := e.seconds / 60
	bouts, perBout := 0.0, samplesPerBout/minutes
	if perMinute > 0 {
		bouts = e.independent(perMinute*minutes/samplesPerBout, boutsPerSecond)
		perBout = perMinute / bouts
		low = perBout * distuv.Gamma{Alpha: bouts, Beta: 1}.Quantile(tail)
	}
	return low, perBout * distuv.Gamma{Alpha: bouts + 1, Beta: 1}.Quantile(1-tail)
}

// speedBounds takes the lost ticks as a share, which all the players lose together. A game that lost none has no error.
func (e evidence) speedBounds(speed float64) (low, high float64) {
	n := max(1, e.secondsEach()*shareSamplesPerSecond)
	margin := student(n) * math.Sqrt(max(0, speed*(1-speed))/n)
	return speed - margin, min(1, speed+margin)
}

// Parted reports whether luck is too small to explain the gap between two figures, each of so many matches or more.
//
// One match does not show how far luck moves every figure. A minimum or a maximum is one sample of it. Corrections and the
// mean jump depend on how a seed's players happen to move and meet, which a longer match does not even out.
func Parted(figure string, a, b Interval, matches int) bool {
	const mostBySeed = 3 // times
	id, statistic := metric.Of(figure)
	switch {
	case a.Overlaps(b):
		return false
	case matches > 1:
		return true
	case id == metric.CorrectionsPerMin || id == metric.RemoteJump && statistic == "mean":
		return max(a.Value, b.Value) > mostBySeed*min(a.Value, b.Value)
	}
	return statistic != "min" && statistic != "max"
}
