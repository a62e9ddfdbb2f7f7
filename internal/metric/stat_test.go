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
