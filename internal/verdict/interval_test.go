package verdict

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/netlab/netlab/lab/result"
)

func TestIntervalsAgreeWithPublishedTables(t *testing.T) {
	for _, c := range []struct {
		figure           string
		value, low, high float64
		cases            int64
		seconds          float64
		seeds            []float64
	}{
		{"hit_agreement_pct", 90, 55.50, 99.75, 10, 20, nil},
		{"hit_agreement_pct", 100, 83.16, 100, 20, 20, nil},
		{"frozen_pct", 0, 0, 3.62, 600, 10, nil},                     // as 100 cases
		{"down_kbps", 20, 17.52, 22.48, 0, 0, []float64{19, 20, 21}}, // t is 4.303
		{"hit_agreement_pct", 90, 90, 90, 0, 0, nil},                 // stored without counts
	} {
		players := []result.Subject{{Cases: map[string]int64{c.figure: c.cases}}}
		got, _ := evidenceOf(result.Metrics{c.figure: {Number: c.value}}, players, c.seconds, c.seeds).interval(c.figure)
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
		e := evidence{seconds: draws * framesEach / 60, Metrics: result.Metrics{"own_error": {Spread: &result.Spread{
			N: draws * framesEach, Mean: sum / draws, Min: samples[0], P50: samples[29], P95: samples[56], P99: samples[59], Max: samples[59],
		}}}}
		for figure, truth := range truths {
			if i, _ := e.interval(figure); i.Low <= truth && truth <= i.High {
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

// If none of n cases went wrong, the share may be as high as 1 - 0.025^(1/n).
func TestAllPlayersTogetherRestOnAllTheirCases(t *testing.T) {
	const figure = "inputs_lost_pct"
	v := result.Variant{Metrics: result.Metrics{figure: {}}, Players: []result.Subject{
		{Cases: map[string]int64{figure: 70}}, {Cases: map[string]int64{figure: 30}},
	}}
	for seconds, independent := range map[float64]float64{60: 100, 1: 20} { // a player's second holds ten independent cases
		v.MeasuredSeconds = seconds
		got, _ := IntervalOf(&v, figure)
		if want := 100 * (1 - math.Pow(0.025, 1/independent)); got.Samples != 100 || math.Abs(got.High-want) > 0.001 {
			t.Errorf("in %g s: %+v, want 100 samples and up to %.4f", seconds, got, want)
		}
	}
}

// Clopper and Pearson's tables give 0.25% to 44.50% for 1 case in 10, 18.71% to 81.29% for 5, and 55.50% to 99.75% for 9.
func TestTheBestCaseIsTheGoodEndOfTheWorstPlayersInterval(t *testing.T) {
	for _, c := range []struct {
		figure         string
		higherIsBetter bool
		values         [3]float64
		want           float64
	}{
		{"inputs_lost_pct", false, [3]float64{10, 50, math.NaN()}, 18.71},
		{"hit_agreement_pct", true, [3]float64{90, 50, math.NaN()}, 81.29},
	} {
		v := result.Variant{Players: of{c.figure: c.values}.players(), MeasuredSeconds: 60}
		for i := range v.Players {
			v.Players[i].Cases = map[string]int64{c.figure: 10}
		}
		if got := BestCase(&v, c.figure, c.higherIsBetter); !(math.Abs(got-c.want) <= 0.01) {
			t.Errorf("%s is at best %g, want %g", c.figure, got, c.want)
		}
	}
}
