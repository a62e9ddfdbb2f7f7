package metric

import "math"

// Stat gathers one measure's raw samples. It holds only integers, so merging in
// any order gives the same figures. The zero value is empty.
type Stat struct {
	// N is the number of samples, or a ratio's denominator; Sum is its numerator.
	N, Sum   int64
	Min, Max int64
	ranks    ranks // of a spread only
	// Unknown counts the samples that a spread lacks because they could not be judged, and has the best guesses at them.
	Unknown struct {
		N, Sum, Max int64
		ranks       ranks
	}
	// Hidden counts the samples at which there is not even a guess, such as the age of a player who stands still.
	Hidden int64
	// Watched is a program's spread that is known to be empty if it has no samples, and not merely unknown.
	Watched bool
	// Lacking is a measure over several players or matches, of which one has no figure. The rest would pass for all.
	Lacking bool
}

// LeaveOut counts a sample of a spread that could not be judged.
func (s *Stat) LeaveOut(guess int64) {
	s.Unknown.N++
	s.Unknown.Sum, s.Unknown.Max = s.Unknown.Sum+guess, max(s.Unknown.Max, guess)
	s.Unknown.ranks.add(binOf(guess), 1)
}

// Sound reports whether a measure's spread can stand for all its samples: at least half are known, and the rest
// would not move the mean by more than 10 ms, an age by 7 ms or a distance by more than a tenth, nor much move the tail. Those that are left out are often the worst.
func (s *Stat) Sound(id ID) bool {
	if s.N == 0 || s.N < s.Unknown.N || s.Lacking {
		return s.Unknown.N == 0
	}
	mostBias := 10 / micros
	if All[id].IsDistance() {
		mostBias = max(1, s.Mean()/10)
	} else if id == ViewAge { // which leaves room for the error of the ages that are known
		mostBias = 7 / micros
	}
	seen := float64(s.N + s.Unknown.N)
	whole := float64(s.Sum+s.Unknown.Sum) / seen
	bias := math.Abs(whole - s.Mean())
	if s.Hidden > 0 {
		// Rare spells, such as freezes, part the mean from the median. The hidden samples may have none of them, or far more.
		bias += 2 * math.Abs(whole-float64(s.Percentiles(50)[0])) * float64(s.Hidden) / (seen + float64(s.Hidden))
	}
	return bias <= mostBias && (s.Unknown.N == 0 || s.keepsTail(id, 3*mostBias))
}

// keepsTail reports whether the guesses would move the tail by no more than a fifth, or than some amount.
// The guesses at distances and ages are on the high side, so the very largest of them say little.
func (s *Stat) keepsTail(id ID, amount float64) bool {
	var all Stat
	all.Merge(s)
	all.Merge(&Stat{N: s.Unknown.N, Max: s.Unknown.Max, ranks: s.Unknown.ranks})
	tail := []float64{95, 99, 100}
	if All[id].IsDistance() || id == ViewAge {
		tail = tail[:1]
	}
	whole := all.Percentiles(tail...)
	for i, known := range s.Percentiles(tail...) {
		if math.Abs(float64(whole[i]-known)) > max(amount, float64(known)/5) {
			return false
		}
	}
	return true
}

// Add records a sample of a spread. Samples are never negative.
func (s *Stat) Add(sample int64) {
	s.Note(sample)
	if bin := binOf(sample); !s.ranks.addQuickly(bin) {
		s.ranks.add(bin, 1)
	}
}

// AddAll records some samples of a spread, and notes them in another Stat too unless that is nil. There must be at least one.
func (s *Stat) AddAll(samples []int64, also *Stat) {
	sum, least, most := int64(0), samples[0], samples[0]
	for _, sample := range samples {
		sum, least, most = sum+sample, min(least, sample), max(most, sample)
	}
	if s.N == 0 || least < s.Min || most > s.Max {
		s.ranks.reach(binOf(least))
		s.ranks.reach(binOf(most))
	}
	s.ranks.addAll(samples)
	s.noteMany(int64(len(samples)), sum, least, most)
	if also != nil {
		also.noteMany(int64(len(samples)), sum, least, most)
	}
}

func (s *Stat) noteMany(n, sum, least, most int64) {
	if s.N == 0 || n > 0 && least < s.Min {
		s.Min = least
	}
	s.Max = max(s.Max, most)
	s.Count(sum, n)
}

// AddTimes records so many equal samples of a spread.
func (s *Stat) AddTimes(sample, times int64) {
	if times > 0 {
		s.noteMany(times, sample*times, sample, sample)
		s.ranks.add(binOf(sample), times)
	}
}

// Note records a sample for the mean and the extremes, but not for percentiles.
func (s *Stat) Note(sample int64) {
	if s.N == 0 || sample < s.Min {
		s.Min = sample
	}
	s.Max = max(s.Max, sample)
	s.N++
	s.Sum += sample
}

// Count adds to both sides of a ratio.
func (s *Stat) Count(part, whole int64) {
	s.Sum += part
	s.N += whole
}

// Happened counts one case of a ratio, and whether it is of the kind counted.
func (s *Stat) Happened(counted bool) {
	if s.N++; counted {
		s.Sum++
	}
}

// Merge adds all of another's samples.
func (s *Stat) Merge(other *Stat) {
	s.noteMany(other.N, other.Sum, other.Min, other.Max)
	s.ranks.merge(other.ranks)
	s.Hidden, s.Watched = s.Hidden+other.Hidden, s.Watched || other.Watched
	s.Lacking = s.Lacking || other.Lacking
	s.Unknown.N += other.Unknown.N
	s.Unknown.Sum, s.Unknown.Max = s.Unknown.Sum+other.Unknown.Sum, max(s.Unknown.Max, other.Unknown.Max)
	s.Unknown.ranks.merge(other.Unknown.ranks)
}

// Mean returns the mean of a spread, or the value of a ratio. N must not be zero.
func (s *Stat) Mean() float64 { return float64(s.Sum) / float64(s.N) }

// Percentiles returns, for each of some percentages in rising order, the least
// sample that so many are at or below, within 1%. N must not be zero.
func (s *Stat) Percentiles(percents ...float64) []int64 {
	values := make([]int64, len(percents))
	bin, counted := s.ranks.first-1, int64(0)
	for i, percent := range percents {
		// The rank's ceiling, since the nearest rank could hide a rare spike.
		for rank := int64(math.Ceil(percent * float64(s.N) / 100)); counted < rank && bin+1 < s.ranks.end(); {
			bin++
			counted += s.ranks.count(bin)
		}
		values[i] = max(s.Min, min(s.Max, topOf(bin)))
	}
	return values
}

// Set has a Stat for each measure.
type Set [Count]Stat

// Merge adds all of another's samples.
func (s *Set) Merge(other *Set) {
	for i := range s {
		s[i].Merge(&other[i])
	}
}
