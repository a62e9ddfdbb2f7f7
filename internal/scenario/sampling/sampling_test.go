package sampling

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func from(figures map[string]float64) func(string) (float64, bool) {
	return func(name string) (float64, bool) {
		value, ok := figures[name]
		return value, ok
	}
}

func TestIntervalsAgreeWithPublishedTables(t *testing.T) {
	for _, c := range []struct {
		figure           string
		value, low, high float64
		e                Evidence
	}{
		{"hit_agreement_pct", 90, 55.50, 99.75, Evidence{Cases: 10, Seconds: 20}},
		{"hit_agreement_pct", 100, 83.16, 100, Evidence{Cases: 20, Seconds: 20}},
		{"frozen_pct", 0, 0, 3.62, Evidence{Cases: 600, Seconds: 10}},           // as 100 cases
		{"down_kbps", 20, 17.52, 22.48, Evidence{Seeds: []float64{19, 20, 21}}}, // t is 4.303
		{"hit_agreement_pct", 90, 90, 90, Evidence{}},                           // stored without counts
	} {
		c.e.Get = from(map[string]float64{c.figure: c.value})
		got, _ := Of(c.figure, c.e)
		if math.Abs(got.Low-c.low) > 0.01 || math.Abs(got.High-c.high) > 0.01 {
			t.Errorf("%s: got %+v, want %v to %v", c.figure, got, c.low, c.high)
		}
	}
}

func TestIntervalsHoldTheTruthWhenFramesRepeat(t *testing.T) {
	const draws, framesEach, trials = 60, 30, 400
	random := rand.New(rand.NewPCG(1, 2))
	truths := map[string]float64{"own_error.mean": 1, "own_error.p50": math.Ln2, "own_error.p95": math.Log(20)}
	held := map[string]int{}
	for range trials {
		samples, sum := make([]float64, draws), 0.0
		for i := range samples {
			samples[i] = random.ExpFloat64()
			sum += samples[i]
		}
		slices.Sort(samples)
		e := Evidence{Seconds: draws * framesEach / 60, Get: from(map[string]float64{
			"own_error.n": draws * framesEach, "own_error.mean": sum / draws, "own_error.min": samples[0],
			"own_error.p50": samples[29], "own_error.p95": samples[56], "own_error.p99": samples[59], "own_error.max": samples[59],
		})}
		for figure, truth := range truths {
			if i, _ := Of(figure, e); i.Low <= truth && truth <= i.High {
				held[figure]++
			}
		}
	}
	for figure := range truths {
		if held[figure] < trials*92/100 { // 95%, less three standard errors
			t.Errorf("%s: %d of %d intervals hold the truth", figure, held[figure], trials)
		}
	}
}
