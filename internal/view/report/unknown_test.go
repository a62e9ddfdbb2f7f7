package report

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/internal/view/chart"
)

func checkWords(t *testing.T, name, text string, wanted, unwanted []string) {
	t.Helper()
	for _, words := range slices.Concat(wanted, unwanted) {
		if has := strings.Contains(text, words); has != slices.Contains(wanted, words) {
			t.Errorf("%s has %q: %v", name, words, has)
		}
	}
}

func TestAReportFromLogsClaimsNothingOfTheNetwork(t *testing.T) {
	dir := t.TempDir()
	p, r := sample(2, plan.Reconciled, plan.Program)
	files := written(t, dir, p, r)
	checkWords(t, "stages.svg", files["stages.svg"], []string{"No stages chart for program"}, nil)
	checkWords(t, "error.svg", files["error.svg"], []string{"own units", "not known"}, []string{"game units"})

	p, r = sample(2, plan.Program)
	p.NoLinks, r.Variants[0].Links = true, nil
	for _, id := range metric.OfTraffic {
		delete(r.Variants[0].Metrics, metric.All[id].Name)
		delete(r.Variants[0].Charts.Timelines, metric.All[id].Name)
	}
	var table strings.Builder
	if err := Table(&table, p, r); err != nil {
		t.Fatal(err)
	}
	checkWords(t, "the table", table.String(), []string{"missing", "from logs", "No stages", "say nothing of packets"}, []string{"ms round trip", "loss", "kbit/s", " - "})
	files = written(t, dir, p, r)
	if files["stages.svg"]+files["bandwidth.png"] != "" {
		t.Error("a chart of what is not known was drawn, or left from the earlier report")
	}
	checkWords(t, "error.svg", files["error.svg"], []string{"Position error"}, []string{"Game speed", "game units"})
	checkWords(t, "the page", files[PageName], []string{"No bandwidth chart", "missing_pct"}, []string{`id="links"`, `id="delay"`, "down_kbps", "Seed "})
	if row := strings.Split(files["timeline.csv"], "\n")[2]; !strings.HasSuffix(row, strings.Repeat(",", 8)) {
		t.Errorf("the bit rates in %q are not empty", row)
	}
}

func TestASweepOfAProgramChartsOnlyWhatItShowed(t *testing.T) {
	mine := []sweep.Variant{{Name: "mine", Model: string(plan.Program), Figures: []sweep.Figure{{Value: 20}, {Value: math.NaN()}}}}
	s := newSweepData(new(sweep.Setup), &sweep.Results{Figures: []string{sweep.Delay, "game_speed"}, Points: []sweep.Point{{Variants: mine}}}, nil)
	if got := s.known(s.charted()); !slices.Equal(got, []string{sweep.Delay}) {
		t.Errorf("charts of %v", got)
	}
	var table strings.Builder
	if err := SweepTable(&table, s.setup, s.Results); err != nil {
		t.Fatal(err)
	}
	checkWords(t, "the table", table.String(), []string{"20.0", "No game speed for mine: netlab sees only the positions"}, []string{" -\n"})
}

func TestProgramsAndModelsAllDifferInColour(t *testing.T) {
	seen := map[string]bool{}
	for _, c := range chart.Colors(slices.Concat(plan.Models, slices.Repeat([]plan.Model{plan.Program}, 8))) {
		if seen[chart.CSS(c)] {
			t.Errorf("%s comes twice", chart.CSS(c))
		}
		seen[chart.CSS(c)] = true
	}
}
