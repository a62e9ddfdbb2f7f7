package sweep

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario/plan"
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
	w := open(t, g, dir, Shard{})
	played := must(w.Play(t.Context(), runner.Options{}))
	set := map[string]string{"link.rtt": "50ms"}
	run := runWith(t, manySeeds, set)
	if want := fmt.Sprintf("%s\n %s\n]}\n", JSONMark, must(compact(FullPoint{Set: set, Variants: run}))); jsonOf(t, played) != want {
		t.Error("the point's bytes differ from its run's")
	}
	var seeds []float64
	for _, m := range run[1].Matches {
		seeds = append(seeds, m.Metrics[Bandwidth].Number)
	}
	got := must(played.Results(t.Context())).Points[0].Variants[1]
	if want := figureOf(run[1], Bandwidth, seeds); got.Seeds != 201 || got.Figures[5] != want || want.Margin == 0 {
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
	if kept := open(t, g, dir, Shard{}).Kept; kept != 0 {
		t.Error("a point with a damaged batch is kept")
	}
}

func TestBatchesKeepTheSeedsOrderAndShowALateDesync(t *testing.T) {
	const seeds = 2*batchSize + 50
	var file strings.Builder
	file.WriteString(journalMark + journalVersion + "\n")
	file.Write(line(headerTag, []byte(`{"Axes":[{"Values":["1"]}]}`)))
	b := newBatcher(&file, &plan.Plan{Seeds: seeds, Variants: make([]plan.Variant, 1)})
	for _, from := range []int{seeds - 30, 0} { // the first try breaks off
		for i := seeds - 1; i >= from; i-- {
			m := result.Outcome{Seed: uint64(i), Hash: "0"}
			if i == 170 || i == 230 {
				m.Desync = &result.Desync{Tick: 7, Entity: "ball", Field: "x"}
			}
			b.add(0, i, m)
		}
	}
	file.Write(line("0,"+strings.Join(b.names[0], ","), must(compact(FullPoint{Variants: []result.Variant{{Matches: b.first[0]}}}))))

	played := join(must(readJournal("test", strings.NewReader(file.String()))))
	if got := must(played.Results(t.Context())).Points[0].Variants[0].Desync; got != "desynced with seed 170 at tick 7, in ball.x" {
		t.Errorf("the desync is %q", got)
	}
	var sweep struct{ Points []FullPoint }
	if err := json.Unmarshal([]byte(jsonOf(t, played)), &sweep); err != nil || len(sweep.Points[0].Variants[0].Matches) != seeds {
		t.Fatal("matches are lost", err)
	}
	for i, m := range sweep.Points[0].Variants[0].Matches {
		if m.Seed != uint64(i) {
			t.Fatalf("match %d has seed %d", i, m.Seed)
		}
	}
}

func TestEachOfManyVariantsGetsOnlyItsOwnBatches(t *testing.T) {
	const variants, seeds = 11, batchSize + 1 // the numbers 1 and 10 start alike
	var file strings.Builder
	file.WriteString(journalMark + journalVersion + "\n")
	file.Write(line(headerTag, []byte(`{"Axes":[{"Values":["1"]}]}`)))
	b := newBatcher(&file, &plan.Plan{Seeds: seeds, Variants: make([]plan.Variant, variants)})
	var point FullPoint
	tag := "0"
	for variant := range variants {
		for i := range seeds {
			b.add(variant, i, result.Outcome{Seed: uint64(i), Hash: "0"})
		}
		point.Variants = append(point.Variants, result.Variant{Matches: b.first[variant]})
		tag += "," + b.names[variant][0]
	}
	file.Write(line(tag, must(compact(point))))

	played := join(must(readJournal("test", strings.NewReader(file.String()))))
	var sweep struct{ Points []FullPoint }
	if err := json.Unmarshal([]byte(jsonOf(t, played)), &sweep); err != nil {
		t.Fatal(err)
	}
	for variant := range variants {
		if got := len(sweep.Points[0].Variants[variant].Matches); got != seeds {
			t.Errorf("variant %d has %d matches, want %d", variant, got, seeds)
		}
	}
}
