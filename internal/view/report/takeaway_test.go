package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/result"
)

// measuredVariant has n delays spread evenly within 50 ms of a mean.
func measuredVariant(name string, delay float64, n int64, kbps float64) result.Variant {
	spread := &result.Spread{N: n, Mean: delay, Min: delay - 50, P50: delay, P95: delay + 45, P99: delay + 49, Max: delay + 50}
	return result.Variant{Name: name, Model: "naive", Metrics: result.Metrics{"input_delay_ms": {Spread: spread}, "down_kbps": {Number: kbps}}}
}

func takeawayOf(variants ...match.Variant) takeaway {
	return newTakeaway(&plan.Plan{}, &result.Results{Variants: variants})
}

func TestTakeawayNamesOnlyClearDifferences(t *testing.T) {
	yes, no := true, false
	within, over := measuredVariant("a", 200, 1000, 20), measuredVariant("b", 100, 1000, 20)
	within.Budgets, over.Budgets = []result.Verdict{{Met: &yes}}, []result.Verdict{{Met: &no}}
	const same = "Nothing in the table clearly sets a and b apart."
	for _, c := range []struct {
		a, b result.Variant
		want string
	}{
		{measuredVariant("a", 100, 1000, 20), measuredVariant("b", 120, 1000, 20), "a comes out ahead: it beats b in input delay, and pays nothing clear for it."},
		{measuredVariant("a", 100, 5, 20), measuredVariant("b", 120, 5, 20), same},
		{measuredVariant("a", 100, 1e6, 20), measuredVariant("b", 102, 1e6, 21), same},
		{measuredVariant("a", 100, 1000, 80), measuredVariant("b", 200, 1000, 20), "No variant is best at everything. Take a for input delay; b for download."},
		{within, over, "Every budget is met by a, but not by b."},
	} {
		if got := takeawayOf(c.a, c.b).Answers; !slices.Equal(got, []string{c.want}) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestTakeawayOffersNoVariantForWhatAnotherHasToo(t *testing.T) {
	// b trails a in delay, but on too few presses to be outdone.
	a, b, c := measuredVariant("a", 100, 5, 20), measuredVariant("b", 120, 5, 20), measuredVariant("c", 300, 1000, 80)
	a.Metrics["up_kbps"], b.Metrics["up_kbps"], c.Metrics["up_kbps"] = result.Value{Number: 80}, result.Value{Number: 80}, result.Value{Number: 20}
	const want = "No variant is best at everything. Take a for input delay and download; c for upload."
	if got := takeawayOf(a, b, c).Answers; !slices.Equal(got, []string{want}) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTakeawayNeverPraisesABrokenGame(t *testing.T) {
	for measure, value := range map[string]float64{"game_speed": 0.5, "frozen_pct": 40, "missing_pct": 10, "remote_unseen_pct": 50, "desync": 0, "alone": 0} {
		broken := measuredVariant("broken", 60, 1000, 1)
		broken.Metrics[measure] = result.Value{Number: value}
		if measure == "alone" { // it has players, and no figure of how they were drawn
			broken.Players = make([]result.Subject, 2)
		}
		if measure == "desync" {
			broken.Matches = []result.Outcome{{Desync: &result.Desync{}}}
		}
		variants := []result.Variant{broken, measuredVariant("a", 100, 1000, 80), measuredVariant("b", 200, 1000, 20)}
		got := takeawayOf(variants...)
		if len(got.Answers) != 2 || strings.Contains(got.Answers[0], "broken") || !strings.HasPrefix(got.Answers[1], "Do not go by the figures of broken") {
			t.Errorf("%s: %q", measure, got.Answers)
		}
		if want := "Best at input delay. Pays most in download (80.0 kbit/s against 20.0 kbit/s)."; got.Trades["a"] != want {
			t.Errorf("%s: got %q, want %q", measure, got.Trades["a"], want)
		}
		s := newStanding(&result.Results{Variants: variants})
		if slices.ContainsFunc(headline, func(c column) bool { return s.best(c, broken) }) {
			t.Errorf("%s: marked as best", measure)
		}
	}
}

func TestATradeNamesTheTwoLargestCostsInOrder(t *testing.T) {
	quick, lean := measuredVariant("quick", 100, 1000, 40), measuredVariant("lean", 200, 1000, 20)
	quick.Metrics["up_kbps"], lean.Metrics["up_kbps"] = result.Value{Number: 200}, result.Value{Number: 20}
	quick.Metrics["game_speed"], lean.Metrics["game_speed"] = result.Value{Number: 0.98}, result.Value{Number: 1}
	const want = "Best at input delay. Pays most in upload (200.0 kbit/s against 20.0 kbit/s) and download (40.0 kbit/s against 20.0 kbit/s)."
	if got := takeawayOf(quick, lean).Trades["quick"]; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnEventsSentenceSaysWhoseGameFroze(t *testing.T) {
	froze, saw := result.Hit{Player: "a", Worst: map[string]float64{"freeze_ms": 400}}, result.Hit{Player: "b"}
	for want, hits := range map[string][]result.Hit{
		"it freezes only a, and shows on every screen": {froze, saw},
		"it freezes a": {froze},
		"it hits b":    {saw},
	} {
		e := result.Event{Hits: hits, PlayersHit: each(hits, func(h result.Hit) string { return h.Player }), RecoveryMS: new(10.0)}
		if got := eventOutcome(e, 2); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
