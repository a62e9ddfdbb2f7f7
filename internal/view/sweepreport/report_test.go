package sweepreport

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/dev/reporttest"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/internal/tool/tune"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

func counting(key string, n int) grid.Axis {
	a := grid.Axis{Key: key}
	for i := range n {
		a.Values, a.Numbers = append(a.Values, fmt.Sprint(i)), append(a.Numbers, float64(i))
	}
	return a
}

// sampleSweep makes up a sweep whose second point is skipped. Every figure of
// point n is n+10, give or take 1 among the players, and only the first meets the budget.
func sampleSweep(axes ...grid.Axis) (*grid.Setup, *sweep.Results) {
	p, _ := reporttest.Sample(2, plan.Naive)
	b := plan.Budget{Text: "down_kbps <= 12", Figure: sweep.Bandwidth, Limit: 12}
	r := &sweep.Results{Axes: axes, Figures: sweep.Headline, Budgets: []plan.Budget{b}}
	count := 1
	for _, a := range axes {
		count *= len(a.Values)
	}
	for n := range count {
		point := sweep.Point{At: make([]int, len(axes))}
		for i, rest := len(axes)-1, n; i >= 0; i-- {
			point.At[i], rest = rest%len(axes[i].Values), rest/len(axes[i].Values)
		}
		f := sweep.Figure{Value: float64(n + 10), Low: float64(n) + 9.5, High: float64(n) + 10.5, Least: float64(n + 9), Most: float64(n + 11)}
		point.Variants = []sweep.Variant{{
			Name: "naive", Model: "naive", Seeds: 3, Figures: slices.Repeat([]sweep.Figure{f}, len(r.Figures)),
			Budgets: []result.Verdict{{Budget: b.Text, Value: &f.Most, Player: "p2", Met: new(n == 0)}},
		}}
		if n == 1 {
			point.Skipped, point.Variants = "too fast", nil
		}
		r.Points = append(r.Points, point)
	}
	r.Full = func(yield func(sweep.FullPoint, error) bool) {
		for _, point := range r.Points {
			var full sweep.FullPoint
			for _, v := range point.Variants {
				full.Variants = append(full.Variants, result.Variant{Metrics: result.Metrics{sweep.Bandwidth: {Number: v.Figures[0].Value}}})
			}
			if !yield(full, nil) {
				return
			}
		}
	}
	setup, _ := SetupOf(p, axes)
	return setup, r
}

func writtenSweep(t *testing.T, dir string, p *grid.Setup, r *sweep.Results) map[string]string {
	t.Helper()
	reporttest.WriteIn(t, dir, func(f *outdir.Folder) error { return Write(t.Context(), f, p, r) })
	return reporttest.FilesIn(t, dir)
}

func TestSweepTablesShowIntervalsMissesAndSkips(t *testing.T) {
	p, r := sampleSweep(grid.Axis{Key: "link.rtt", Values: []string{"0ms", "1ms", "2ms"}})
	r.Points[2].Variants[0].Figures[0].Value = math.NaN()
	r.Points[0].Variants[0].Figures[0].High = 12
	var got []string
	for _, row := range newSweepData(p, r, nil).pointTable([]string{sweep.Delay, sweep.Bandwidth}).Rows {
		got = append(got, strings.Join(row.Cells, "|"))
	}
	want := []string{"naive|0ms|10.0 −0.5 +2.0|10.0 ±0.5|met", "naive|2ms|-|12.0 ±0.5|MISSED down_kbps <= 12 (13.0 kbit/s)"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	reporttest.CheckWords(t, "the terminal", printed(t, p, r), []string{"met 11.0 kbit/s - MISSED 13.0 kbit/s", "skipped 1ms too fast"}, nil)
}

func TestSweepCSVLeavesASkippedPointEmpty(t *testing.T) {
	p, r := sampleSweep(grid.Axis{Key: "k", Values: []string{"-5", "=x", "c"}})
	var b strings.Builder
	err := newSweepData(p, r, nil).writeCSV(&b)
	var got []string
	for _, row := range reporttest.Records(t, []byte(b.String()), err) {
		got = append(got, strings.Join([]string{row["k"], row["skipped"], row["budgets"], row["down_kbps"], row["down_kbps.most"], row["up_pps"]}, "|"))
	}
	if want := []string{"-5||met|10|11|", "'=x|too fast||||", "c||missed|12|13|"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBudgetIsReadAgainstTheWorstPlayerThatItCovers(t *testing.T) {
	p, r := sampleSweep(counting("k", 1))
	eu := r.Budgets[0]
	eu.Group = "eu"
	r.Budgets = append(r.Budgets, eu)
	v := &r.Points[0].Variants[0]
	v.Budgets = []result.Verdict{{Budget: eu.Text, Value: new(13.0), Met: new(false)}, {Budget: eu.Text, Value: new(9.0), Met: new(true)}}
	s := newSweepData(p, r, nil)
	got := []chart.Reading{s.overall(v, eu.Figure), s.worst(v, eu.Figure, scope{}), s.worst(v, eu.Figure, scope{group: "eu"})}
	want := []chart.Reading{{Present: true, Value: 10, Margin: 0.5}, {Present: true, Value: 13, Missed: true}, {Present: true, Value: 9}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestHeatMapsPutEachPointInItsCell(t *testing.T) {
	backwards := grid.Axis{Key: "y", Values: []string{"c", "b", "a"}, Numbers: []float64{3, 2, 1}}
	p, r := sampleSweep(counting("x", 3), counting("panel", 2), backwards)
	svg, err := newSweepData(p, r, nil).sweepFigure(sweep.Delay).SVG()
	var got []string
	for _, m := range regexp.MustCompile(`>(\d\d)\.0<`).FindAllStringSubmatch(string(svg), -1) {
		got = append(got, m[1])
	}
	// The scale's low end, then each panel's rows from the bottom. 11 is the skipped point.
	if want := "10 12 18 24 17 23 10 16 22 15 21 27 14 20 26 13 19 25"; err != nil || strings.Join(got, " ") != want {
		t.Errorf("got %v and %v, want %s", err, got, want)
	}
}

func TestOneSeedSaysWhatItsIntervalLeavesOut(t *testing.T) {
	p, r := sampleSweep(counting("k", 1))
	r.Points[0].Variants[0].Seeds = 1
	if got := newSweepData(p, r, nil).sweepFigure(sweep.Delay).Key; !strings.Contains(got, "--seeds") {
		t.Errorf("got %q", got)
	}
}

func TestSweepReportRepeatsAndKeepsNamesAsText(t *testing.T) {
	const odd = "<i>\x1b[2J"
	p, r := sampleSweep(grid.Axis{Key: odd, Values: []string{odd, "b", "c"}})
	dir := t.TempDir()
	first := writtenSweep(t, dir, p, r)
	for _, name := range []string{"report.html", "sweep-down_kbps.svg"} {
		if strings.Contains(first[name], "<i>") || strings.Contains(first[name], "NaN") && name != "report.html" {
			t.Errorf("%s has markup from a name, or a figure that is not a number", name)
		}
	}
	if second := writtenSweep(t, dir, p, r); !maps.Equal(first, second) {
		t.Errorf("the second report differs, with %v", slices.Sorted(maps.Keys(second)))
	}
}

func TestHundredThousandPointsAreCutShort(t *testing.T) {
	for _, c := range []struct {
		axes grid.Axes
		note string
	}{
		{grid.Axes{counting("x", 100_000)}, "300 of 100000 values of x"},
		{grid.Axes{counting("x", 50), counting("y", 50), counting("z", 40)}, "24 of 40 panels"},
	} {
		p, r := sampleSweep(c.axes...)
		var table strings.Builder
		if err := Print(&table, p, r); err != nil || strings.Count(table.String(), "\n") > 2*terminalRows || !strings.Contains(table.String(), "100 of 99999 rows") {
			t.Errorf("got %v and a table of %d bytes", err, table.Len())
		}
		if notes := newSweepData(p, r, nil).sweepFigure(sweep.Delay).Notes; !strings.Contains(strings.Join(notes, " "), c.note) {
			t.Errorf("got %q, want %q", notes, c.note)
		}
	}
}

func TestTuneShowsTheWinnerOrWhatIsInTheWay(t *testing.T) {
	p, r := sampleSweep(counting("each", 2), counting("k", 2))
	best := tune.Candidate{Value: 11, Fits: true, Check: &tune.Check{
		Seed: 4, Seeds: 3, Value: 11.5, Budgets: []result.Verdict{{Budget: "down_kbps <= 12", Value: new(11.25), Met: new(true)}},
	}}
	won := tune.Choice{Ranking: []tune.Candidate{best}, Best: &best, Front: []tune.Candidate{best}, TOML: "[netcode]\nk = 0\n"}
	lost := tune.Choice{Nearest: &tune.Miss{Candidate: tune.Candidate{Point: 2, Value: 13}, Obstacle: "misses it"}}
	wonFor, lostFor := won, lost
	wonFor.For, lostFor.For = []string{"0"}, []string{"1"}
	for _, c := range []struct {
		choices []tune.Choice
		want    []string
	}{
		{[]tune.Choice{won}, []string{"Best: naive with each=0 k=0", "3 fresh seeds from 4", "down_kbps <= 12 11.0 kbit/s met 11.2 kbit/s met", "[netcode] k = 0"}},
		{[]tune.Choice{lost}, []string{"Nothing fits. The nearest, naive with each=1 k=0, misses it.", "13.0 kbit/s MISSED"}},
		{[]tune.Choice{wonFor, lostFor}, []string{"1 of the 2 values of each", "For each=0: naive with k=0 is best, at 11.0 ms", "0 naive 0 11.0 11.5", "1 - - - - Nothing fits. The nearest, naive with k=0, misses it."}},
	} {
		tuning := &tune.Tuning{Results: r, Objective: tune.Objective{Figure: sweep.Delay}, ForEach: len(c.choices) - 1, Choices: c.choices}
		var table strings.Builder
		if err := PrintTuning(&table, p, tuning); err != nil {
			t.Fatal(err)
		}
		for _, want := range c.want {
			if !strings.Contains(strings.Join(strings.Fields(table.String()), " "), want) {
				t.Errorf("%q is not in\n%s", want, &table)
			}
		}
		svg, err := newSweepData(p, r, tuning).paretoFigure().SVG()
		if got, want := strings.Contains(string(svg), ">winner<"), c.choices[0].Best != nil; err != nil || got != want {
			t.Errorf("got %v and a marked winner %t, want %t", err, got, want)
		}
	}
}

func TestASweepOfAProgramChartsOnlyWhatItShowed(t *testing.T) {
	mine := []sweep.Variant{{Name: "mine", Model: string(plan.Program), Figures: []sweep.Figure{{Value: 20}, {Value: math.NaN()}}}}
	s := newSweepData(new(grid.Setup), &sweep.Results{Figures: []string{sweep.Delay, "game_speed"}, Points: []sweep.Point{{Variants: mine}}}, nil)
	if got := s.known(alwaysCharted); !slices.Equal(got, []string{sweep.Delay}) {
		t.Errorf("charts of %v", got)
	}
	var table strings.Builder
	if err := Print(&table, s.setup, s.Results); err != nil {
		t.Fatal(err)
	}
	reporttest.CheckWords(t, "the table", table.String(), []string{"20.0", "No game_speed for mine: " + words.NotPrinted}, []string{" -\n"})
}
