package fit

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/scenario/capture"
	"github.com/netlab/netlab/lab/link"
)

// Bottleneck is a steady rate fitted to a Mahimahi trace.
type Bottleneck struct {
	Rate int64 // bits a second
	// Capture sums up the file, and Fitted the packets that saturate a link of that rate.
	Capture, Fitted Capacity
	// Poor lists the ways in which the link is unlike the capture.
	Poor []string
}

// Capacity is what a direction can carry. The percentiles are over whole seconds.
type Capacity struct {
	Opportunities int     `json:"opportunities"`
	Seconds       float64 `json:"duration_s"`
	MeanKbps      float64 `json:"mean_kbps"`
	P5Kbps        float64 `json:"p5_kbps"`
	P50Kbps       float64 `json:"p50_kbps"`
	P95Kbps       float64 `json:"p95_kbps"`
	LongestGapMs  uint32  `json:"longest_gap_ms"`
}

// Rate fits a bottleneck to a capture that has delivery opportunities.
func Rate(c *capture.Capture) Bottleneck {
	const noticeableGapMs = 100
	b := Bottleneck{Capture: capacityOf(c.Opportunities)}
	b.Rate = max(1000, int64(math.Round(rounded(b.Capture.MeanKbps*1000))))
	b.Fitted = capacityOf(saturate(b.Rate))
	seen, fitted := b.Capture, b.Fitted
	if seen.P5Kbps < 0.75*fitted.P5Kbps || seen.P95Kbps > 1.25*fitted.P95Kbps {
		b.Poor = append(b.Poor, fmt.Sprintf("the capture's rate ranges from %.0f to %.0f kbit/s, and the link's is steady", seen.P5Kbps, seen.P95Kbps))
	}
	if seen.LongestGapMs > fitted.LongestGapMs+noticeableGapMs {
		b.Poor = append(b.Poor, fmt.Sprintf("the capture carries nothing for %d ms, and the link never stops", seen.LongestGapMs))
	}
	return b
}

// saturate returns the milliseconds at which full packets, sent back to back, leave a bottleneck.
func saturate(rate int64) (times []uint32) {
	const enough, mostPackets = link.Time(time.Minute), 1_000_000
	d := direction(link.Config{Rate: rate}, 1)
	for now := link.Time(0); now < enough && len(times) < mostPackets; {
		now = d.Send(now, capture.OpportunityBytes).Arrival
		times = append(times, uint32(math.Ceil(milliseconds(time.Duration(now)))))
	}
	return times
}

func capacityOf(times []uint32) Capacity {
	const kbits = capture.OpportunityBytes * 8.0 / 1000
	end := times[len(times)-1]
	c := Capacity{Opportunities: len(times), Seconds: float64(end) / 1000}
	c.MeanKbps = float64(len(times)) * kbits / c.Seconds
	seconds := make(sample, end/1000)
	var previous uint32 // the trace wraps, so its end is also its start
	for _, at := range times {
		c.LongestGapMs, previous = max(c.LongestGapMs, at-previous), at
		if second := int((max(at, 1) - 1) / 1000); second < len(seconds) {
			seconds[second] += kbits
		}
	}
	slices.Sort(seconds)
	if len(seconds) == 0 {
		seconds = sample{c.MeanKbps}
	}
	c.P5Kbps, c.P50Kbps, c.P95Kbps = seconds.at(0.05), seconds.at(0.5), seconds.at(0.95)
	return c
}
