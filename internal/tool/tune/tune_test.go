package tune

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/lab/result"
)

const lockstep = "[clock]\nphase = '0ms'\n[netcode]\nroute = 'direct'\ntime_sync = false\n[[variant]]\nname = 'lockstep'\n"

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

func tune(t *testing.T, search Search, toml string, vary ...string) *Tuning {
	var axes grid.Axes
	for _, text := range vary {
		axes = append(axes, must(grid.ParseAxis(text)))
	}
	g := must(grid.New(t.Context(), must(scenario.Parse("test", []byte(toml))), axes, ""))
	search.Options.Pool = jobs.NewPool(0)
	race := NewRace(g, search)
	w := must(race.Jobs().Open(t.TempDir(), jobs.Shard{}))
	defer w.Close()
	return must(race.Tune(t.Context(), must(grid.Read(must(w.Do(t.Context(), search.Options.Pool, nil))))))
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

func least(figure string) Search { return Search{Objective: Objective{Figure: figure}} }

func wantWinners(t *testing.T, tuning *Tuning, want ...string) {
	t.Helper()
	var got []string
	for _, choice := range tuning.Choices {
		if choice.Best != nil {
			got = append(got, tuning.Name(*choice.Best))
		}
	}
	if !slices.Equal(got, want) {
		t.Fatalf("the winners are %q, want %q", got, want)
	}
}

func worst(v result.Variant, figure string) (most float64) {
	for _, p := range v.Players {
		value, _ := p.Metrics.Get(figure)
		most = max(most, value)
	}
	return most
}

func TestTuneAgreesWithAnExhaustiveSearchAndItsTOMLPlaysTheWinner(t *testing.T) {
	const toml = short + "title = 'a # \"b\"'\nbudgets = ['down_kbps <= 15']\n[[player]]\nname = 'near'\n[[player]]\nname = 'far'\nlink.rtt = '150ms'\n" + servers
	want, best := "", math.Inf(1)
	for _, rate := range []string{"10", "20", "60"} {
		for _, delay := range []string{"150ms", "50ms", "100ms"} {
			for _, v := range runWith(t, toml, map[string]string{"snapshot_rate": rate, "interp_delay": delay}) {
				if value := worst(v, sweep.Error); worst(v, sweep.Bandwidth) <= 15 && worst(v, "frozen_pct") <= 5 && value < best {
					want, best = v.Name+" with snapshot_rate="+rate+" interp_delay="+delay, value
				}
			}
		}
	}
	tuning := tune(t, least(sweep.Error), toml, "snapshot_rate=10,20,60", "interp_delay=150ms,50ms,100ms")
	wantWinners(t, tuning, want)
	choice := tuning.Choices[0]
	if again := runWith(t, choice.TOML, nil); len(again) != 1 || worst(again[0], sweep.Error) != best || choice.Best.Value != best || len(choice.Ranking) == 18 {
		t.Errorf("this does not give %v, or no budget bit:\n%s", best, choice.TOML)
	}
}

func TestAStrictBudgetOnFreezesDoesNotAdmitASlowGame(t *testing.T) {
	// A frame runs four ticks, so it always runs some, and is never frozen. The way takes L = 12 ticks, and speed is D ÷ L.
	const slowFrames = "frame_rate = 15\nlink.delay = '200ms'\nbudgets = ['frozen_pct <= 1']\n"
	wantWinners(t, tune(t, least(sweep.Delay), short+slowFrames+lockstep, "input_delay_ticks=10,18"), "lockstep with input_delay_ticks=18")
}

func TestOracleP1TuneFindsTheOneWayDelayInTicks(t *testing.T) {
	search := least(sweep.Delay)
	search.ForEach = 1
	tuning := tune(t, search, short+"budgets = ['stall_pct <= 0']\n"+lockstep, "link.delay=45ms,50ms,120ms", "input_delay_ticks=1..10:1")
	const with = "lockstep with input_delay_ticks="
	wantWinners(t, tuning, with+"3", with+"3", with+"8")
}

func TestAFrozenGameDoesNotWin(t *testing.T) {
	wantWinners(t, tune(t, least("up_kbps"), short+"link.delay = '50ms'\n"+lockstep, "input_delay_ticks=1,2"))
	wantWinners(t, tune(t, least("remote_error.p95"), short+"[[variant]]\nname = 'naive'", "link.loss=100%,0%"), "naive with link.loss=0%")
}

func TestARadiusThatHoldsNobodyDoesNotWin(t *testing.T) {
	wantWinners(t, tune(t, least(sweep.Bandwidth), short+"[[variant]]\nname = 'naive'", "relevancy_radius=1,5000"), "naive with relevancy_radius=5000")
}

func TestSnappingBetweenSnapshotsIsNoFreeze(t *testing.T) {
	const snap = short + "[[variant]]\nname = 'naive'\nremote = 'snap'"
	wantWinners(t, tune(t, least("remote_delay_ms.mean"), snap, "tick_rate=20,120"), "naive with tick_rate=120")
}

func TestAFigureWithoutSamplesDoesNotWin(t *testing.T) {
	wantWinners(t, tune(t, least(sweep.Delay), short+"[[variant]]\nname = 'naive'", "script=wait 1s,move left 1s; wait 1s"), "naive with script=move left 1s; wait 1s")
}

func TestATieGoesToTheEarlierValue(t *testing.T) {
	for _, maximize := range []bool{false, true} {
		search := Search{Objective: Objective{"rtt_ms", maximize}}
		wantWinners(t, tune(t, search, short+servers, "snapshot_rate=30,20,60"), "naive with snapshot_rate=30")
	}
}

func TestALuckyWinnerFailsOnFreshSeedsAndTheNextWins(t *testing.T) {
	// A count is never close, so only the fresh seeds can catch this luck.
	const toml = short + "players = 1\nbudgets = ['correction.n <= 0']\nlink.loss = '2%'\n[[variant]]\nname = 'reconciled'"
	for n := range 30 {
		seed := strconv.Itoa(n)
		if v := runWith(t, toml, map[string]string{"seed": seed, "input_copies": "1"}); !*v[0].Budgets[0].Met {
			continue
		}
		tuning := tune(t, least("up_kbps"), "seed = "+seed+"\n"+toml, "input_copies=1,4")
		wantWinners(t, tuning, "reconciled with input_copies=4")
		if lucky := tuning.Choices[0].Ranking[0]; lucky.Point != 0 || !strings.Contains(lucky.Check.Obstacle, "correction.n <= 0") {
			t.Errorf("the first was %+v", lucky.Check)
		}
		return
	}
	t.Fatal("no seed is lucky")
}

func TestTheNearestMissNamesTheBudgetInTheWay(t *testing.T) {
	tuning := tune(t, least(sweep.Delay), short+"budgets = ['up_pps <= 100', 'down_pps <= 5']\n"+servers, "snapshot_rate=30,10,20")
	wantWinners(t, tuning)
	if miss := tuning.Choices[0].Nearest; miss.Point != 1 || miss.Obstacle != `misses "down_pps <= 5" with 10.0 packets/s for p1` {
		t.Errorf("got %+v", miss)
	}
}

func TestTheFrontKeepsOnlyWhatNothingBeats(t *testing.T) {
	r := &sweep.Results{Figures: []string{sweep.Delay, sweep.Error, sweep.Bandwidth}}
	var all []Candidate
	for i, c := range [][3]float64{{2, 2, 2}, {1, 3, 3}, {2, 2, 3}, {3, 3, 1}, {2, 2, 2}, {0, math.NaN(), 0}} {
		r.Points = append(r.Points, sweep.Point{Variants: []sweep.Variant{{Figures: []sweep.Figure{{Most: c[0]}, {Most: c[1]}, {Most: c[2]}}}}})
		all = append(all, Candidate{Point: i})
	}
	if front := (tuner{results: r}).front(all); !slices.Equal(front, []Candidate{{Point: 1}, {Point: 0}, {Point: 3}}) {
		t.Errorf("got %v", front)
	}
}

func TestTheFrontGoesByAnObjectiveThatIsMaximized(t *testing.T) {
	r := &sweep.Results{Figures: []string{sweep.Delay, sweep.Error, sweep.Bandwidth}}
	var all []Candidate
	for i, c := range []struct{ hits, cost float64 }{{90, 2}, {99, 3}, {80, 3}} {
		r.Points = append(r.Points, sweep.Point{Variants: []sweep.Variant{{Figures: slices.Repeat([]sweep.Figure{{Most: c.cost}}, 3)}}})
		all = append(all, Candidate{Point: i, Value: c.hits})
	}
	search := Search{Objective: Objective{"hit_agreement_pct", true}}
	if front := (tuner{Search: search, results: r}).front(all); len(front) != 2 || front[0].Point != 1 || front[1].Point != 0 {
		t.Errorf("got %v", front)
	}
}

func TestOnlyABudgetOnItsOwnMeasureAcceptsAFlaw(t *testing.T) {
	// The way takes three ticks, so a delay of two stalls a third of the time.
	const slow = "link.delay = '50ms'\n" + lockstep
	tuning := tune(t, least(sweep.Delay), short+"budgets = ['stall_pct <= 50']\n"+slow, "input_delay_ticks=2,4")
	wantWinners(t, tuning, "lockstep with input_delay_ticks=4")
	if front := tuning.Choices[0].Front; len(front) != 1 || front[0].Point != 1 {
		t.Errorf("the front is %v", front)
	}
	var accepting []string
	for _, flaw := range tuning.Points[0].Variants[0].Flaws {
		accepting = append(accepting, "'"+verdict.Accepting(flaw)+"'")
	}
	budgets := "budgets = [" + strings.Join(accepting, ", ") + "]\n"
	wantWinners(t, tune(t, least("up_kbps"), short+budgets+slow, "input_delay_ticks=2"), "lockstep with input_delay_ticks=2")
}
