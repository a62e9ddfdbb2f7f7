package tune

import (
	"context"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/lab/result"
)

func gridOf(t *testing.T, toml, vary string) *grid.Grid {
	return must(grid.New(t.Context(), must(scenario.Parse("test", []byte(toml))), grid.Axes{must(grid.ParseAxis(vary))}, ""))
}

// A heat that ended before the trouble would rank the candidates by a calm that the user did not ask about.
func TestAHeatIsCutShortOnlyIfNothingHappensAtASetTime(t *testing.T) {
	const players = "[[player]]\nname = 'a'\n[[player]]\nname = 'b'\n"
	for more, want := range map[string]time.Duration{
		"":                 10 * time.Second,
		"join_at = '30s'":  40 * time.Second,
		"leave_at = '30s'": 40 * time.Second,
		"[[event]]\nat = '30s'\nfor = '1s'\nplayer = 'b'\nhitch = true":      40 * time.Second,
		"[[event]]\nat = '30s'\nfor = '1s'\nplayer = 'b'\nlink.loss = '50%'": 40 * time.Second,
	} {
		g := gridOf(t, "duration = '40s'\n"+servers+players+more, "snapshot_rate=10,20")
		if got := heatLength(g.First); got != want {
			t.Errorf("with %q a heat takes %v, want %v", more, got, want)
		}
	}
}

// One shot in ten that fails is a miss by far, but says little of how the next hundred will do.
func TestAHeatRulesOutNobodyByACloseVerdict(t *testing.T) {
	const text = "hit_agreement_pct >= 99"
	p := gridOf(t, "players = 2\nbudgets = ['"+text+"']\n"+servers, "snapshot_rate=10,20").First
	for _, isClose := range []bool{false, true} {
		player := result.Subject{Metrics: result.Metrics{"down_kbps": {Number: 20}}}
		v := result.Variant{
			Name: "naive", Players: []result.Subject{player, player},
			Budgets: []result.Verdict{{Budget: text, Met: new(false), Value: new(90.0), Player: "p1", Close: isClose}},
		}
		h := Objective{Figure: "down_kbps"}.heatOf(p, 0, &v)
		if ruledOut := h.gap > 0; ruledOut == isClose {
			t.Errorf("a miss that is close (%t) gives %+v", isClose, h)
		}
	}
}

// The way takes 40 ms, or 3 ticks, so each of these delays fits and the shortest wins. The heats are made up: the
// shortest had the worst, but one so unsure that it may be the best.
func TestACandidateWithAnUnluckyHeatIsPlayedIfItsBestCaseCouldWin(t *testing.T) {
	search := least("input_delay_ms.mean")
	search.Options.Pool = jobs.NewPool(0)
	g := gridOf(t, raceable+lockstep, "input_delay_ticks=3..18:1")
	race := NewRace(g, search)
	list := race.Jobs()
	list.Lead = func(_ context.Context, _ jobs.Progress, do func([]int) (*jobs.Results, error)) error {
		race.heats = [][]heat{{{variant: "lockstep", cost: 400, bestCase: 40}}}
		for ticks := 4.0; ticks <= 18; ticks++ {
			ms := (ticks + 0.5) * 1000 / 60
			race.heats = append(race.heats, []heat{{variant: "lockstep", cost: ms, bestCase: ms}})
		}
		return race.playFinals(race.entrants([]int{0}, g.Jobs), do)
	}
	w := must(list.Open(t.TempDir(), jobs.Shard{}))
	defer w.Close()
	tuning := must(race.Tune(t.Context(), must(grid.Read(must(w.Do(t.Context(), search.Options.Pool, nil))))))
	wantWinners(t, tuning, "lockstep with input_delay_ticks=3")
}
