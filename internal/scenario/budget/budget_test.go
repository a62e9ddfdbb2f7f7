package budget

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/scenario/script"
	"github.com/netlab/netlab/lab/game"
)

var limits = map[string]float64{
	"down_kbps <= 256": 256, "down_kbps<=256 kbit/s": 256, " input_delay_ms.p95\t<= 100ms ": 100,
	"hit_agreement_pct >= 99.5 %": 99.5, "game_speed >= .99": 0.99, "correction.n <= 1e3": 1000,
}

func TestValueMayCarryItsMeasuresUnit(t *testing.T) {
	for text, want := range limits {
		if b, err := Parse(text); err != nil || b.Limit != want || b.AtLeast != strings.Contains(text, ">") {
			t.Errorf("%q: got %+v, %v", text, b, err)
		}
	}
}

var mistakes = map[string]string{
	"":                           "MEASURE <= VALUE",
	"down_kbps < 256":            "MEASURE <= VALUE",
	"1 <= down_kbps <= 256":      "MEASURE <= VALUE",
	"down_kpbs <= 256":           `did you mean "down_kbps"`,
	"input_delay.p95 <= 9":       `did you mean "input_delay_ms"`,
	"input_delay_ms.p96 <= 9":    `did you mean "p95"`,
	"input_delay_ms <= 9":        "input_delay_ms.p95",
	"down_kbps.max <= 9":         "write down_kbps alone",
	"input_delay_ms.max <= 0.1s": `is "ms", not "s"`,
	"down_kbps <= 1Mbit":         `not "Mbit"`,
	"game_speed >= 99%":          "no unit",
	"input_delay_ms.n >= 5ms":    "no unit",
	"down_kbps <= 1,000":         "not a number",
	"down_kbps <= -1":            "not a number",
	"peeker_advantage_ms <= --1": "such as 150 or -0.5",
	"down_kbps <= NaN":           "not a number",
	"down_kbps <= 1e999":         "too large",
}

func TestMistakeNamesTheFix(t *testing.T) {
	for text, want := range mistakes {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range limits {
		f.Add(text)
	}
	for text := range mistakes {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		b, err := Parse(text)
		if err != nil {
			return
		}
		if again, err := Parse(b.Text); err != nil || again != b || !(b.Limit >= 0) || math.IsInf(b.Limit, 0) {
			t.Fatalf("%+v read back as %+v, %v", b, again, err)
		}
	})
}

type shooter struct {
	game.Game
	game.Hitter
}

// of has a figure of the players a, b and c, who are each a group. NaN is absent.
type of map[string][3]float64

func TestVerdicts(t *testing.T) {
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
		b, err := Parse(c.budget)
		if err != nil {
			t.Fatal(err)
		}
		b.Group = c.group
		if c.model == "" {
			c.model = plan.Reconciled
		}
		v := Judge(p, plan.Variant{Model: c.model}, b, func(player int, name string) (float64, bool) {
			if values, ok := c.figures[name]; ok && !math.IsNaN(values[player]) {
				return values[player], true
			}
			return 0, false
		})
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
