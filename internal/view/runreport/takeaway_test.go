package runreport

import (
	"fmt"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// measuredVariant has n delays spread evenly within 50 ms of a mean.
func measuredVariant(name string, delay float64, n int64, kbps float64) result.Variant {
	spread := &result.Spread{N: n, Mean: delay, Min: delay - 50, P50: delay, P95: delay + 45, P99: delay + 49, Max: delay + 50}
	return result.Variant{Name: name, Model: "naive", Metrics: result.Metrics{"input_delay_ms": {Spread: spread}, "down_kbps": {Number: kbps}}}
}

func TestEachKindOfAdviceIsWorded(t *testing.T) {
	quick, lean, slow := measuredVariant("quick", 100, 1000, 80), measuredVariant("lean", 200, 1000, 20), measuredVariant("slow", 200, 1000, 80)
	broken := measuredVariant("broken", 60, 1000, 1)
	broken.Flaws = []result.Flaw{{Measure: "frozen_pct", Player: "p2", Value: 5.04, Limit: 5}}
	broken.Budgets = []result.Verdict{{Met: new(true)}}
	for _, c := range []struct {
		variants []result.Variant
		want     []string
	}{
		{[]result.Variant{quick, slow}, []string{"quick comes out ahead", "slow in input delay", "No clear gain over quick"}},
		{[]result.Variant{quick, lean}, []string{"quick for input delay; lean for download", "download (80.0 kbit/s against 20.0 kbit/s)"}},
		{[]result.Variant{slow, slow}, []string{"sets slow and slow apart"}},
		{[]result.Variant{broken}, []string{"broken (on paper only)", "5.04% of p2's frames are frozen"}},
	} {
		got := fmt.Sprint(newTakeaway(&plan.Plan{}, &result.Results{Variants: c.variants}))
		for _, want := range c.want {
			if !strings.Contains(got, want) {
				t.Errorf("got %s, want %q in it", got, want)
			}
		}
	}
}

func TestAnEventsSentenceSaysWhoseGameFroze(t *testing.T) {
	froze, saw := result.Hit{Player: "a", Worst: map[string]float64{"freeze_ms": 400}}, result.Hit{Player: "b"}
	for want, hits := range map[string][]result.Hit{
		"it freezes only a, and shows on every screen": {froze, saw},
		"it freezes a": {froze},
		"it hits b":    {saw},
	} {
		e := result.Event{Hits: hits, PlayersHit: words.Each(hits, func(h result.Hit) string { return h.Player }), RecoveryMS: new(10.0)}
		if got := eventOutcome(e, 2); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
