package sweepreport

import (
	"slices"
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"github.com/netlab/netlab/internal/dev/reporttest"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/tool/sweep"
)

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// printed returns a sweep's text as one line, and checks that it fitted a terminal.
func printed(t *testing.T, setup *grid.Setup, r *sweep.Results) string {
	t.Helper()
	var b strings.Builder
	if err := Print(&b, setup, r); err != nil {
		t.Fatal(err)
	}
	for line := range strings.SplitSeq(b.String(), "\n") {
		if uniseg.StringWidth(line) > 100 {
			t.Errorf("this is too long: %s", line)
		}
	}
	return oneLine(b.String())
}

func TestASweepShowsWhatMovedAndStillWritesTheFlatCharts(t *testing.T) {
	setup, r := sampleSweep(counting("k", 3))
	r.Budgets = nil
	last := &r.Points[2].Variants[0]
	last.Figures = slices.Clone(r.Points[0].Variants[0].Figures)
	last.Figures[slices.Index(r.Figures, "remote_delay_ms.p95")] = sweep.Figure{Value: 90, Low: 89, High: 91}
	reporttest.CheckWords(t, "the terminal", printed(t, setup, r),
		[]string{"k moves remote delay p95 from 10.0 ms at 0 to 90.0 ms at 2", "naive 2 90.0"}, []string{"speed", "error"})
	files := writtenSweep(t, t.TempDir(), setup, r)
	reporttest.CheckWords(t, "the page", files["report.html"], []string{`id="sweep-remote_delay_ms-p95"`}, []string{`id="sweep-game_speed"`})
	reporttest.CheckWords(t, "the summary", files["summary.md"], []string{"k moves remote delay", "| naive | 2 | 90.0 |"}, nil)
	for _, name := range []string{"input_delay_ms-p95", "own_error-p95", "remote_error-p95", "down_kbps", "game_speed", "remote_delay_ms-p95"} {
		if files["sweep-"+name+".png"] == "" || files["sweep-"+name+".svg"] == "" {
			t.Errorf("a chart of %s is missing", name)
		}
	}
}

func TestASweepSaysWhereABudgetTurns(t *testing.T) {
	falling := grid.Axis{Key: "k", Values: []string{"5", "4", "3", "2", "1"}, Numbers: []float64{5, 4, 3, 2, 1}}
	for _, c := range []struct {
		axes grid.Axes
		// met has a letter for each point. The second point is skipped, and point n has the figure n+11.
		met, want string
	}{
		{grid.Axes{counting("k", 5)}, "y-ynn", "met up to k=2 (13.0 kbit/s), and missed from 3 (14.0 kbit/s)"},
		{grid.Axes{falling}, "y-ynn", "missed up to k=2 (14.0 kbit/s), and met from 3 (13.0 kbit/s)"},
		{grid.Axes{counting("k", 4)}, "n-yn", "met at k=2 (13.0 kbit/s), and missed at 0 (11.0 kbit/s) and 3 (14.0 kbit/s)"},
		{grid.Axes{counting("k", 3)}, "n-n", "missed at every point that was judged"},
		{grid.Axes{counting("j", 2), counting("link.rtt", 8)}, "y-yyynnnyyynnnnn",
			"met at 7 of 15 points. With j=0: met up to link.rtt=4, and missed from 5. With j=1: met up to link.rtt=2, and missed from 3"},
	} {
		setup, r := sampleSweep(c.axes...)
		for i, p := range r.Points {
			for _, v := range p.Variants {
				*v.Budgets[0].Met = c.met[i] == 'y'
			}
		}
		if got := printed(t, setup, r); !strings.Contains(got, c.want) {
			t.Errorf("%s: %q is not in %q", c.met, c.want, got)
		}
	}
}
