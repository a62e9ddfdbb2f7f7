package verdict

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

const delay, up, down = "input_delay_ms.mean", "up_kbps", "down_kbps"

var figures = []string{delay, "input_delay_ms.p95", "corrections_per_min", "game_speed", up, down}

// variant has n delays spread evenly within 50 ms of a mean, and some numbers.
func variant(name string, mean float64, n int64, numbers map[string]float64) result.Variant {
	spread := &result.Spread{N: n, Mean: mean, Min: mean - 50, P50: mean, P95: mean + 45, P99: mean + 49, Max: mean + 50}
	v := result.Variant{Name: name, Model: "naive", Metrics: result.Metrics{"input_delay_ms": {Spread: spread}}}
	for figure, value := range numbers {
		v.Metrics[figure] = result.Value{Number: value}
	}
	return v
}

func TestADifferenceCountsFromTheLeastGapThatMatters(t *testing.T) {
	// Each has a figure, a worse one that is alike, and one that is just worse enough.
	for figure, values := range map[string][][3]float64{
		delay: {{60, 64.9, 65.1}, {200, 210.4, 210.6}}, "remote_delay_ms.mean": {{60, 64.9, 65.1}, {200, 210.4, 210.6}},
		"own_error.mean": {{1, 1.49, 1.51}, {90, 99.9, 100.1}}, "remote_error.mean": {{1, 1.49, 1.51}, {90, 99.9, 100.1}},
		"remote_jump.mean": {{0.2, 0.29, 0.31}, {9, 9.9, 10.1}}, "missing_pct": {{0, 0.49, 0.51}},
		up: {{20, 24.9, 25.1}, {90, 99.9, 100.1}}, down: {{20, 24.9, 25.1}, {90, 99.9, 100.1}},
		"game_speed": {{1, 0.991, 0.989}}, "hit_agreement_pct": {{99, 97.1, 96.9}}, "corrections_per_min": {{0, 4.9, 5.1}, {80, 99, 101}},
	} {
		exactly := func(value float64) *result.Variant {
			name, statistic, _ := strings.Cut(figure, ".")
			v := result.Value{Number: value}
			if statistic != "" {
				v.Spread = &result.Spread{N: 1e9, Mean: value, Min: value, P50: value, P95: value, P99: value, Max: value}
			}
			return &result.Variant{Metrics: result.Metrics{name: v}}
		}
		for _, v := range values {
			good, alike, worse := exactly(v[0]), exactly(v[1]), exactly(v[2])
			got := []Standing{Compare(figure, good, alike), Compare(figure, good, worse), Compare(figure, worse, good)}
			if !slices.Equal(got, []Standing{Alike, Better, Worse}) {
				t.Errorf("%s at %v: got %v", figure, v, got)
			}
		}
	}
}

func TestWhatCannotBeToldApartIsAlike(t *testing.T) {
	spreadOf := func(v result.Variant) result.Variant {
		v.Metrics["own_error"] = v.Metrics["input_delay_ms"]
		return v
	}
	program := spreadOf(variant("b", 500, 1000, nil))
	program.Model = string(plan.Program)
	for name, c := range map[string]struct {
		figure string
		a, b   result.Variant
		want   Standing
	}{
		"many samples":          {delay, variant("a", 100, 1000, nil), variant("b", 120, 1000, nil), Better},
		"few samples":           {delay, variant("a", 100, 5, nil), variant("b", 120, 5, nil), Alike},
		"a figure of one alone": {up, variant("a", 1, 1, map[string]float64{up: 90}), variant("b", 1, 1, nil), Alike},
		"no better way":         {"rtt_ms", variant("a", 1, 1, map[string]float64{"rtt_ms": 10}), variant("b", 1, 1, map[string]float64{"rtt_ms": 90}), Alike},
		"a program's units":     {"own_error.mean", spreadOf(variant("a", 100, 1000, nil)), program, Alike},
		"a program's delay":     {delay, variant("a", 100, 1000, nil), program, Better},
	} {
		if got := Compare(c.figure, &c.a, &c.b); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

// choiceOf returns the winner, the picks or the tie as text.
func choiceOf(variants ...result.Variant) (text string) {
	a := Advise(variants, figures)
	for _, gain := range a.Gains {
		text += fmt.Sprintf("%s beats %s in %s; ", a.Winner.Name, gain.Other.Name, gain.Figure)
	}
	for _, pick := range a.Picks {
		text += fmt.Sprintf("%s for %v; ", pick.Name, pick.Strengths)
	}
	for _, v := range a.Tied {
		text += v.Name + " ties; "
	}
	return strings.TrimSuffix(text, "; ")
}

func TestAdvice(t *testing.T) {
	rates := func(upload, download float64) map[string]float64 {
		return map[string]float64{up: upload, down: download}
	}
	held := func(v result.Variant, met bool) result.Variant {
		v.Budgets = []result.Verdict{{Met: &met}}
		return v
	}
	quick, lean, slow := variant("quick", 100, 1000, rates(20, 80)), variant("lean", 200, 1000, rates(20, 20)), variant("slow", 200, 1000, rates(20, 80))
	broken := variant("broken", 60, 1000, rates(1, 1))
	broken.Flaws = []result.Flaw{{Measure: "frozen_pct"}}
	const both = "quick for [input_delay_ms.mean]; lean for [down_kbps]"
	for name, c := range map[string]struct {
		variants []result.Variant
		want     string
	}{
		"one is ahead":                 {[]result.Variant{quick, slow}, "quick beats slow in input_delay_ms.mean"},
		"each has a strength":          {[]result.Variant{quick, lean, slow}, both},
		"a flawed one is left out":     {[]result.Variant{broken, quick, lean}, both},
		"one sound variant is no race": {[]result.Variant{broken, quick}, ""},
		"a budget decides":             {[]result.Variant{held(slow, true), held(quick, false)}, ""},
		"a cause decides nothing": {[]result.Variant{
			variant("a", 100, 1000, map[string]float64{"corrections_per_min": 0}), variant("b", 100, 1000, map[string]float64{"corrections_per_min": 90}),
		}, "a ties; b ties"},
		// b trails a in delay, but on too few presses to be outdone.
		"another has its strength too": {[]result.Variant{
			variant("a", 100, 5, rates(80, 20)), variant("b", 120, 5, rates(80, 20)), variant("c", 300, 1000, rates(20, 80)),
		}, "a for [input_delay_ms.mean down_kbps]; c for [up_kbps]"},
	} {
		if got := choiceOf(c.variants...); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
	if r := Rank([]result.Variant{broken, quick, lean}, figures); r.Best(delay, &broken) || !r.Best(delay, &quick) || r.Best(up, &quick) {
		t.Error("the mark for best must go to the sound variant that beats another, and to no flawed one")
	}
}

func TestATradeHasTheLargestCostFirstAndFullSpeedIsNoStrength(t *testing.T) {
	trades := Advise([]result.Variant{
		variant("quick", 100, 1000, map[string]float64{up: 200, down: 40, "game_speed": 0.98}),
		variant("lean", 200, 1000, map[string]float64{up: 20, down: 20, "game_speed": 1}),
	}, figures).Trades
	var costs []string
	for _, cost := range trades[0].Costs {
		costs = append(costs, cost.Figure)
	}
	if !slices.Equal(costs, []string{up, down, "game_speed"}) || !slices.Equal(trades[1].Strengths, []string{up, down}) {
		t.Errorf("quick pays in %v, and lean is best at %v", costs, trades[1].Strengths)
	}
}
