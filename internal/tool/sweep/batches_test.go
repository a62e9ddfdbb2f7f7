package sweep

import (
	"context"
	"encoding/json"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/lab/result"
)

// manySeeds has three batches for each variant. The last holds one match.
const manySeeds = `duration = '1s'
warmup = '0s'
seeds = 201
players = 1
netcode.tick_rate = 10
netcode.snapshot_rate = 10
link.loss = '20%'
budgets = ['down_kbps <= 20']
[[variant]]
name = ',"matches":null'
model = 'naive'
[[variant]]
name = 'predicted'
`

func TestAPointInBatchesEqualsARunAndIsUnfinishedWithoutOne(t *testing.T) {
	g, dir := gridOf("", manySeeds, "link.rtt=50ms"), t.TempDir()
	w := open(t, g, dir, jobs.Shard{})
	played := finish(t, w)
	set := map[string]string{"link.rtt": "50ms"}
	run := runWith(t, manySeeds, set)
	var point strings.Builder
	encoder := json.NewEncoder(&point)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(FullPoint{Set: set, Variants: run}) != nil || jsonOf(t, played) != JSONMark+"\n "+point.String()+"]}\n" {
		t.Error("the point's bytes differ from its run's")
	}
	got := played.Points[0].Variants[1]
	want, _ := verdict.IntervalOf(&run[1], Bandwidth)
	if f := got.Figures[5]; got.Seeds != 201 || f.Low != want.Low || f.High != want.High || f.Low == f.High {
		t.Errorf("%d seeds give %+v, want %+v", got.Seeds, got.Figures[5], want)
	}

	text := must(os.ReadFile(w.Path()))
	for line := range strings.Lines(string(text)) {
		if n := strings.Count(line, `"hash":`); n > 2*batchSize {
			t.Errorf("one line holds %d matches", n)
		}
	}
	text[regexp.MustCompile(`(?m)^\w+ 1-\w+ `).FindIndex(text)[1]]++
	if err := os.WriteFile(w.Path(), text, 0o600); err != nil {
		t.Fatal(err)
	}
	if kept := open(t, g, dir, jobs.Shard{}).Kept; kept != 0 {
		t.Error("a point with a damaged batch is kept")
	}
}

func TestEachVariantGetsItsOwnBatchesInTheSeedsOrderAndALateDesyncShows(t *testing.T) {
	const variants, seeds = 11, 2*batchSize + 50 // the numbers 1 and 10 start alike
	list := Jobs(gridOf("", "", "seed=1"), runner.Options{})
	list.Do = func(_ context.Context, job *jobs.Job) (any, error) {
		b, point := newBatcher(job, &plan.Plan{Seeds: seeds, Variants: make([]plan.Variant, variants)}), FullPoint{}
		for variant := range variants {
			for i := seeds - 1; i >= 0; i-- {
				m := result.Outcome{Seed: uint64(i), Hash: strconv.Itoa(variant)}
				if i == 170 || i == 230 {
					m.Desync = &result.Desync{Peers: []string{"p1", "p2"}, Tick: 7, Entity: "ball", Field: "x"}
				}
				b.add(variant, i, m)
			}
			point.Variants = append(point.Variants, result.Variant{Matches: b.first[variant]})
		}
		return point, b.err
	}
	w := must(list.Open(t.TempDir(), jobs.Shard{}))
	defer w.Close()
	played := finish(t, w)
	if got := played.Points[0].Variants[0].Desync; got != "desynced with seed 170: at tick 7, p1 and p2 differ in ball.x" {
		t.Errorf("the desync is %q", got)
	}
	var sweep struct{ Points []FullPoint }
	if err := json.Unmarshal([]byte(jsonOf(t, played)), &sweep); err != nil || len(sweep.Points[0].Variants) != variants {
		t.Fatal("variants are lost", err)
	}
	for variant, v := range sweep.Points[0].Variants {
		if len(v.Matches) != seeds {
			t.Fatalf("variant %d has %d matches, want %d", variant, len(v.Matches), seeds)
		}
		for i, m := range v.Matches {
			if m.Seed != uint64(i) || m.Hash != strconv.Itoa(variant) {
				t.Fatalf("match %d of variant %d is seed %d of variant %s", i, variant, m.Seed, m.Hash)
			}
		}
	}
}
