package tune

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/netlab/netlab/internal/tool/sweep"
)

var problems = flag.Int("problems", 2, "how many random searches to race against the whole play")

// randomSearch returns a scenario, an objective and some axes. Its budgets bite, since their limits are what a middling point gives.
func randomSearch(t *testing.T, random *rand.Rand) (toml string, search Search, vary []string) {
	oneOf := func(texts ...string) string { return texts[random.IntN(len(texts))] }
	model := oneOf("naive", "reconciled", "reconciled", "lockstep", "rollback")
	toml = fmt.Sprintf("seed = %d\nseeds = 3\nduration = '20s'\nplayers = %d\nlink.rtt = '%dms'\nlink.jitter = '%dms'\nlink.loss = '%d%%'\n[[variant]]\nmodel = '%s'\n",
		random.IntN(1000), 2+random.IntN(2), 30+random.IntN(150), random.IntN(15), random.IntN(5), model)
	figures := []string{"remote_delay_ms.mean", "remote_delay_ms.p95", "input_delay_ms.p95", "remote_error.p95", "remote_jump.mean", "down_kbps", "up_kbps"}
	vary = []string{"tick_rate=30,60", "snapshot_rate=10,15,20,30", "interp_delay=40ms,70ms,100ms,150ms"}
	middling := map[string]string{"tick_rate": oneOf("30", "60"), "snapshot_rate": oneOf("15", "20"), "interp_delay": oneOf("70ms", "100ms")}
	if model == "lockstep" || model == "rollback" {
		vary, figures = []string{"tick_rate=20,30,45,60", "input_delay_ticks=1..8:1"}, append(figures, "stall_pct")
		middling = map[string]string{"tick_rate": oneOf("30", "45"), "input_delay_ticks": oneOf("4", "6")}
	}
	random.Shuffle(len(figures), func(i, j int) { figures[i], figures[j] = figures[j], figures[i] })
	played, budgets := runWith(t, toml, middling)[0], ""
	for _, figure := range figures[1 : 2+random.IntN(2)] {
		budgets += fmt.Sprintf("'%s <= %.2f', ", figure, worst(played, figure)*(1+0.3*random.Float64()))
	}
	return "budgets = [" + budgets + "]\n" + toml, least(figures[0]), vary
}

func TestARaceFindsTheWinnerOfTheWholePlayOrOneAsGood(t *testing.T) {
	missed, same, inFull, points := 0, 0, 0, 0
	for n := range *problems {
		toml, search, vary := randomSearch(t, rand.New(rand.NewPCG(uint64(n), 1)))
		raced := tune(t, search, toml, vary...)
		search.Exhaustive = true
		whole := tune(t, search, toml, vary...)
		points, inFull = points+len(raced.Points), inFull+len(raced.Points)-len(raced.Choices[0].Early)
		got, want := raced.Choices[0].Best, whole.Choices[0].Best
		switch {
		case got == nil && want == nil, got != nil && want != nil && got.Point == want.Point:
			same++
		case got == nil || want == nil:
			missed++
			t.Logf("search %d: the race found %v, and the whole play %v", n, got, want)
		default:
			f := whole.Points[want.Point].Variants[0].Figures[slices.Index(whole.Figures, search.Objective.Figure)]
			if got.Value-want.Value > f.High-f.Value {
				missed++
				t.Logf("search %d for %s: %s gives %v, but %s gives %v", n, search.Objective.Figure, raced.Name(*got), got.Value, whole.Name(*want), want.Value)
			}
		}
	}
	t.Logf("of %d searches, %d had the same winner and %d a worse one; %d of %d points were played in full", *problems, same, missed, inFull, points)
	if 20*missed > *problems || 2*inFull > points {
		t.Error("want at most 5% with a worse winner, and at most half of the points played in full")
	}
}

const raceable = "seeds = 3\nduration = '5s'\nwarmup = '1s'\nplayers = 2\nlink.rtt = '80ms'\n"

// The way takes 40 ms or 90 ms, which is 3 or 6 ticks. A shorter delay stalls, and each longer one adds a tick.
func TestARaceKeepsTheSettingThatIsBestForAllLinks(t *testing.T) {
	search := least("input_delay_ms.mean")
	search.ForEach = 1
	tuning := tune(t, search, raceable+"budgets = ['stall_pct <= 0']\n"+lockstep, "link.rtt=80ms,180ms", "input_delay_ticks=1..16:1")
	const with = "lockstep with input_delay_ticks="
	wantWinners(t, tuning, with+"3", with+"6")
	if len(tuning.ForAll) != 2 || tuning.Name(tuning.ForAll[0]) != with+"6" || len(tuning.Choices[0].Early) < 6 {
		t.Errorf("got %v for all links, and dropped %v early", tuning.ForAll, tuning.Choices[0].Early)
	}
}

func TestARaceInWhichNothingFitsStillHasTheNearestMiss(t *testing.T) {
	tuning := tune(t, least(sweep.Delay), raceable+"budgets = ['down_pps <= 5']\n[[variant]]\nname = 'naive'", "snapshot_rate=10..40:2")
	if miss := tuning.Choices[0].Nearest; miss == nil || miss.Point != 0 || math.IsNaN(miss.Value) || tuning.Choices[0].Early == nil {
		t.Errorf("got %+v, want the 10 snapshots a second with their figures, and others dropped early", miss)
	}
}
