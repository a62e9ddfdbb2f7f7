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

// standing returns how a ranking sets one variant beside another, if each has one player.
func standing(figure string, a, b *result.Variant) Standing {
	both := []result.Variant{*a, *b}
	for i, v := range both {
		both[i].Players = []result.Subject{{Name: "p1", Metrics: v.Metrics}}
	}
	switch r := Rank(both, []string{figure}); {
	case r.sure(figure, &both[0], &both[1]) > 0:
		return Better
	case r.sure(figure, &both[1], &both[0]) > 0:
		return Worse
	}
	return Alike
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
			return &result.Variant{Metrics: result.Metrics{name: v}, Matches: make([]result.Outcome, 2)}
		}
		for _, v := range values {
			good, alike, worse := exactly(v[0]), exactly(v[1]), exactly(v[2])
			got := []Standing{standing(figure, good, alike), standing(figure, good, worse), standing(figure, worse, good)}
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
		if got := standing(c.figure, &c.a, &c.b); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

// among makes some variants the players of one, whose figures over all players are those of the first.
func among(name string, players ...result.Variant) result.Variant {
	v := players[0]
	v.Name = name
	for _, p := range players {
		v.Players = append(v.Players, result.Subject{Name: p.Name, Metrics: p.Metrics})
	}
	return v
}

// solo is a variant of one player.
func solo(name string, mean float64, n int64, numbers map[string]float64) result.Variant {
	return among(name, variant("p1", mean, n, numbers))
}

func withFlaw(v result.Variant, measure string, value, limit float64) result.Variant {
	v.Flaws = []result.Flaw{{Measure: measure, Value: value, Limit: limit}}
	return v
}

// choiceOf returns the variant to take and its costs as text.
func choiceOf(variants ...result.Variant) (text string) {
	a := Rank(variants, figures).Advise()
	if a.Take != nil {
		text = a.Take.Name
	}
	for _, cost := range a.Costs {
		text += fmt.Sprintf(", behind %s in %s", cost.Other.Name, cost.Figure)
	}
	return text
}

func TestWhichVariantToTake(t *testing.T) {
	sent := func(name string, mean, download float64) result.Variant {
		return solo(name, mean, 1e6, map[string]float64{down: download})
	}
	held := func(v result.Variant, met bool) result.Variant {
		v.Budgets = []result.Verdict{{Met: &met}}
		return v
	}
	corrected := func(name string, mean, times float64) result.Variant {
		return solo(name, mean, 1e6, map[string]float64{"corrections_per_min": times})
	}
	frozen := func(v result.Variant, pct float64) result.Variant { return withFlaw(v, "frozen_pct", pct, 5) }
	quick, slow := sent("quick", 160, 100), sent("slow", 200, 100)
	for name, c := range map[string]struct {
		variants []result.Variant
		want     string
	}{
		"one is ahead": {[]result.Variant{slow, quick}, "quick"},
		"one is alone": {[]result.Variant{quick}, ""},
		// 40 of 200 ms are four gaps that matter, and so are 40 of 100 kbit/s.
		"the delay weighs more":     {[]result.Variant{sent("lean", 200, 61), quick}, "quick, behind lean in down_kbps"},
		"the download weighs more":  {[]result.Variant{quick, sent("lean", 200, 59)}, "lean, behind quick in " + delay},
		"a budget decides":          {[]result.Variant{held(quick, false), held(slow, true)}, "slow"},
		"all miss a budget":         {[]result.Variant{held(quick, false), held(slow, false)}, ""},
		"only a flawed one meets":   {[]result.Variant{held(frozen(quick, 6), true), held(slow, false)}, ""},
		"a flaw decides":            {[]result.Variant{frozen(quick, 6), slow}, "slow"},
		"flaws that are alike":      {[]result.Variant{frozen(slow, 9.1), frozen(quick, 10)}, "quick"},
		"a milder flaw":             {[]result.Variant{frozen(quick, 10), frozen(slow, 8.9)}, "slow"},
		"a milder kind of flaw":     {[]result.Variant{withFlaw(quick, "game_speed", 0.94, 0.95), frozen(slow, 49)}, "slow"},
		"nothing is playable":       {[]result.Variant{withFlaw(quick, Desync, 1, 0), frozen(slow, 50)}, ""},
		"a cause breaks a tie":      {[]result.Variant{corrected("a", 100, 900), corrected("b", 100, 0)}, "b"},
		"a cause outweighs nothing": {[]result.Variant{corrected("a", 110, 0), corrected("b", 100, 900)}, "b"},
		"the worst player decides": {[]result.Variant{
			among("uneven", variant("near", 84, 1e6, nil), variant("far", 253, 1e6, nil)), solo("even", 208, 1e6, nil),
		}, "even"},
	} {
		if got := choiceOf(c.variants...); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestARivalHasItsWidestGapFirstAndThenTheCauses(t *testing.T) {
	a := Rank([]result.Variant{
		solo("quick", 100, 1000, map[string]float64{up: 200, down: 40, "corrections_per_min": 900}),
		solo("lean", 300, 1000, map[string]float64{up: 150, down: 10, "corrections_per_min": 0}),
	}, figures).Advise()
	if r := a.Rivals[0]; !slices.Equal(r.Gains, []string{down, up, "corrections_per_min"}) || !slices.Equal(r.Losses, []string{delay}) {
		t.Errorf("%s gains in %v, and loses in %v", r.Name, r.Gains, r.Losses)
	}
}

func TestAPlayerWithFewSamplesDoesNotStandOut(t *testing.T) {
	for samples, want := range map[int64]int{29: 0, 30: 1} {
		a := among("a", variant("p1", 100, 1000, nil), variant("p2", 300, samples, nil))
		advice := Rank([]result.Variant{a, solo("b", 100, 1000, nil)}, figures).Advise()
		if losses := advice.Rivals[0].Losses; advice.Take.Name != "b" || len(losses) != want {
			t.Errorf("with %d samples: take %s, and the other loses in %v", samples, advice.Take.Name, losses)
		}
	}
}

func TestOnlyFiguresThatAreAlikeShareTheMarkForBest(t *testing.T) {
	for second, want := range map[float64]string{105: "first second", 106: "first"} {
		// The second has so few samples that the first never clearly beats it.
		variants := []result.Variant{
			solo("first", 100, 1000, nil), solo("second", second, 5, nil), solo("last", 400, 1000, nil),
			withFlaw(solo("frozen", 60, 1000, nil), "frozen_pct", 9, 5),
		}
		var marked []string
		for i, v := range variants {
			if Rank(variants, figures).Best(delay, &variants[i]) {
				marked = append(marked, v.Name)
			}
		}
		if got := strings.Join(marked, " "); got != want {
			t.Errorf("at %g: %q are marked, want %q", second, got, want)
		}
	}
}

func TestGroupsAreUnevenFromTheLeastGapThatMatters(t *testing.T) {
	for far, want := range map[float64]bool{210: false, 211: true} {
		v := result.Variant{Groups: among("", variant("near", 200, 1e6, nil), variant("far", far, 1e6, nil)).Players}
		if u, found := AmongGroups(&v, delay); !found || u.Matters != want || u.Worst.Name != "far" || u.Best.Name != "near" {
			t.Errorf("at %g: %s to %s matters: %v", far, u.Best.Name, u.Worst.Name, u.Matters)
		}
	}
}
