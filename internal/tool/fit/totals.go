package fit

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"time"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netlab/netlab/internal/scenario/capture"
	"github.com/netlab/netlab/lab/link"
)

// fromTotals fits like directions, with normal jitter and independent losses, to a summary.
func fromTotals(t capture.Totals) Profile {
	unknown := math.NaN()
	lost := float64(t.Sent - t.Received)
	p := Profile{Capture: Summary{
		Sent: t.Sent, Received: t.Received, LossPct: 100 * lost / float64(t.Sent),
		RTT: Spread{t.Received, t.Mean, t.Best, unknown, unknown, unknown, t.Worst},
	}}
	normal := templates()[0]
	wanted := deviationOf(t) / stat.StdDev(normal.byWays[2], nil)
	jitter := min(wanted, t.Mean/2/normal.reach)
	p.Up = link.Config{Delay: span(t.Mean / 2), Jitter: span(jitter), JitterShape: normal.shape}
	p.Up.Loss = rounded(1 - math.Sqrt(1-lost/float64(t.Sent)))
	p.Down = p.Up
	p.Fitted = summarise(ping(p.Up, p.Down, time.Minute, simulatedProbes, 1))
	p.Poor, p.Short = extremesMissed(t, p.Fitted.trips), p.shortfalls()
	if wanted-jitter > slackMs {
		p.Poor = append(p.Poor, "the capture's round trips vary more than normal jitter can at this delay, so the link's vary less")
	}
	return p
}

// deviationOf falls back on the range, which for n normal draws is about twice
// the quantile at (n − ⅜) ÷ (n + ¼) (Blom's approximation).
func deviationOf(t capture.Totals) float64 {
	n := float64(t.Received)
	switch {
	case !math.IsNaN(t.Deviation):
		return t.Deviation
	case t.Received < 2 || math.IsNaN(t.Worst-t.Best):
		return 0
	}
	return (t.Worst - t.Best) / (2 * distuv.UnitNormal.Quantile((n-0.375)/(n+0.25)))
}

func extremesMissed(t capture.Totals, fitted sample) (found []string) {
	if len(fitted) == 0 {
		return []string{"the link answers no probe"}
	}
	slack := max(slackMs, slackShare*t.Mean)
	if t.Worst > fitted.at(1)+slack {
		found = append(found, fmt.Sprintf("the capture has spikes of up to %g ms, and the link has none like them", rounded(t.Worst)))
	}
	// Of n probes, one is among the link's fastest 5 ÷ n in over 99 captures of 100.
	if low := fitted.at(max(0.05, 5/float64(t.Received))); t.Best > low+slack {
		found = append(found, fmt.Sprintf("the capture's best round trip is %g ms, and the link's are often under %g ms", rounded(t.Best), rounded(low)))
	}
	return found
}

// MarshalJSON leaves out the figures that a summary does not give.
func (s Spread) MarshalJSON() ([]byte, error) {
	type plain Spread
	if !math.IsNaN(s.P50) {
		return json.Marshal(plain(s))
	}
	known := map[string]float64{"n": float64(s.N), "mean": s.Mean, "min": s.Min, "max": s.Max}
	maps.DeleteFunc(known, func(_ string, value float64) bool { return math.IsNaN(value) })
	return json.Marshal(known)
}
