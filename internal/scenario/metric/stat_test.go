package metric

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestMergedPercentilesAreWithinOnePercentOfTheSortedSamples(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var all Stat
	var samples []int64
	for part := range 5 { // unlike parts, so that an average of their percentiles would be far off
		var s Stat
		for range 2000 {
			sample := int64(random.ExpFloat64()*math.Pow(10, float64(part+1))) * int64(random.IntN(4))
			s.Add(sample)
			samples = append(samples, sample)
		}
		s.Percentiles(50) // reading must not disturb a later merge
		all.Merge(&s)
	}
	slices.Sort(samples)
	percents := []float64{10, 50, 95, 99}
	for i, got := range all.Percentiles(percents...) {
		if want := samples[int(percents[i])*len(samples)/100-1]; math.Abs(float64(got-want)) > 0.01*float64(want) {
			t.Errorf("p%g = %d, want %d", percents[i], got, want)
		}
	}
	if all.N != 10_000 || all.Min != samples[0] || all.Max != samples[len(samples)-1] {
		t.Errorf("got %+v", all)
	}
}

func TestOneSpikeInSeventySamplesIsTheP99(t *testing.T) {
	var s Stat
	for range 69 {
		s.Add(20)
	}
	s.Add(500)
	if got := s.Summary(1); got.P95 != 20 || got.P99 != 500 {
		t.Errorf("got %+v, want a p95 of 20 and a p99 of 500", got)
	}
}

func TestEveryHalfPercentileIsAtTheCeilingOfItsRank(t *testing.T) {
	percents := make([]float64, 201)
	for halves := range percents {
		percents[halves] = float64(halves) / 2
	}
	var s Stat
	for n := int64(1); n < 256; n++ { // values this small are kept exactly, and each is its own rank
		s.Add(n)
		for halves, got := range s.Percentiles(percents...) {
			if want := max(1, (int64(halves)*n+199)/200); got != want {
				t.Fatalf("p%g of 1 to %d is %d, want %d", percents[halves], n, got, want)
			}
		}
	}
}
