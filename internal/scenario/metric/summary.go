package metric

import "math"

// Summary converts to match.Spread, which documents it.
type Summary struct {
	N                             int64
	Mean, Min, P50, P95, P99, Max float64
}

// Summary summarises the samples, each multiplied by scale.
func (s *Stat) Summary(scale float64) Summary {
	if s.N == 0 {
		return Summary{}
	}
	scaled := func(raw int64) float64 { return Tidy(float64(raw) * scale) }
	p := s.Percentiles(50, 95, 99)
	return Summary{s.N, Tidy(s.Mean() * scale), scaled(s.Min), scaled(p[0]), scaled(p[1]), scaled(p[2]), scaled(s.Max)}
}

// Tidy rounds to six decimals, which is finer than any sample and hides the noise of binary fractions.
func Tidy(v float64) float64 { return math.Round(v*1e6) / 1e6 }
