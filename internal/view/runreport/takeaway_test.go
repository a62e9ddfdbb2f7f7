package runreport

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// measuredVariant has n delays spread evenly within 50 ms of a mean.
func measuredVariant(name string, delay float64, n int64, kbps float64) result.Variant {
	spread := &result.Spread{N: n, Mean: delay, Min: delay - 50, P50: delay, P95: delay + 45, P99: delay + 49, Max: delay + 50}
	metrics := result.Metrics{"input_delay_ms": {Spread: spread}, "down_kbps": {Number: kbps}}
	return result.Variant{Name: name, Model: "naive", Metrics: metrics, Players: []result.Subject{{Name: "p1", Metrics: metrics}}}
}

func TestEachKindOfAdviceIsWorded(t *testing.T) {
	quick, lean, slow := measuredVariant("quick", 100, 1000, 80), measuredVariant("lean", 200, 1000, 20), measuredVariant("slow", 200, 1000, 80)
	broken := measuredVariant("broken", 60, 1000, 1)
	broken.Flaws = []result.Flaw{{Measure: "frozen_pct", Player: "p2", Value: 5.04, Limit: 5}}
	broken.Budgets = []result.Verdict{{Met: new(true)}}
	busy := quick
	busy.Doubts = []string{"Too busy."}
	for _, c := range []struct {
		variants []result.Variant
		want     []string
	}{
		{[]result.Variant{quick, slow}, []string{"Take quick. No other", "slow is worse in input delay (200.0 ms against 100.0)"}},
		{[]result.Variant{quick, lean}, []string{"Take quick.", "download (80.0 kbit/s against 20.0 with lean)"}},
		{[]result.Variant{slow, slow}, []string{"slow is not clearly better or worse"}},
		{[]result.Variant{broken}, []string{"broken (on paper only)", "5.04% of p2's frames are frozen"}},
		{[]result.Variant{quick}, []string{"no flaw in quick", "input delay is 100.0 ms (p1)"}},
		{[]result.Variant{busy}, []string{"[No verdict on quick. Too busy.]"}},
		{[]result.Variant{measuredVariant("a", 120, 9, 9), measuredVariant("b", 100, 9, 9)}, []string{"b's lead over a", "close choice over a", "Add --seeds"}},
	} {
		p := &plan.Plan{Variants: make([]plan.Variant, 1)}
		got := fmt.Sprint(newOpening(p, &result.Results{Variants: c.variants}).Points)
		for _, want := range c.want {
			if !strings.Contains(got, want) {
				t.Errorf("got %s, want %q in it", got, want)
			}
		}
	}
}

func TestAStrictBudgetsFlawIsNotSaidToFlatter(t *testing.T) {
	for speed, want := range map[float64]bool{0.995: false, 0.9: true} {
		v := measuredVariant("game", 100, 1000, 80)
		v.Flaws = []result.Flaw{{Measure: "game_speed", Player: "p1", Value: speed, Limit: 0.9999}}
		v.Budgets = []result.Verdict{{Met: new(true)}}
		p, r := &plan.Plan{Variants: make([]plan.Variant, 1), Budgets: make([]plan.Budget, 1)}, &result.Results{Variants: []result.Variant{v}}
		if got := fmt.Sprint(flawPoints(v)); strings.Contains(got, "flatters") != want {
			t.Errorf("at %g: got %s", speed, got)
		}
		if got := fmt.Sprint(budgetTable(p, r).Rows, Cases(p, r), newOpening(p, r).Points); strings.Contains(got, onPaper) != want {
			t.Errorf("at %g: got %s", speed, got)
		}
	}
}

func TestAVariantThatLacksABudgetsMeasureIsNamed(t *testing.T) {
	quick, slow := measuredVariant("quick", 100, 1000, 80), measuredVariant("slow", 200, 1000, 80)
	quick.Budgets, slow.Budgets = []result.Verdict{{}}, []result.Verdict{{Met: new(true)}}
	p := &plan.Plan{Variants: make([]plan.Variant, 1), Budgets: []plan.Budget{{Text: "rollback_depth.max <= 20"}}}
	got := fmt.Sprint(newOpening(p, &result.Results{Variants: []result.Variant{quick, slow}}).Points)
	if !strings.Contains(got, "quick lacks the measure in rollback_depth.max") || !strings.Contains(got, "Take quick. No budget tested it") {
		t.Errorf("got %s", got)
	}
}

func TestInputDelayIsNamedAsACostAndTheTableHasAnOpenLead(t *testing.T) {
	const hits = "hit_agreement_pct"
	o := opening{advice: verdict.Advice{
		Costs: []verdict.Contrast{{Figure: "own_error.mean"}, {Figure: "down_kbps"}, {Figure: "up_kbps"}, {Figure: inputDelay}},
		Open:  &verdict.OpenLead{Figure: hits},
	}}
	if got := o.namedFigures(); !slices.Equal(got, []string{"own_error.mean", "down_kbps", inputDelay, hits}) {
		t.Errorf("got %v", got)
	}
}

func TestAnEventsSentenceSaysWhoseGameFroze(t *testing.T) {
	froze, saw := result.Hit{Player: "a", Worst: map[string]float64{"freeze_ms": 400}}, result.Hit{Player: "b"}
	for want, hits := range map[string][]result.Hit{
		"it freezes only a, for up to 400 ms, but shows on every screen": {froze, saw},
		"it freezes a for up to 400 ms":                                  {froze},
		"it hits b":                                                      {saw},
	} {
		e := result.Event{Hits: hits, PlayersHit: words.Each(hits, func(h result.Hit) string { return h.Player }), RecoveryMS: new(10.0)}
		if got := eventOutcome(e, 2, hits); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnEventsTableHasUsualFiguresTooAndMarksTheOthers(t *testing.T) {
	usual := result.Hit{Peak: map[string]float64{"remote_error": 178}}
	worse := result.Hit{Peak: map[string]float64{"remote_error": 90}, Worst: map[string]float64{"remote_error": 90}}
	for want, hit := range map[string]result.Hit{"178.0": usual, "90.0*": worse, "-": {}} {
		if got := remoteErrorSymptom.worst([]result.Hit{hit}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAFigureThatWasWithheldHasNoWorstPlayer(t *testing.T) {
	v := measuredVariant("game", 100, 1000, 80)
	v.Model, v.Metrics = "program", result.Metrics{}
	o := newOpening(&plan.Plan{NoLinks: true}, &result.Results{Variants: []result.Variant{v}})
	if got := fmt.Sprint(o.Lines()); strings.Contains(got, "100.0") {
		t.Errorf("got %s", got)
	}
}
