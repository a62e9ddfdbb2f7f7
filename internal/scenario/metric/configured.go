package metric

import (
	"cmp"
	"time"

	"github.com/netlab/netlab/lab/link"
)

// Configured converts to match.Configured, which documents it.
type Configured struct {
	DelayMS, JitterMS                        float64
	JitterShape                              string
	Ordered                                  bool
	LossPct, BurstMS, DuplicatePct, RateKbps float64
	QueueBytes                               int
	CrossTrafficKbps                         float64
	LossModel                                string
	ReorderPct                               float64
	ReorderGap, LimitPackets                 int
	RateTraced                               bool
}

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
	if c.MeanRate() > 0 {
		configured.CrossTrafficKbps = float64(c.CrossTraffic) / 1000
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
