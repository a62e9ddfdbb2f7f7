package verdict

import (
	"testing"

	"github.com/netlab/netlab/lab/result"
)

// frozenFor gives a variant's one player a share of 1,000 frozen frames, and the flaw that it is.
func frozenFor(v result.Variant, pct float64) result.Variant {
	v.Metrics["frozen_pct"] = result.Value{Number: pct}
	v.Players[0].Cases = map[string]int64{"frozen_pct": 1000}
	v.Flaws = []result.Flaw{{Measure: "frozen_pct", Player: "p1", Value: pct, Limit: 5}}
	return v
}

func TestAChoiceIsCloseIfChanceCouldTurnTheBalance(t *testing.T) {
	sent := func(name string, mean float64, n int64, download float64) result.Variant {
		return solo(name, mean, n, map[string]float64{down: download})
	}
	// 160 ms are 4 gaps ahead of 200. With 100 samples, each has a margin of 5.73 ms, and the lead one of 0.75 gaps.
	for name, c := range map[string]struct {
		samples int64
		rival   result.Variant
		want    bool
	}{
		"half a gap is left":         {100, sent("rival", 200, 100, 65), true},
		"a whole gap is left":        {100, sent("rival", 200, 100, 70), false},
		"half a gap of many samples": {1e6, sent("rival", 200, 1e6, 65), false},
		"the two are alike":          {1e6, sent("rival", 160, 1e6, 100), true},
		"the rival gains nothing":    {100, sent("rival", 172, 100, 100), false},
		"chance may be its flaw":     {100, frozenFor(sent("rival", 100, 100, 100), 6), true},
		"its flaw is sure":           {100, frozenFor(sent("rival", 100, 100, 100), 7), false},
		"it loses with no flaw too":  {100, frozenFor(sent("rival", 200, 100, 100), 6), false},
	} {
		a := Rank([]result.Variant{sent("quick", 160, c.samples, 100), c.rival}, figures).Advise()
		if a.Take.Name != "quick" || (a.Close != nil) != c.want {
			t.Errorf("%s: take %s, which is close to %d", name, a.Take.Name, len(a.Close))
		}
	}
}

// Clopper and Pearson's interval starts at 4.6% for 60 of 1,000, and at 5.5% for 70.
func TestAFlawIsChanceOnlyIfItsIntervalReachesTheLimit(t *testing.T) {
	near, far := frozenFor(solo("a", 100, 9, nil), 6), frozenFor(solo("a", 100, 9, nil), 7)
	desynced := near
	desynced.Flaws = append([]result.Flaw{{Measure: Desync, Player: "p1"}}, near.Flaws...)
	if !FlawedByChance(&near) || FlawedByChance(&far) || FlawedByChance(&desynced) || FlawedByChance(new(solo("a", 100, 9, nil))) {
		t.Error("only the flaw near its limit could be chance")
	}
	held := result.Variant{
		MeasuredSeconds: 30, Flaws: []result.Flaw{{Measure: "frozen_pct", Player: "p1", Value: 7, Limit: 5}},
		Players: []result.Subject{{Name: "p1", Metrics: result.Metrics{"frozen_pct": {Number: 7}}, Cases: map[string]int64{"frozen_pct": 1800}}},
	}
	for freezeMS, chance := range map[float64]bool{1400: true, 1600: false} { // 5% is 1,500 ms
		held.Events = []result.Event{{Hits: []result.Hit{{Player: "p1", Worst: map[string]float64{"freeze_ms": freezeMS}}}}}
		if FlawedByChance(&held) != chance {
			t.Errorf("with an event's freeze of %v ms, the flaw could be chance: want %t", freezeMS, chance)
		}
	}
}

func TestAFlawFlattersOnlyPastTheUsualLimit(t *testing.T) {
	for f, want := range map[result.Flaw]int{
		{Measure: "game_speed", Value: 0.95, Limit: 0.9999}: 0, {Measure: "game_speed", Value: 0.949, Limit: 0.9999}: 1,
		{Measure: "frozen_pct", Value: 5, Limit: 1}: 0, {Measure: "frozen_pct", Value: 5.01, Limit: 1}: 1, {Measure: Desync}: 1,
	} {
		if got := Flattering([]result.Flaw{f}); len(got) != want {
			t.Errorf("%v: got %v", f, got)
		}
	}
}

func TestABugIsNeitherAChoiceNorACost(t *testing.T) {
	variants := []result.Variant{solo("bug", 100, 1000, nil), solo("correct", 200, 1000, nil)}
	if a := Rank(variants, figures).WithBugs("bug").Advise(); a.Take.Name != "correct" || a.Costs != nil || a.Close != nil || len(a.Rivals) != 1 {
		t.Errorf("got %+v", a)
	}
	if a := Rank(variants, figures).WithBugs("bug", "correct").Advise(); a.Take.Name != "bug" {
		t.Errorf("among bugs alone, take %s", a.Take.Name)
	}
}

func TestAdviceSaysIfNoBudgetTestedTheVariantToTake(t *testing.T) {
	met, missed, lacking := []result.Verdict{{Met: new(true)}}, []result.Verdict{{Met: new(false)}}, []result.Verdict{{}}
	for i, c := range []struct {
		quick, slow []result.Verdict
		want        bool
	}{{lacking, met, true}, {lacking, missed, true}, {nil, met, true}, {met, lacking, false}, {nil, nil, false}} {
		quick, slow := solo("quick", 100, 1000, nil), solo("slow", 200, 1000, nil)
		quick.Budgets, slow.Budgets = c.quick, c.slow
		if a := Rank([]result.Variant{quick, slow}, figures).Advise(); a.Take.Name != "quick" || a.Untested != c.want {
			t.Errorf("case %d: take %s, untested: %v", i, a.Take.Name, a.Untested)
		}
	}
}

func TestAGroupIsDraggedIfItIsClearlyBetterOffInAnUnevenVariant(t *testing.T) {
	groups := func(near, far float64) result.Variant {
		return result.Variant{Model: "lockstep", Groups: among("", variant("near", near, 1e6, nil), variant("far", far, 1e6, nil)).Players}
	}
	for all, want := range map[float64]bool{60: false, 79: false, 81: true, 240: true} {
		b := Burdens([]result.Variant{groups(all, all), groups(75, 340)}, delay)
		if dragged := b[0].Dragged; (dragged != nil) != want || b[1].Dragged != nil || want && (dragged.Name != "near" || b[0].By != "far") {
			t.Errorf("at %g: got %+v", all, b[0])
		}
	}
	served := groups(240, 240)
	served.Model = "naive"
	if b := Burdens([]result.Variant{served, groups(75, 340)}, delay); b[0].Dragged != nil {
		t.Errorf("clients of a server wait for each other: %+v", b[0])
	}
}
