package topic

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/dev/reporttest"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/lab/result"
)

func TestLineDoesNotBridgeAGap(t *testing.T) {
	panel := chart.Panel{XAxis: chart.Axis{Max: 1}, YAxis: chart.Axis{Max: 1}}
	got := stretches(panel, []result.Bucket{{}, {N: 1}, {N: 1}, {}, {N: 1}})
	if len(got) != 2 || len(got[0]) != 2 || len(got[1]) != 1 {
		t.Errorf("got %v, want stretches of two and one", got)
	}
}

func TestHistogramKeepsEachShareInItsBin(t *testing.T) {
	// A quarter is exactly 0, a quarter lies in 0 to 2, a quarter in 2 to 3, and a quarter in 3 to 7.
	got, want := histogram([]float64{0, 0, 2, 3, 7}, 4, 4), []float64{0.375, 0.125, 0.25, 0.0625}
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOverlappingEventsAreAllNamed(t *testing.T) {
	p, r := reporttest.Sample(1, plan.Naive)
	p.Events = append(p.Events, plan.Event{Name: "hitch", At: 10 * time.Second, For: time.Millisecond})
	if svg, err := All[0].Figure([]Row{{Variant: r.Variants[0], Plan: p}}, "", nil).SVG(); err != nil || !strings.Contains(string(svg), ">outage, hitch<") {
		t.Errorf("the chart lacks a label with both names, with error %v", err)
	}
}

func TestChartOfTooManyVariantsSaysSo(t *testing.T) {
	p, r := reporttest.Sample(1, plan.Naive)
	rows := slices.Repeat([]Row{{Variant: r.Variants[0], Plan: p}}, 30)
	if got := All[0].Figure(rows, "", nil).Subtitle; !strings.HasSuffix(got, "the first 24 of 30 variants") {
		t.Errorf("got %q", got)
	}
}

func TestALegendOfEveryStageFits(t *testing.T) {
	_, r := reporttest.Sample(2, plan.Reconciled)
	all := reporttest.StageTimes{}
	for s := range metric.StageCount {
		all[s] = 1
	}
	reporttest.SplitDelay(&r.Variants[0], metric.RemoteDelay, all)
	if l := stageLegend(r.Variants, chart.BodyWidth); len(l) != int(metric.StageCount) || l.Height() != 2*chart.LegendLine {
		t.Errorf("%d entries take a height of %v", len(l), l.Height())
	}
}
