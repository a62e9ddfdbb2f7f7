package report

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/lab/result"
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
	delete(r.Variants[1].Metrics, "game_speed")
	files := written(t, dir, p, r)
	checkWords(t, "stages.svg", files["stages.svg"], []string{"No stages chart for program"}, nil)
	checkWords(t, "error.svg", files["error.svg"], []string{"own units", "not known"}, []string{"game units"})

	p, r = sample(2, plan.Program)
	p.NoLinks, r.Variants[0].Links = true, nil
	for _, id := range append([]metric.ID{metric.GameSpeed}, metric.OfTraffic...) {
		delete(r.Variants[0].Metrics, metric.All[id].Name)
		delete(r.Variants[0].Charts.Timelines, metric.All[id].Name)
	}
	var table strings.Builder
	if err := Table(&table, p, r); err != nil {
		t.Fatal(err)
	}
	checkWords(t, "the table", table.String(), []string{"missing", "from logs", "No corrections", "No game speed for program", "say nothing of packets"}, []string{"ms round trip", "loss", "kbit/s", " - "})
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
	s := newSweepData(new(grid.Setup), &sweep.Results{Figures: []string{sweep.Delay, "game_speed"}, Points: []sweep.Point{{Variants: mine}}}, nil)
	if got := s.known(s.charted()); !slices.Equal(got, []string{sweep.Delay}) {
		t.Errorf("charts of %v", got)
	}
	var table strings.Builder
	if err := SweepTable(&table, s.setup, s.Results); err != nil {
		t.Fatal(err)
	}
	checkWords(t, "the table", table.String(), []string{"20.0", "No game_speed for mine: " + notPrinted}, []string{" -\n"})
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

func TestTheHeadlineShowsWhatAProgramsFiguresRestOn(t *testing.T) {
	watched := []metric.ID{metric.PressesTimed, metric.ViewAge, metric.Frozen, metric.GameSpeed}
	for _, c := range []struct {
		model   plan.Model
		lacking []string
		want    []metric.ID
	}{
		{plan.Naive, nil, []metric.ID{metric.GameSpeed}},
		{plan.Naive, []string{"remote_delay_ms"}, []metric.ID{metric.GameSpeed}},
		{plan.Program, nil, []metric.ID{metric.PressesTimed, metric.Frozen, metric.GameSpeed}},
		{plan.Program, []string{"remote_delay_ms", "presses_timed_pct", "game_speed"}, []metric.ID{metric.ViewAge, metric.Frozen}},
	} {
		_, r := sample(2, c.model)
		for _, name := range c.lacking {
			delete(r.Variants[0].Metrics, name)
		}
		among := func(shown columns) (ids []metric.ID) {
			for _, column := range shown {
				if slices.Contains(watched, column.measure) {
					ids = append(ids, column.measure)
				}
			}
			return ids
		}
		if got := among(headline.shownFor(r)); !slices.Equal(got, c.want) {
			t.Errorf("%s without %v shows %v, want %v", c.model, c.lacking, got, c.want)
		}
		if got := among(playerColumns(r)); !slices.Equal(got[max(len(got)-2, 0):], []metric.ID{metric.Frozen, metric.ViewAge}) || slices.Index(got, metric.Frozen) != len(got)-2 {
			t.Errorf("the players of %s without %v show %v", c.model, c.lacking, got)
		}
	}
}

func TestAProgramThatStallsMeetsItsBudgetsOnPaperOnly(t *testing.T) {
	for _, flaws := range [][]result.Flaw{nil, {{Measure: "game_speed", Value: 0.5, Limit: 0.95}}} {
		p, r := sample(2, plan.Program)
		p.Budgets = []plan.Budget{{Text: "rtt_ms <= 5", Figure: "rtt_ms", Limit: 5}}
		r.Variants[0].Budgets = []result.Verdict{{Met: new(true), Value: new(1.0)}}
		r.Variants[0].Flaws = flaws
		if notes := topics[0].figure(p, r).Notes; (len(notes) > 0) != (flaws != nil) {
			t.Errorf("with %v, a chart's notes are %q", flaws, notes)
		}
		for _, text := range []string{newTakeaway(p, r).Answers[0], strings.Join(budgetSheet(p, r).Rows[0].Cells, " ")} {
			if strings.Contains(text, onPaper) != (flaws != nil) {
				t.Errorf("with %v: %s", flaws, text)
			}
		}
	}
}
