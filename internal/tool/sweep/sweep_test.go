package sweep

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/tool/grid"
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

var pool = jobs.NewPool(0)

func gridOf(build, toml string, vary ...string) *grid.Grid {
	var axes grid.Axes
	for _, text := range vary {
		axes = append(axes, must(grid.ParseAxis(text)))
	}
	return must(grid.New(context.Background(), must(scenario.Parse("test", []byte(toml))), axes, build))
}

func open(t testing.TB, g *grid.Grid, dir string, shard jobs.Shard) *jobs.Work {
	w := must(Jobs(g, runner.Options{Pool: pool}).Open(dir, shard))
	t.Cleanup(func() { w.Close() })
	return w
}

func finish(t testing.TB, w *jobs.Work, figures ...string) *Results {
	return must(Read(t.Context(), must(grid.Read(must(w.Do(t.Context(), pool, nil)))), pool, figures...))
}

func playAll(t testing.TB, g *grid.Grid, figures ...string) *Results {
	return finish(t, open(t, g, t.TempDir(), jobs.Shard{}), figures...)
}

func jsonOf(t testing.TB, r *Results) string {
	var out strings.Builder
	if err := r.JSON(&out); err != nil {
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
	r := playAll(t, g, "input_delay_ms.mean")
	for v, want := range []float64{1, 0} {
		delay := func(point int) float64 { return r.Points[point].Variants[v].Figures[len(Headline)].Value }
		if slope := (delay(1) - delay(0)) / 300; !(math.Abs(slope-want) < 0.01) {
			t.Errorf("%s has slope %v, want %v", r.Points[0].Variants[v].Name, slope, want)
		}
	}
}

func TestAFigureThatNoVariantHasIsDroppedAlone(t *testing.T) {
	r := Results{Figures: []string{Missing, Timed}, Points: []Point{{Variants: []Variant{{Figures: []Figure{{Value: math.NaN()}, {Value: 80}}}}}}}
	r.dropIfAbsent(1)
	r.dropIfAbsent(0)
	if left := r.Points[0].Variants[0].Figures; !slices.Equal(r.Figures, []string{Timed}) || len(left) != 1 || left[0].Value != 80 {
		t.Errorf("%v are left, as %v", r.Figures, left)
	}
}

func TestAnInterruptedSweepCarriesOnEvenIfCutMidLine(t *testing.T) {
	g, dir := gridOf("a", short+servers, "link.rtt=10ms..40ms:10ms"), t.TempDir()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	oneCore := jobs.NewPool(1)
	w := must(Jobs(g, runner.Options{Pool: oneCore}).Open(dir, jobs.Shard{}))
	defer w.Close()
	_, err := w.Do(ctx, oneCore, func(done, total time.Duration) {
		if done > total*8/10 {
			interrupt()
		}
	})
	if kept := open(t, g, dir, jobs.Shard{}).Kept; err == nil || kept != 3 {
		t.Fatalf("kept %d points after %v", kept, err)
	}
	if err := os.Truncate(w.Path(), must(os.Stat(w.Path())).Size()-100); err != nil {
		t.Fatal(err)
	}
	w = open(t, g, dir, jobs.Shard{})
	if w.Kept != 2 || jsonOf(t, finish(t, w)) != jsonOf(t, playAll(t, g)) {
		t.Errorf("with %d points kept, the results differ from an unbroken sweep's", w.Kept)
	}
}

func TestAnotherSweepsPointsAreNeverKept(t *testing.T) {
	const vary = "link.rtt=10ms,20ms"
	for name, other := range map[string]*grid.Grid{
		"build": gridOf("b", short, vary), "scenario": gridOf("a", short+"seed = 2", vary), "axis": gridOf("a", short, "link.rtt=10ms,30ms"),
	} {
		for _, shard := range []jobs.Shard{{}, {Index: 1, Count: 1}} {
			dir := t.TempDir()
			finish(t, open(t, gridOf("a", short, vary), dir, shard))
			if kept := open(t, other, dir, shard).Kept; kept != 0 {
				t.Errorf("another %s kept %d points", name, kept)
			}
		}
	}
}

func TestShardsOfTwoBuildsOrUnfinishedAreRefused(t *testing.T) {
	for second, want := range map[string]string{"a": "unfinished", "b": "different builds"} {
		dir := t.TempDir()
		for i, build := range []string{"a", second} {
			open(t, gridOf(build, short+servers, "link.rtt=10ms,20ms"), dir, jobs.Shard{Index: i + 1, Count: 2})
		}
		_, done, err := jobs.Merge([]string{dir})
		if done(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzJournal(f *testing.F) {
	w := open(f, gridOf("", short+"[[variant]]\nname = 'naive'", "seed=1,2"), f.TempDir(), jobs.Shard{Index: 1, Count: 2})
	finish(f, w)
	whole := string(must(os.ReadFile(w.Path())))
	f.Add(whole, false)
	f.Add(whole[:len(whole)/2], false)
	f.Add(`header {"Axes":[{"Values":["1"]}],"Shard":{"Index":1,"Count":1}}`+"\n"+`0 {"variants":[{"matches":[{"desync":{}}]}]}`, true)
	f.Add(`header {"Axes":[{"Values":["1"]}],"Shard":{"Index":1,"Count":1}}`+"\n0-a [{}]\n"+`0,0-a {"variants":[{}]}`, true)
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string, sign bool) {
		if sign { // or the checksums would keep the fuzzer from the rest
			signed := "netlab sweep journal 1\n"
			for body := range strings.SplitSeq(text, "\n") {
				signed += fmt.Sprintf("%08x %s\n", crc32.ChecksumIEEE([]byte(body)), body)
			}
			text = signed
		}
		path := filepath.Join(dir, "shard-1.journal")
		_ = os.Remove(path) // writing over a file waits for the disk
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		merged, done, err := jobs.Merge([]string{dir})
		defer done()
		if err != nil {
			return
		}
		played, err := grid.Read(merged)
		if err != nil || played.Study != nil {
			return
		}
		r, err := Read(t.Context(), played, pool)
		if err != nil {
			return
		}
		if len(r.Points) != r.Axes.Points() {
			t.Errorf("%d of %d points passed as whole", len(r.Points), r.Axes.Points())
		}
		var out strings.Builder
		if r.JSON(&out) == nil && !json.Valid([]byte(out.String())) {
			t.Errorf("not JSON: %s", &out)
		}
	})
}
