package runreport

import (
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/dev/reporttest"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/page"
	"github.com/netlab/netlab/internal/view/topic"
	"github.com/netlab/netlab/lab/result"
)

func TestAReportFromLogsClaimsNothingOfTheNetwork(t *testing.T) {
	dir := t.TempDir()
	p, r := reporttest.Sample(2, plan.Reconciled, plan.Program)
	delete(r.Variants[1].Metrics, "game_speed")
	files := written(t, dir, p, r)
	reporttest.CheckWords(t, "stages.svg", files["stages.svg"], []string{"No stages chart for program"}, nil)
	reporttest.CheckWords(t, "error.svg", files["error.svg"], []string{"own units", "not known"}, []string{"game units"})

	p, r = reporttest.Sample(2, plan.Program)
	p.NoLinks, r.Variants[0].Links = true, nil
	for _, id := range append([]metric.ID{metric.GameSpeed}, metric.OfTraffic...) {
		delete(r.Variants[0].Metrics, metric.All[id].Name)
		delete(r.Variants[0].Charts.Timelines, metric.All[id].Name)
	}
	var table strings.Builder
	if err := Print(&table, p, r); err != nil {
		t.Fatal(err)
	}
	reporttest.CheckWords(t, "the table", table.String(), []string{"missing", "from logs"}, []string{"No corrections", "ms round trip", "loss", "kbit/s", " - "})
	files = written(t, dir, p, r)
	if files["stages.svg"]+files["bandwidth.png"] != "" {
		t.Error("a chart of what is not known was drawn, or left from the earlier report")
	}
	reporttest.CheckWords(t, "error.svg", files["error.svg"], []string{"Position error"}, []string{"Game speed", "game units"})
	reporttest.CheckWords(t, "the page", files[page.Name], []string{"No corrections", "No game speed for program", "No bandwidth chart", "missing_pct"}, []string{`id="links"`, `id="delay"`, "down_kbps", "Seed "})
	if row := strings.Split(files["timeline.csv"], "\n")[2]; !strings.HasSuffix(row, strings.Repeat(",", 8)) {
		t.Errorf("the bit rates in %q are not empty", row)
	}
}

func TestAProgramThatStallsMeetsItsBudgetsOnPaperOnly(t *testing.T) {
	for _, flaws := range [][]result.Flaw{nil, {{Measure: "game_speed", Value: 0.5, Limit: 0.95}}} {
		p, r := reporttest.Sample(2, plan.Program)
		p.Budgets = []plan.Budget{{Text: "rtt_ms <= 5", Figure: "rtt_ms", Limit: 5}}
		r.Variants[0].Budgets = []result.Verdict{{Met: new(true), Value: new(1.0)}}
		r.Variants[0].Flaws = flaws
		if f, _ := topicFigure(topic.All[0], p, r); (len(f.Notes) > 0) != (flaws != nil) {
			t.Errorf("with %v, a chart's notes are %q", flaws, f.Notes)
		}
		for _, text := range []string{newOpening(p, r).Points[0], strings.Join(budgetTable(p, r).Rows[0].Cells, " ")} {
			if strings.Contains(text, onPaper) != (flaws != nil) {
				t.Errorf("with %v: %s", flaws, text)
			}
		}
	}
}
