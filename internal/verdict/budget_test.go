package verdict

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/scenario/script"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/result"
)

type shooter struct {
	game.Game
	game.Hitter
}

// of has a figure of the players a, b and c, who are each a group. NaN is absent.
type of map[string][3]float64

func (figures of) players() []result.Subject {
	players := []result.Subject{{Name: "a"}, {Name: "b"}, {Name: "c"}}
	for i := range players {
		players[i].Metrics = result.Metrics{}
		for figure, values := range figures {
			name, statistic, _ := strings.Cut(figure, ".")
			switch value := values[i]; {
			case math.IsNaN(value):
			case statistic == "":
				players[i].Metrics[name] = result.Value{Number: value}
			case statistic == "n":
				players[i].Metrics[name] = result.Value{Spread: &result.Spread{N: int64(value)}}
			default:
				players[i].Metrics[name] = result.Value{Spread: &result.Spread{N: 1, Max: value}}
			}
		}
	}
	return players
}

func TestABudgetIsJudgedOnTheWorstPlayerWhomItCovers(t *testing.T) {
	none := math.NaN()
	for name, c := range map[string]struct {
		budget, group string
		model         plan.Model
		idle          string // the players whose script only waits
		figures       of
		want, why     string
	}{
		"the limit itself is met":            {budget: "down_kbps <= 30", figures: of{"down_kbps": {10, 30, 20}}, want: "true b 30"},
		"one player misses for all":          {budget: "down_kbps <= 25", figures: of{"down_kbps": {10, 30, 20}}, want: "false b 30"},
		"a lower bound takes the least":      {budget: "game_speed >= 1", figures: of{"game_speed": {1, 1, 0.5}}, want: "false c 0.5"},
		"a group's covers it alone":          {budget: "down_kbps <= 25", group: "c", figures: of{"down_kbps": {none, 30, 20}}, want: "true c 20"},
		"another model's measure":            {budget: "stall_pct <= 1", want: "- -", why: "lockstep or rollback"},
		"another setting's measure":          {budget: "inputs_late_pct <= 1", want: "- -", why: "buffered"},
		"a dead link":                        {budget: "own_error.max <= 9", figures: of{"own_error.max": {1, none, 1}}, want: "false b -", why: "dead"},
		"no shot hit":                        {budget: "hit_agreement_pct >= 9", figures: of{"hit_agreement_pct": {none, 99, 99}}, want: "false a -", why: "no shot"},
		"one who never shoots":               {budget: "hit_agreement_pct >= 9", idle: "a", figures: of{"hit_agreement_pct": {none, 99, 98}}, want: "true c 98"},
		"nobody presses":                     {budget: "input_delay_ms.max <= 9", idle: "abc", want: "false -", why: "no script"},
		"only one presses":                   {budget: "remote_delay_ms.max <= 9", idle: "bc", figures: of{"remote_delay_ms.max": {none, 3, 4}}, want: "true c 4"},
		"an idle player sees no press":       {budget: "remote_delay_ms.max <= 9", idle: "bc", figures: of{"remote_delay_ms.max": {none, none, 4}}, want: "false b -", why: "dead"},
		"an unseen press":                    {budget: "input_delay_ms.max <= 9", figures: of{"input_delay_ms.max": {1, 2, 3}, "presses_unseen_pct": {0, 5, 0}}, want: "false c 3", why: "5% of b's"},
		"another group's unseen press":       {budget: "input_delay_ms.max <= 9", group: "a", figures: of{"input_delay_ms.max": {1, 2, 3}, "presses_unseen_pct": {0, 5, 0}}, want: "true a 1"},
		"an unseen press of one watched":     {budget: "remote_delay_ms.max <= 9", group: "a", figures: of{"remote_delay_ms.max": {1, 2, 3}, "presses_unseen_pct": {0, 5, 0}}, want: "false a 1", why: "5% of b's"},
		"presses that only prediction shows": {budget: "remote_delay_ms.max <= 9", figures: of{"remote_delay_ms.max": {1, 2, 3}, "remote_unseen_pct": {0, 50, 40}}, want: "false c 3", why: "50% of the others' presses never showed on b's"},
		"no correction":                      {budget: "correction.max <= 0", figures: of{"prediction_error.n": {9, 9, 9}}, want: "true -", why: "never"},
		"no correction to a lower bound":     {budget: "correction.max >= 1", figures: of{"prediction_error.n": {9, 9, 9}}, want: "false a -", why: "no samples"},
		"no snapshot to correct by":          {budget: "correction.max <= 1", figures: of{"prediction_error.n": {9, 0, 9}}, want: "false b -", why: "dead"},
		"no rollback":                        {budget: "rollback_depth.max <= 1", model: plan.Rollback, figures: of{"game_speed": {1, 1, 1}}, want: "true -", why: "never"},
		"no rollback in a frozen game":       {budget: "rollback_depth.max <= 1", model: plan.Rollback, figures: of{"game_speed": {0, 0, 0}}, want: "false a -", why: "dead"},
	} {
		p := &plan.Plan{Game: game.Definition{New: func(game.Setup) game.Game { return shooter{} }}}
		for _, name := range []string{"a", "b", "c"} {
			player := plan.Player{Name: name, Group: name}
			if strings.Contains(c.idle, name) {
				player.Script = script.Script{{Verb: "wait"}}
			}
			p.Players = append(p.Players, player)
		}
		b, err := budget.Parse(c.budget)
		if err != nil {
			t.Fatal(err)
		}
		b.Group = c.group
		if c.model == "" {
			c.model = plan.Reconciled
		}
		v := OnBudget(p, plan.Variant{Model: c.model}, b, c.figures.players(), 0, make([][]float64, 3))
		got := strings.Join(strings.Fields(shown(v.Met)+" "+v.Player+" "+shown(v.Value)), " ")
		if got != c.want || !strings.Contains(v.Why, c.why) || c.why == "" && v.Why != "" {
			t.Errorf("%s: got %q because %q; want %q because %q", name, got, v.Why, c.want, c.why)
		}
	}
}

func shown[T any](value *T) string {
	if value == nil {
		return "-"
	}
	return fmt.Sprint(*value)
}

func TestEachShareThatSpoilsAMeasureIsAnOmission(t *testing.T) {
	for _, m := range metric.All {
		for _, share := range m.SpoiledBy {
			if !slices.ContainsFunc(Omissions, func(o Omission) bool { return o.Share == share }) {
				t.Errorf("%s is spoiled by %s, which no omission words", m.Name, metric.All[share].Name)
			}
		}
	}
}
