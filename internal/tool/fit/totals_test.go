package fit

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/netlab/netlab/internal/scenario/capture"
)

func TestALinkFittedToASummaryHasItsFigures(t *testing.T) {
	p := Probes(&capture.Capture{Totals: &capture.Totals{Sent: 100, Received: 95, Mean: 82, Best: 76, Worst: 110, Deviation: 5}})
	deviation := stat.StdDev(p.Fitted.trips, nil)
	if math.Abs(p.Fitted.RTT.Mean-82) > 0.1 || math.Abs(deviation-5) > 0.1 || math.Abs(p.Fitted.LossPct-5) > 0.2 {
		t.Errorf("the link has a mean of %g, a deviation of %g and %g%% lost", p.Fitted.RTT.Mean, deviation, p.Fitted.LossPct)
	}
	text, err := json.Marshal(p.Capture)
	if err != nil || strings.Contains(string(text), "p50") {
		t.Errorf("a summary has no percentiles, and gave %s, %v", text, err)
	}
}
