package report

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/lab/result"
)

type stageTimes = map[metric.Stage]float64

// splitDelay gives a variant a delay that is the sum of some stages.
func splitDelay(v *result.Variant, id metric.ID, times stageTimes) {
	if v.Stages == nil {
		v.Stages = map[string][]result.Stage{}
	}
	name, total := metric.All[id].Name, 0.0
	for s := range metric.StageCount {
		if ms := times[s]; ms != 0 {
			v.Stages[name] = append(v.Stages[name], result.Stage{Name: metric.Stages[s].Name, MeanMS: ms})
			total += ms
		}
	}
	v.Metrics[name] = result.Value{Spread: &result.Spread{N: 100, Mean: total, P50: total, P95: total, P99: total, Max: total}}
}

func TestEveryStageHasAColourUnlikeTheOthers(t *testing.T) {
	const leastDistance = 50 // in RGB
	for s := range metric.StageCount {
		for other := range s {
			a, b := chart.StageColor(s), chart.StageColor(other)
			if d := math.Hypot(math.Hypot(float64(a.R)-float64(b.R), float64(a.G)-float64(b.G)), float64(a.B)-float64(b.B)); d < leastDistance {
				t.Errorf("%s is only %.0f from %s", stageLabel(s), d, stageLabel(other))
			}
		}
		if chart.CSS(chart.StageColor(s)) == "#000000" {
			t.Errorf("%s has no colour", stageLabel(s))
		}
	}
}

func TestALegendOfEveryStageFits(t *testing.T) {
	_, r := sample(2, plan.Reconciled)
	all := stageTimes{}
	for s := range metric.StageCount {
		all[s] = 1
	}
	splitDelay(&r.Variants[0], metric.RemoteDelay, all)
	l := stageLegend(r.Variants)
	if len(l) != int(metric.StageCount) || l.extraHeight() != legendLine {
		t.Errorf("%d entries, and %v below the first line", len(l), l.extraHeight())
	}
	for _, e := range l {
		if end := e.right + swatch + afterSwatch + legendText.Measure(stageLabel(e.stage)); end > chart.BodyWidth {
			t.Errorf("%s ends at %v", stageLabel(e.stage), end)
		}
	}
}

func TestAProgramsStagesStandBesideABuiltInsAndOnTheTerminal(t *testing.T) {
	p, r := sample(2, plan.Naive, plan.Program)
	splitDelay(&r.Variants[0], metric.RemoteDelay, stageTimes{metric.Uplink: 50, metric.Interpolation: 100})
	splitDelay(&r.Variants[1], metric.RemoteDelay, stageTimes{metric.Uplink: 50, metric.ToScreen: 170})
	rows := each(stageSheet(r.Variants).Rows, func(row sheetRow) string { return strings.Join(row.Cells, " ") })
	want := []string{"naive own screen - - - 50.0", "naive others’ 50.0 - 100.0 150.0", "program own screen - - - 50.0", "program others’ 50.0 170.0 - 220.0"}
	if !slices.Equal(rows, want) {
		t.Errorf("got %q, want %q", rows, want)
	}
	svg := written(t, t.TempDir(), p, r)["stages.svg"]
	checkWords(t, "stages.svg", svg, []string{"to screen 170", "interpolation 100", "stages not known", "only their totals", "1% of presses timed"}, []string{"No stages chart"})
	var table strings.Builder
	if err := Table(&table, p, r); err != nil {
		t.Fatal(err)
	}
	checkWords(t, "the table", table.String(), []string{"to screen", "170.0", "(170 of 220 ms)"}, []string{"100.0", "No game speed"})
}

func TestStagesSayWhenTheyIncludeTheNetwork(t *testing.T) {
	for name, c := range map[string]struct {
		v    result.Variant
		want []string
	}{
		"logs":                     {programWith(metric.RemoteDelay, 8, 0, 59, 0, 220), []string{linksInside}},
		"a playtest":               {programWith(metric.RemoteDelay, 8, 50, 9, 50, 170), nil},
		"only a predicting screen": {programWith(metric.InputDelay, 8, 0, 0, 0, 30), nil},
	} {
		if got := stageNotes([]result.Variant{c.v}); !slices.Equal(got, c.want) {
			t.Errorf("%s: %q", name, got)
		}
	}
}
