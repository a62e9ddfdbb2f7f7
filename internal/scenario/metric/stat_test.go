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

func TestSamplesGiveTheSameFiguresHoweverTheyAreAdded(t *testing.T) {
	// Each batch reaches below or above all the bins before it.
	batches := [][]int64{{5000, 5000}, {300, 90_000}, {127, 128, 255, 256}, {0, 1 << 40}}
	var singly, together, merged, noted Stat
	for _, batch := range batches {
		var part Stat
		for _, sample := range batch {
			singly.Add(sample)
			part.AddTimes(sample, 1)
		}
		together.AddAll(batch, &noted)
		merged.Merge(&part)
	}
	// Below 256 a bin is one value. Above, it is a 128th of its doubling, and gives its top: 300 lies in 300 to 301.
	want := []int64{0, 127, 128, 255, 257, 301, 5023, 5023, 90_111, 1<<32 - 1}
	for name, s := range map[string]*Stat{"singly": &singly, "together": &together, "merged": &merged} {
		if got := s.Percentiles(10, 20, 30, 40, 50, 60, 70, 80, 90, 100); !slices.Equal(got, want) {
			t.Errorf("%s: %v, want %v", name, got, want)
		}
	}
	if noted.N != 10 || noted.Min != 0 || noted.Max != 1<<40 || noted.Sum != 101_066+1<<40 {
		t.Errorf("noted %+v", noted)
	}
}

func TestBinsCountFarPastSixteenBits(t *testing.T) {
	// 30% are 1, 30% are 2 and 40% are 3.
	const tenth = 50_000
	var part, s, read Stat
	for range 3 * tenth / 2 {
		part.Add(1)
	}
	part.AddAll(slices.Repeat([]int64{2}, 3*tenth/2), nil)
	part.AddTimes(3, 2*tenth)
	s.Merge(&part)
	s.Merge(&part)
	data, _ := s.MarshalBinary()
	if err := read.UnmarshalBinary(data); err != nil {
		t.Fatal(err)
	}
	for _, stat := range []Stat{part, s, read} {
		if got := stat.Percentiles(29.9999, 30.0001, 59.9999, 60.0001); !slices.Equal(got, []int64{1, 2, 2, 3}) {
			t.Errorf("of %d samples, got %v", stat.N, got)
		}
	}
}

func TestASpreadIsSoundIfMostSamplesAreKnownAndTheRestWouldNotMoveItsMean(t *testing.T) {
	// The known samples are all 100 ms, and the mean of an age may move by 7 ms.
	for _, c := range []struct {
		known, unknown int
		guess          int64
		sound          bool
	}{
		{0, 0, 0, true}, {10, 10, 100_000, true}, {9, 10, 100_000, false}, {0, 1, 100_000, false},
		{99, 1, 799_000, true}, {99, 1, 801_000, false}, {9, 2, 40_000, false},
	} {
		var s, other Stat
		s.AddTimes(100_000, int64(c.known))
		for range c.unknown {
			other.LeaveOut(c.guess)
		}
		if s.Merge(&other); s.Sound(ViewAge) != c.sound {
			t.Errorf("%+v: got %t", c, s.Sound(ViewAge))
		}
	}
}

func TestHiddenSamplesSpoilOnlyAMeanThatRareSpellsHaveRaised(t *testing.T) {
	// Of 100 known samples, one is a spell and the rest are 100 ms.
	for _, c := range []struct {
		spell, hidden int64
		sound         bool
	}{{100_000, 900, true}, {5_000_000, 0, true}, {700_000, 100, true}, {900_000, 100, false}} {
		var s Stat
		s.AddTimes(100_000, 99)
		s.Add(c.spell)
		if s.Merge(&Stat{Hidden: c.hidden}); s.Sound(ViewAge) != c.sound {
			t.Errorf("%+v: got %t", c, s.Sound(ViewAge))
		}
	}
}

func TestGuessesThatWouldRaiseTheTailSpoilASpread(t *testing.T) {
	for guess, sound := range map[int64]bool{125_000: true, 140_000: false} {
		var s Stat
		s.AddTimes(100_000, 90)
		for range 10 {
			s.LeaveOut(guess)
		}
		if s.Sound(RemoteDelay) != sound {
			t.Errorf("with a tenth of the samples guessed at %d, got %t", guess, !sound)
		}
	}
}
