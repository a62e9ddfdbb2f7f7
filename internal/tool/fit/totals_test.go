package fit

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/netlab/netlab/internal/scenario/capture"
)

func TestALinkFittedToASummaryHasItsFigures(t *testing.T) {
	p := Probes(&capture.Capture{Totals: &capture.Totals{Sent: 100, Received: 95, Mean: 82, Best: 70, Worst: 95, Deviation: 5}})
	deviation := stat.StdDev(p.Fitted.trips, nil)
	if math.Abs(p.Fitted.RTT.Mean-82) > 0.1 || math.Abs(deviation-5) > 0.1 || math.Abs(p.Fitted.LossPct-5) > 0.2 {
		t.Errorf("the link has a mean of %g, a deviation of %g and %g%% lost", p.Fitted.RTT.Mean, deviation, p.Fitted.LossPct)
	}
	text, err := json.Marshal(p.Capture)
	if err != nil || strings.Contains(string(text), "p50") {
		t.Errorf("a summary has no percentiles, and gave %s, %v", text, err)
	}
}

func TestALinkIsSeldomQuickerThanASummarysBest(t *testing.T) {
	for name, totals := range map[string]capture.Totals{
		"one spike":         {Sent: 300, Received: 300, Mean: 80, Best: 76, Worst: 570, Deviation: 30},
		"ten probes":        {Sent: 10, Received: 10, Mean: 128, Best: 76, Worst: 570, Deviation: 155},
		"only the extremes": {Sent: 300, Received: 300, Mean: 80, Best: 76, Worst: 570, Deviation: math.NaN()},
	} {
		p := Probes(&capture.Capture{Totals: &totals})
		under, _ := slices.BinarySearch(p.Fitted.trips, totals.Best)
		// The best of n probes has, on average, 1 in n + 1 below it.
		if share := float64(under) / simulatedProbes; share > 2/float64(totals.Received) || !within(p.Fitted.RTT.Mean, totals.Mean, 0.01) {
			t.Errorf("%s: %.3f of the round trips are under the best, and their mean is %g", name, share, p.Fitted.RTT.Mean)
		}
	}
}

func TestWithoutABestOnlyANearWorstGivesJitter(t *testing.T) {
	// The worst of 588 normal draws is 3.08 deviations up, and each direction has 1 ÷ √2 of the deviation.
	for worst, want := range map[float64]float64{124: 4 / 3.08 / math.Sqrt2, 900: 0} {
		p := Probes(&capture.Capture{Totals: &capture.Totals{Sent: 600, Received: 588, Mean: 120, Best: math.NaN(), Worst: worst, Deviation: math.NaN()}})
		if got := milliseconds(p.Up.Jitter); !within(got, want, 0.02) || (want == 0) != (len(p.Poor) > 0) {
			t.Errorf("a worst of %g gives %g ms of jitter and %q, want %g", worst, got, p.Poor, want)
		}
	}
}
