package report

import (
	"encoding/csv"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/lab/link"
	"github.com/netlab/netlab/lab/result"
)

func TestTableShowsFiguresDashesAndEachNoteOnce(t *testing.T) {
	p, r := sample(2, plan.Naive, plan.Predicted)
	r.Variants[0].Notes = []string{"Everyone's.", "Only one's."}
	r.Variants[1].Notes = []string{"Everyone's."}
	r.Variants[1].Metrics["own_error"] = result.Value{Spread: &result.Spread{N: 9, Mean: 0.001}}
	r.Variants[1].Metrics["remote_error"] = result.Value{Spread: &result.Spread{}}
	const want = `Sample
2 players · 120 ms round trip · 5 ms jitter · 7% loss each way · 1 event · 30 s

           round    input   input   remote    own  remote  remote                 hits   game
            trip    delay   delay    delay  error   error    jump  corrections  agreed  speed      up    down
variant       ms  mean ms  p95 ms  mean ms   mean    mean    mean     a minute       %         kbit/s  kbit/s
naive        1.0     50.0    95.0     50.0  50.00   50.00   50.00            -     1.0  1.000     1.0     1.0
predicted    1.0     50.0    95.0     50.0  <0.01       -   50.00          1.0     1.0  1.000     1.0     1.0

Everyone's.
naive: Only one's.

What to take away
- predicted comes out ahead: it beats naive in own error, and pays nothing clear for it.
`
	var got strings.Builder
	if err := Table(&got, p, r); err != nil || got.String() != want {
		t.Errorf("got %v and\n%s\nwant\n%s", err, &got, want)
	}
}

func TestConditionsGiveRangesWhenLinksDiffer(t *testing.T) {
	p, _ := sample(2, plan.Naive)
	p.Seeds, p.Events = 3, nil
	p.Players[1].Link.Up.Base = link.Config{Delay: 190 * time.Millisecond, Loss: 0.1, Burst: time.Second, Rate: 1e6}
	const want = "2 players · 120–250 ms round trip · 0–5 ms jitter · 7–10% burst loss each way · 1000 kbit/s limit · 30 s × 3 seeds"
	if got := conditions(p); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSecondReportReplacesTheFirstByteForByte(t *testing.T) {
	p, r := sample(2, plan.Reconciled)
	dir := t.TempDir()
	first := written(t, dir, p, r)
	want := "bandwidth.png bandwidth.svg error.png error.svg input-delay.png input-delay.svg report.html results.json stages.png stages.svg summary.csv timeline.csv"
	if got := strings.Join(slices.Sorted(maps.Keys(first)), " "); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if !maps.Equal(first, written(t, dir, p, r)) {
		t.Error("the second report differs")
	}
	var printed strings.Builder
	if err := JSON(&printed, r); err != nil || printed.String() != first["results.json"] {
		t.Errorf("JSON differs from results.json, with error %v", err)
	}
	if outside := regexp.MustCompile(`<script|url\(|(src|href)="[^#d]`).FindString(first["report.html"]); outside != "" {
		t.Errorf("the page is not self-contained: %s", outside)
	}
}

func TestDeadLinkShowsNoSamplesAndNoZeros(t *testing.T) {
	p, r := sample(1, plan.Lockstep)
	v := &r.Variants[0]
	v.Metrics = result.Metrics{"own_error": {Spread: &result.Spread{}}}
	v.Charts = result.Charts{Timelines: map[string][]result.Bucket{"own_error": make([]result.Bucket, 300)}}
	v.Links = []result.Link{{From: "p1", To: plan.Server, Sent: 9, Lost: 9}, {From: plan.Server, To: "p1"}}
	v.Notes, p.Warnings = []string{"Nothing arrived."}, []string{"A warning."}
	files := written(t, t.TempDir(), p, r)
	for name, text := range files {
		empty := 3
		if name == "stages.svg" { // which has no timeline
			empty = 2
		}
		if strings.HasSuffix(name, ".svg") && strings.Count(text, "no samples") != empty {
			t.Errorf("%s does not mark both lanes and the timeline as empty", name)
		}
		if strings.HasSuffix(name, ".svg") && !strings.Contains(text, "Nothing arrived.") {
			t.Errorf("%s lacks the note", name)
		}
		if !strings.HasSuffix(name, ".png") && regexp.MustCompile(`[ >",](NaN|[+-]Inf)\b`).MatchString(text) {
			t.Errorf("%s has a figure that is not a number", name)
		}
	}
	if page := files["report.html"]; !strings.Contains(page, "Nothing arrived.") || !strings.Contains(page, "A warning.") {
		t.Error("the page lacks the note or the warning")
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const odd = "=<i>\x1b[2J"
	p, r := sample(1, plan.Naive)
	p.Title, p.Events[0].Name, r.Variants[0].Name, r.Variants[0].Players[0].Name = odd, odd, odd, odd
	files := written(t, t.TempDir(), p, r)
	for _, name := range []string{"report.html", "error.svg"} {
		if strings.Contains(files[name], "<i>") || !strings.Contains(files[name], "=&lt;i&gt;") {
			t.Errorf("%s does not escape the name", name)
		}
	}
	for _, name := range []string{"summary.csv", "timeline.csv"} {
		if regexp.MustCompile(`[\n,]"?=`).MatchString(files[name]) {
			t.Errorf("%s has a formula", name)
		}
	}
	var table strings.Builder
	if err := Table(&table, p, r); err != nil || strings.Contains(table.String(), "\x1b") {
		t.Errorf("got %v and %q", err, &table)
	}
}

// records reads a CSV file into a map for each row.
func records(t *testing.T, data []byte, err error) []map[string]string {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var all []map[string]string
	for _, row := range rows[1:] {
		record := map[string]string{}
		for i, name := range rows[0] {
			record[name] = row[i]
		}
		all = append(all, record)
	}
	return all
}

func TestSummaryHasARowForAllAndForEachPlayer(t *testing.T) {
	_, r := sample(2, plan.Naive, plan.Predicted)
	data, err := summaryCSV(r)
	var got []string
	for _, row := range records(t, data, err) {
		got = append(got, row["variant"]+" "+row["player"]+" "+row["own_error.p95"]+" "+row["corrections_per_min"])
	}
	want := []string{"naive (all) 95 ", "naive p1 95 ", "naive p2 95 ", "predicted (all) 95 1", "predicted p1 95 1", "predicted p2 95 1"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTimelineLeavesAGapEmpty(t *testing.T) {
	data, err := timelineCSV(sample(1, plan.Naive))
	rows := records(t, data, err)
	for i, want := range map[int]string{0: "0 0.1 0 ", 3: "0.3 0.4 2 3", 299: "29.9 30 2 5"} {
		if got := rows[i]["from_s"] + " " + rows[i]["to_s"] + " " + rows[i]["own_error.n"] + " " + rows[i]["own_error.mean"]; got != want {
			t.Errorf("row %d: got %q, want %q", i, got, want)
		}
	}
}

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

func TestAlikeLinksShareARowWeightedByPackets(t *testing.T) {
	rows := newLinkTable([]result.Link{
		{From: "a", To: plan.Server, Sent: 100, Lost: 100},
		{From: "b", To: plan.Server, Sent: 100, DelayMS: result.Spread{N: 100, Mean: 10, Min: 8, Max: 12}},
		{From: "c", To: plan.Server, Sent: 300, DelayMS: result.Spread{N: 300, Mean: 30, Min: 20, Max: 40}},
		{From: plan.Server, To: "a"},
	}).Rows
	want := []pair{{"0", "25.0"}, {"0", "8.0–40.0"}, {"0", "20.00"}}
	if len(rows) != 2 || rows[0].Ends() != "3 players → server" || !slices.Equal(rows[0].Pairs()[:3], want) {
		t.Errorf("got %+v", rows)
	}
}

func TestManyDifferentLinksAreCutShort(t *testing.T) {
	_, r := sample(256, plan.Naive)
	links := r.Variants[0].Links
	for i := range links {
		links[i].Configured.DelayMS = float64(i)
	}
	if got := newLinkTable(links); len(got.Rows) != 32 || got.Omitted != 480 {
		t.Errorf("got %d rows and %d left out, want 32 and 480", len(got.Rows), got.Omitted)
	}
}

func TestOverlappingEventsAreAllNamed(t *testing.T) {
	p, r := sample(1, plan.Naive)
	p.Events = append(p.Events, plan.Event{Name: "hitch", At: 10 * time.Second, For: time.Millisecond})
	if svg, err := topics[0].figure(p, r).SVG(); err != nil || !strings.Contains(string(svg), ">outage, hitch<") {
		t.Errorf("the chart lacks a label with both names, with error %v", err)
	}
}

func TestChartOfTooManyVariantsSaysSo(t *testing.T) {
	p, r := sample(1, slices.Repeat([]plan.Model{plan.Naive}, 30)...)
	if got := topics[0].figure(p, r).Subtitle; !strings.HasSuffix(got, "the first 24 of 30 variants") {
		t.Errorf("got %q", got)
	}
}

func TestRollbacksAreCountedForEachPlayerAndMinute(t *testing.T) {
	p, r := sample(4, plan.Rollback)
	p.Seeds = 5 // 1000 rollbacks in 5 half minutes: among four players, and for one
	page, err := renderPage(p, r, nil, nil)
	if err != nil || strings.Count(string(page), "<td>100.0</td>") != 1 || strings.Count(string(page), "<td>400.0</td>") != 4 {
		t.Errorf("the page lacks 100 a minute in the summary or 400 for each player, with error %v", err)
	}
}

func TestDesyncLeadsThePage(t *testing.T) {
	p, r := sample(2, plan.Lockstep)
	d := &result.Desync{Tick: 77, Peers: []string{"p1", "p2"}, Entity: "avatar[1]", Field: "x", Values: []string{"3", "4"}}
	r.Variants[0].Matches = []result.Outcome{{Seed: 1}, {Seed: 2, Desync: d}}
	page, err := renderPage(p, r, nil, nil)
	top, _, _ := strings.Cut(string(page), `id="summary"`)
	for _, want := range []string{"Desync in 1 of 2 matches", ">77<", ">avatar[1]<", ">x<", "p1 has 3, p2 has 4"} {
		if err != nil || !strings.Contains(top, want) {
			t.Errorf("got %v, and no %q above the summary", err, want)
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	p, r := sample(4, plan.Models...)
	dir := b.TempDir()
	for b.Loop() {
		if err := Write(b.Context(), dir, p, r, nil); err != nil {
			b.Fatal(err)
		}
	}
}
