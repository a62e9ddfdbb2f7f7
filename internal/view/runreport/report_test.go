package runreport

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/base/jsonout"
	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/dev/reporttest"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

func TestTableShowsFiguresDashesAndEachNoteOnce(t *testing.T) {
	p, r := reporttest.Sample(2, plan.Naive, plan.Predicted)
	r.Variants[0].Notes = []string{"Everyone's.", "Only one's.", "By the way."}
	r.Variants[0].Asides = []string{"By the way."}
	r.Variants[1].Notes = []string{"Everyone's."}
	r.Variants[1].Metrics["own_error"] = result.Value{Spread: &result.Spread{N: 9, Mean: 0.001}}
	r.Variants[1].Metrics["remote_error"] = result.Value{Spread: &result.Spread{}}
	var got strings.Builder
	if err := Print(&got, p, r); err != nil {
		t.Fatal(err)
	}
	reporttest.CheckWords(t, "the terminal", got.String(), []string{
		"30 s\n\n- ", "\n\nEveryone's.\nnaive: Only one's.\n\n",
		"naive        1.0     50.0    95.0     50.0  50.00   50.00   50.00            -     1.0  1.000",
		"predicted    1.0     50.0    95.0     50.0  <0.01       -   50.00          1.0     1.0  1.000",
	}, []string{"By the way."})
	reporttest.CheckWords(t, "the page", written(t, t.TempDir(), p, r)["report.html"], []string{"By the way."}, nil)
}

func TestSecondReportReplacesTheFirstByteForByte(t *testing.T) {
	p, r := reporttest.Sample(2, plan.Reconciled)
	dir := t.TempDir()
	first := written(t, dir, p, r)
	want := "bandwidth.png bandwidth.svg error.png error.svg input-delay.png input-delay.svg report.files report.html results.json stages.png stages.svg summary.csv summary.md timeline.csv"
	if got := strings.Join(slices.Sorted(maps.Keys(first)), " "); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if !maps.Equal(first, written(t, dir, p, r)) {
		t.Error("the second report differs")
	}
	var printed strings.Builder
	if err := jsonout.Indented(&printed, r); err != nil || printed.String() != first["results.json"] {
		t.Errorf("JSON differs from results.json, with error %v", err)
	}
	if outside := regexp.MustCompile(`<script|url\(|(src|href)="[^#d]`).FindString(first["report.html"]); outside != "" {
		t.Errorf("the page is not self-contained: %s", outside)
	}
}

func TestDeadLinkShowsNoSamplesAndNoZeros(t *testing.T) {
	p, r := reporttest.Sample(1, plan.Lockstep)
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
	p, r := reporttest.Sample(1, plan.Naive)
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
	if err := Print(&table, p, r); err != nil || strings.Contains(table.String(), "\x1b") {
		t.Errorf("got %v and %q", err, &table)
	}
}

func TestSummaryHasARowForAllAndForEachPlayer(t *testing.T) {
	_, r := reporttest.Sample(2, plan.Naive, plan.Predicted)
	data, err := summaryCSV(r)
	var got []string
	for _, row := range reporttest.Records(t, data, err) {
		got = append(got, row["variant"]+" "+row["player"]+" "+row["own_error.p95"]+" "+row["corrections_per_min"])
	}
	want := []string{"naive (all) 95 ", "naive p1 95 ", "naive p2 95 ", "predicted (all) 95 1", "predicted p1 95 1", "predicted p2 95 1"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTimelineLeavesAGapEmpty(t *testing.T) {
	data, err := timelineCSV(reporttest.Sample(1, plan.Naive))
	rows := reporttest.Records(t, data, err)
	for i, want := range map[int]string{0: "0 0.1 0 ", 3: "0.3 0.4 2 3", 299: "29.9 30 2 5"} {
		if got := rows[i]["from_s"] + " " + rows[i]["to_s"] + " " + rows[i]["own_error.n"] + " " + rows[i]["own_error.mean"]; got != want {
			t.Errorf("row %d: got %q, want %q", i, got, want)
		}
	}
}

func TestRollbacksAreCountedForEachPlayerAndMinute(t *testing.T) {
	p, r := reporttest.Sample(4, plan.Rollback)
	p.Seeds = 5 // 1000 rollbacks in 5 half minutes: among four players, and for one
	page, err := renderPage(newOpening(p, r), nil, nil, nil)
	if err != nil || strings.Count(string(page), "<td>100.0</td>") != 1 || strings.Count(string(page), "<td>400.0</td>") != 4 {
		t.Errorf("the page lacks 100 a minute in the summary or 400 for each player, with error %v", err)
	}
}

func TestDesyncLeadsThePage(t *testing.T) {
	p, r := reporttest.Sample(2, plan.Lockstep)
	d := &result.Desync{Tick: 77, Peers: []string{"p1", "p2"}, Entity: "avatar[1]", Field: "x", Values: []string{"3", "4"}}
	r.Variants[0].Matches = []result.Outcome{{Seed: 1}, {Seed: 2, Desync: d}}
	page, err := renderPage(newOpening(p, r), nil, nil, nil)
	top, _, _ := strings.Cut(string(page), `id="summary"`)
	for _, want := range []string{"Desync in 1 of 2 matches", ">77<", ">avatar[1]<", ">x<", "p1 has 3, p2 has 4"} {
		if err != nil || !strings.Contains(top, want) {
			t.Errorf("got %v, and no %q above the summary", err, want)
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	p, r := reporttest.Sample(4, plan.Models...)
	dir := b.TempDir()
	for b.Loop() {
		reporttest.WriteIn(b, dir, func(f *outdir.Folder) error { return Write(b.Context(), f, p, r, nil) })
	}
}

// written writes a report and returns its files' text by name.
func written(t *testing.T, dir string, p *plan.Plan, r *result.Results) map[string]string {
	t.Helper()
	reporttest.WriteIn(t, dir, func(f *outdir.Folder) error { return Write(t.Context(), f, p, r, nil) })
	return reporttest.FilesIn(t, dir)
}
