package runreport

import (
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/dev/reporttest"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
)

func TestAProgramsStagesStandBesideABuiltInsAndOnTheTerminal(t *testing.T) {
	p, r := reporttest.Sample(2, plan.Naive, plan.Program)
	reporttest.SplitDelay(&r.Variants[0], metric.RemoteDelay, reporttest.StageTimes{metric.Uplink: 50, metric.Interpolation: 100})
	reporttest.SplitDelay(&r.Variants[1], metric.RemoteDelay, reporttest.StageTimes{metric.Uplink: 50, metric.ToScreen: 170})
	rows := words.Each(stageTable(r.Variants).Rows, func(row table.Row) string { return strings.Join(row.Cells, " ") })
	want := []string{"naive own screen - - - 50.0", "naive others’ 50.0 - 100.0 150.0", "program own screen - - - 50.0", "program others’ 50.0 170.0 - 220.0"}
	if !slices.Equal(rows, want) {
		t.Errorf("got %q, want %q", rows, want)
	}
	svg := written(t, t.TempDir(), p, r)["stages.svg"]
	reporttest.CheckWords(t, "stages.svg", svg, []string{"to screen 170", "interpolation 100", "stages not known", "only their totals", "1% of presses timed"}, []string{"No stages chart"})
	var table strings.Builder
	if err := Print(&table, p, r); err != nil {
		t.Fatal(err)
	}
	reporttest.CheckWords(t, "the table", table.String(), []string{"to screen", "170.0", "(170 of 220 ms)"}, []string{"100.0", "No game speed"})
}
