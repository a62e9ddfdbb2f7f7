package verdict

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// flawsOf returns the flaws of the players a, b and c, who are each a group, as text. A budget may end in "for" and a group.
func flawsOf(figures of, budgets ...string) string {
	var parsed []plan.Budget
	for _, text := range budgets {
		text, group, _ := strings.Cut(text, " for ")
		b, _ := budget.Parse(text)
		b.Group = group
		parsed = append(parsed, b)
	}
	return fmt.Sprint(Flaws(&result.Variant{Players: figures.players()}, []plan.Player{{Group: "a"}, {Group: "b"}, {Group: "c"}}, parsed))
}

func TestEachFlawStartsJustPastItsLimitForOnePlayer(t *testing.T) {
	for figure, c := range map[string]struct{ sound, limit, past float64 }{
		"game_speed": {1, 0.95, 0.949}, "frozen_pct": {0, 5, 5.01}, "missing_pct": {0, 1, 1.01},
		"presses_unseen_pct": {0, 5, 5.01}, "remote_unseen_pct": {0, 5, 5.01},
	} {
		if got := flawsOf(of{figure: {c.limit, c.limit, math.NaN()}}); got != "[]" {
			t.Errorf("at its limit, or where it is not shown, %s gives %s", figure, got)
		}
		if got, want := flawsOf(of{figure: {c.sound, c.past, c.sound}}), fmt.Sprintf("[{%s b %g %g}]", figure, c.past, c.limit); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestFlaws(t *testing.T) {
	frozen := of{"frozen_pct": {6, 30, 3}}
	for name, c := range map[string]struct {
		figures of
		budgets []string
		want    string
	}{
		"the worst player is named":             {frozen, nil, "[{frozen_pct b 30 5}]"},
		"a looser budget replaces the limit":    {frozen, []string{"frozen_pct <= 30"}, "[]"},
		"so does a stricter one":                {of{"frozen_pct": {0, 0, 3}}, []string{"frozen_pct <= 2"}, "[{frozen_pct c 3 2}]"},
		"the strictest of two holds":            {frozen, []string{"frozen_pct <= 40", "frozen_pct <= 20"}, "[{frozen_pct b 30 20}]"},
		"a group's budget covers it alone":      {frozen, []string{"frozen_pct <= 40 for b"}, "[{frozen_pct a 6 5}]"},
		"a bound from the other side is none":   {frozen, []string{"frozen_pct >= 1"}, "[{frozen_pct b 30 5}]"},
		"nor is a budget on another measure":    {of{"game_speed": {1, 0.5, 1}}, []string{"stall_pct <= 90"}, "[{game_speed b 0.5 0.95}]"},
		"one player may have nobody in sight":   {of{"remote_jump.n": {0, 0, 1}}, nil, "[]"},
		"but not all":                           {of{"remote_jump.n": {0, 0, 0}}, nil, "[{remote_jump.n a 0 1}]"},
		"a program must answer someone's press": {of{"presses_timed_pct": {0, 0.9, 0}}, nil, "[{presses_timed_pct a 0 1}]"},
		"one player's will do":                  {of{"presses_timed_pct": {0, 1, 0}}, nil, "[]"},
	} {
		if got := flawsOf(c.figures, c.budgets...); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestAFlawIsOnePlayersAndADesyncIsEveryones(t *testing.T) {
	v, players := result.Variant{Players: of{"frozen_pct": {6, 30, 3}}.players()}, make([]plan.Player, 3)
	if got := FlawedPlayers(&v, players, nil); got["a"] == "" || got["b"] == "" || got["c"] != "" {
		t.Errorf("the flawed players are %v, want a and b", got)
	}
	v.Matches = []result.Outcome{{}, {Desync: &result.Desync{Peers: []string{"b", "c"}}}}
	FillFlaws(&v, nil)
	if got := FlawedPlayers(&v, players, nil); got["c"] != Desync || v.Flaws[0] != (result.Flaw{Measure: Desync, Player: "b", Value: 1}) {
		t.Errorf("after a desync the flaws are %v, and the flawed players %v", v.Flaws, got)
	}
}

func TestTheBudgetThatAcceptsAFlawRemovesIt(t *testing.T) {
	for _, figures := range []of{{"game_speed": {1, 0.31, 1}}, {"frozen_pct": {0, 70, 0}}, {"remote_jump.n": {0, 0, 0}}} {
		v := result.Variant{Players: figures.players()}
		FillFlaws(&v, nil)
		accepting := Accepting(v.Flaws[0])
		if got := flawsOf(figures, accepting); got != "[]" {
			t.Errorf("with %q there is still %s", accepting, got)
		}
	}
}

func TestAStoredVariantsGroupKeepsItsOwnLimit(t *testing.T) {
	frozen := result.Metrics{"frozen_pct": {Number: 20}}
	v := result.Variant{
		Groups:  []result.Subject{{Name: "far"}, {Name: "farther"}},
		Players: []result.Subject{{Name: "far1", Metrics: frozen}, {Name: "far2", Metrics: frozen}, {Name: "farther", Metrics: frozen}},
	}
	FillFlaws(&v, []plan.Budget{{Figure: "frozen_pct", Limit: 60, Group: "far"}, {Figure: "frozen_pct", Limit: 60, Variant: "another"}})
	if got := fmt.Sprint(v.Flaws); got != "[{frozen_pct farther 20 5}]" {
		t.Errorf("got %s", got)
	}
}

func TestAFlawsWordsHoldWhenABudgetHasMovedItsLimit(t *testing.T) {
	if got := Describe(result.Flaw{Measure: "remote_jump.n", Player: "a", Value: 897, Limit: 1000}); got != "remote_jump.n is 897 for a" {
		t.Errorf("got %q", got)
	}
}
