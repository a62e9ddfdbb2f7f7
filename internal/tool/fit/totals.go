package fit

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"time"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netlab/netlab/internal/scenario/capture"
	"github.com/netlab/netlab/lab/link"
)

// fromTotals fits like directions, with independent losses, to a summary.
func fromTotals(t capture.Totals) Profile {
	unknown := math.NaN()
	lost := float64(t.Sent - t.Received)
	p := Profile{Capture: Summary{
		Sent: t.Sent, Received: t.Received, LossPct: 100 * lost / float64(t.Sent),
		RTT: Spread{t.Received, t.Mean, t.Best, unknown, unknown, unknown, t.Worst},
	}}
	wanted := deviationOf(t) / math.Sqrt2 // the two directions' variances add up
	shape, jitter := jitterAboveBest(t, wanted)
	jitter = min(jitter, t.Mean/2/shape.reach)
	p.Up = link.Config{Delay: span(t.Mean / 2), Jitter: span(jitter), JitterShape: shape.shape}
	p.Up.Loss = rounded(1 - math.Sqrt(1-lost/float64(t.Sent)))
	p.Down = p.Up
	p.Fitted = summarise(ping(p.Up, p.Down, time.Minute, simulatedProbes, 1))
	p.Poor, p.Short = extremesMissed(t, p.Fitted.trips), p.shortfalls()
	if wanted == 0 && math.IsNaN(t.Deviation) && math.IsNaN(t.Worst-t.Best) {
		p.Poor = append(p.Poor, "the capture has no standard deviation and no range from best to worst, so the link has no jitter")
	} else if wanted-jitter > slackMs {
		p.Poor = append(p.Poor, "the capture's round trips vary more than jitter can without falling below its best, so the link's vary less")
	}
	return p
}

// deviationOf falls back on the extremes, each of which lies, for n normal draws, at about
// the quantile (n − ⅜) ÷ (n + ¼) (Blom's approximation).
func deviationOf(t capture.Totals) float64 {
	n, reach := float64(t.Received), (t.Worst-t.Best)/2
	// With no best to hold it against, a worst that is far from the mean may be one spike.
	if math.IsNaN(t.Best) && t.Worst-t.Mean <= t.Mean/4 {
		reach = t.Worst - t.Mean
	}
	switch {
	case !math.IsNaN(t.Deviation):
		return t.Deviation
	case t.Received < 2 || math.IsNaN(reach):
		return 0
	}
	return reach / distuv.UnitNormal.Quantile((n-0.375)/(n+0.25))
}

// jitterAboveBest keeps a link from being quicker than the capture ever was. Jitter is normal unless
// so many probes would then, 19 times in 20, have beaten the best. A best that near the mean is a floor
// with spikes above it, so the jitter is pareto, and no more than leaves the best as rare as it was.
func jitterAboveBest(t capture.Totals, wanted float64) (shape template, jitter float64) {
	normal, pareto, n := templates()[0], templates()[2], float64(t.Received)
	// most is the jitter at which a share of the round trips are under the best.
	most := func(shape template, share float64) float64 {
		return (t.Mean - t.Best) / max(0, -shape.byWays[2].at(share))
	}
	if wanted > most(normal, 1-math.Pow(0.05, 1/n)) {
		return pareto, min(wanted, most(pareto, 1/(n+1)))
	}
	return normal, wanted
}

func extremesMissed(t capture.Totals, fitted sample) (found []string) {
	if len(fitted) == 0 {
		return []string{"the link answers no probe"}
	}
	slack := max(slackMs, slackShare*t.Mean)
	if t.Worst > fitted.at(1)+slack {
		found = append(found, fmt.Sprintf("the capture has spikes of up to %g ms, and the link has none like them", rounded(t.Worst)))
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
