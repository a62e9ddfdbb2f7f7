package metric

import (
	"cmp"
	"math"
	"time"

	"github.com/netlab/netlab/lab/link"
)

// Summary converts to match.Spread, which documents it.
type Summary struct {
	N                             int64
	Mean, Min, P50, P95, P99, Max float64
}

// Configured converts to match.Configured, which documents it.
type Configured struct {
	DelayMS, JitterMS                        float64
	JitterShape                              string
	Ordered                                  bool
	LossPct, BurstMS, DuplicatePct, RateKbps float64
	QueueBytes                               int
	LossModel                                string
	ReorderPct                               float64
	ReorderGap, LimitPackets                 int
	RateTraced                               bool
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

// Describe returns the figures of a direction.
func Describe(c link.Config) Configured {
	configured := Configured{
		DelayMS: milliseconds(c.Delay), JitterMS: milliseconds(c.Jitter), JitterShape: string(cmp.Or(c.JitterShape, link.Uniform)),
		Ordered: c.Ordered || c.Limit > 0 && c.Rate > 0 && c.Reorder == 0, LossPct: Tidy(100 * c.MeanLoss()), BurstMS: milliseconds(c.Burst), DuplicatePct: Tidy(100 * c.Duplicate),
		RateKbps: float64(c.MeanRate()) / 1000, RateTraced: c.RateTrace != nil,
		ReorderPct: Tidy(100 * c.Reorder), ReorderGap: c.ReorderGap, LimitPackets: c.Limit,
	}
	if c.MeanRate() > 0 && c.Limit == 0 {
		configured.QueueBytes = cmp.Or(c.Queue, link.DefaultQueue)
	}
	if c.DelayTrace != nil {
		configured.JitterShape = "trace"
	}
	if c.LossTrace != nil {
		configured.LossModel, configured.BurstMS = "trace", 0
	} else if c.Chain != (link.GilbertElliott{}) {
		configured.LossModel, configured.BurstMS = "gemodel", 0
	}
	return configured
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
