package sweep

import (
	"context"
	"encoding/json"
	"math"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/lab/result"
)

const (
	short   = "duration = '2s'\nwarmup = '1s'\n"
	servers = "[[variant]]\nname = 'naive'\n[[variant]]\nname = 'reconciled'\n"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func gridOf(build, toml string, vary ...string) *Grid {
	var axes []Axis
	for _, text := range vary {
		axes = append(axes, must(ParseAxis(text)))
	}
	return must(NewGrid(context.Background(), must(scenario.Parse("test", []byte(toml))), axes, build))
}

func open(t testing.TB, g *Grid, dir string, shard Shard) *Work {
	w := must(g.Open(dir, shard))
	t.Cleanup(func() { w.Close() })
	return w
}

func playAll(t testing.TB, g *Grid) *Played {
	return must(open(t, g, t.TempDir(), Shard{}).Play(t.Context(), runner.Options{}))
}

func jsonOf(t testing.TB, p *Played) string {
	var out strings.Builder
	if err := must(p.Results(t.Context())).JSON(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func runWith(t *testing.T, toml string, set map[string]string) []result.Variant {
	s := must(scenario.Parse("test", []byte(toml)))
	for key, value := range set {
		if err := s.Set(key, value); err != nil {
			t.Fatal(err)
		}
	}
	return must(runner.Run(t.Context(), s, runner.Options{})).Variants
}

func TestAPointEqualsARunWithItsSettings(t *testing.T) {
	const toml = short + "seeds = 2\nlink.loss = '5%'\nbudgets = ['down_kbps <= 20']\n"
	var sweep struct{ Points []FullPoint }
	text := jsonOf(t, playAll(t, gridOf("", toml, "link.rtt=20ms,90ms", "snapshot_rate=30,90")))
	if err := json.Unmarshal([]byte(text), &sweep); err != nil || len(sweep.Points) != 4 {
		t.Fatal(err, text)
	}
	for _, p := range sweep.Points {
		if p.Set["snapshot_rate"] == "90" {
			if !strings.HasPrefix(p.Skipped, "--vary snapshot_rate=90: ") {
				t.Errorf("%v is skipped for %q", p.Set, p.Skipped)
			}
		} else if !slices.Equal(must(json.Marshal(p.Variants)), must(json.Marshal(runWith(t, toml, p.Set)))) {
			t.Errorf("%v differs from its run", p.Set)
		}
	}
}

func TestNaiveDelayFollowsTheRoundTripAndReconciledDoesNot(t *testing.T) {
	g := gridOf("", "duration = '20s'\n"+servers, "link.rtt=50ms,350ms")
	r := must(playAll(t, g).Results(t.Context(), "input_delay_ms.mean"))
	for v, want := range []float64{1, 0} {
		delay := func(point int) float64 { return r.Points[point].Variants[v].Figures[len(Headline)].Value }
		if slope := (delay(1) - delay(0)) / 300; !(math.Abs(slope-want) < 0.01) {
			t.Errorf("%s has slope %v, want %v", r.Points[0].Variants[v].Name, slope, want)
		}
	}
}

func TestTheIntervalOfThreeSeedsIsStudents(t *testing.T) {
	// The tables give t = 4.303 for two degrees of freedom, and the deviation is 1.
	if f := figureOf(result.Variant{}, "x", []float64{1, 2, 3}); !(math.Abs(f.Margin-4.303/math.Sqrt(3)) < 1e-3) || !math.IsNaN(f.Value) {
		t.Errorf("got %+v", f)
	}
}

func TestAnInterruptedSweepCarriesOnEvenIfCutMidLine(t *testing.T) {
	g, dir := gridOf("a", short+servers, "link.rtt=10ms..40ms:10ms"), t.TempDir()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	w := open(t, g, dir, Shard{})
	_, err := w.Play(ctx, runner.Options{Pool: jobs.NewPool(1), Progress: func(done, total time.Duration) {
		if done > total*8/10 {
			interrupt()
		}
	}})
	if kept := open(t, g, dir, Shard{}).Kept; err == nil || kept != 3 {
		t.Fatalf("kept %d points after %v", kept, err)
	}
	if err := os.Truncate(w.Path(), must(os.Stat(w.Path())).Size()-100); err != nil {
		t.Fatal(err)
	}
	w = open(t, g, dir, Shard{})
	if w.Kept != 2 || jsonOf(t, must(w.Play(t.Context(), runner.Options{}))) != jsonOf(t, playAll(t, g)) {
		t.Errorf("with %d points kept, the results differ from an unbroken sweep's", w.Kept)
	}
}

func TestAnotherSweepsPointsAreNeverKept(t *testing.T) {
	const vary = "link.rtt=10ms,20ms"
	for name, other := range map[string]*Grid{
		"build": gridOf("b", short, vary), "scenario": gridOf("a", short+"seed = 2", vary), "axis": gridOf("a", short, "link.rtt=10ms,30ms"),
	} {
		for _, shard := range []Shard{{}, {1, 1}} {
			dir := t.TempDir()
			must(open(t, gridOf("a", short, vary), dir, shard).Play(t.Context(), runner.Options{}))
			if kept := open(t, other, dir, shard).Kept; kept != 0 {
				t.Errorf("another %s kept %d points", name, kept)
			}
		}
	}
}

func TestOnlyKnownSourceIsOneBuildOnEverySystem(t *testing.T) {
	source := func(system, revision, modified string, deps ...*debug.Module) (string, bool) {
		return sourceOf(&debug.BuildInfo{Deps: deps, Settings: []debug.BuildSetting{
			{Key: "GOOS", Value: system}, {Key: "vcs.revision", Value: revision}, {Key: "vcs.modified", Value: modified},
		}})
	}
	linux, known := source("linux", "a", "false")
	windows, _ := source("windows", "a", "false", &debug.Module{Sum: "h1:"})
	later, _ := source("linux", "b", "false")
	_, edited := source("linux", "a", "true")
	_, replaced := source("linux", "a", "false", &debug.Module{Replace: &debug.Module{Path: "../game"}})
	if !known || linux != windows || linux == later || edited || replaced {
		t.Error(known, linux, windows, later, edited, replaced)
	}
}

func TestShardsOfTwoBuildsOrUnfinishedAreRefused(t *testing.T) {
	for second, want := range map[string]string{"a": "unfinished", "b": "different builds"} {
		dir := t.TempDir()
		for i, build := range []string{"a", second} {
			open(t, gridOf(build, short+servers, "link.rtt=10ms,20ms"), dir, Shard{i + 1, 2})
		}
		_, done, err := Merge([]string{dir})
		if done(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzJournal(f *testing.F) {
	w := open(f, gridOf("", short+"[[variant]]\nname = 'naive'", "seed=1,2"), f.TempDir(), Shard{1, 2})
	must(w.Play(f.Context(), runner.Options{}))
	whole := string(must(os.ReadFile(w.Path())))
	f.Add(whole, false)
	f.Add(whole[:len(whole)/2], false)
	f.Add(`header {"Axes":[{"Values":["1"]}],"Shard":{"Index":1,"Count":1}}`+"\n"+`0 {"variants":[{"matches":[{"desync":{}}]}]}`, true)
	f.Add(`header {"Axes":[{"Values":["1"]}],"Shard":{"Index":1,"Count":1}}`+"\n0-a [{}]\n"+`0,0-a {"variants":[{}]}`, true)
	f.Fuzz(func(t *testing.T, text string, sign bool) {
		if sign { // or the checksums would keep the fuzzer from the rest
			signed := journalMark + journalVersion + "\n"
			for body := range strings.Lines(text) {
				tag, value, _ := strings.Cut(body, " ")
				signed += string(line(tag, []byte(strings.TrimSpace(value))))
			}
			text = signed
		}
		j, err := readJournal("fuzz", strings.NewReader(text))
		if err != nil || checkShards([]*journal{j}) != nil {
			return
		}
		r, err := join(j).Results(t.Context())
		if err != nil {
			return
		}
		if len(r.Points) != j.points() {
			t.Errorf("%d of %d points passed as whole", len(r.Points), j.points())
		}
		var out strings.Builder
		if r.JSON(&out) == nil && !json.Valid([]byte(out.String())) {
			t.Errorf("not JSON: %s", &out)
		}
	})
}
