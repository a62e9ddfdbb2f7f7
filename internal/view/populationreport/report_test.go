package populationreport

import (
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/tool/population"
)

func TestAStoredShareThatRestsOnAStalledGameSaysSo(t *testing.T) {
	v := population.Variant{Name: "rollback", Stalled: 60, Share: population.Share{Players: 80, OK: new(90.0), Low: new(80.0), High: new(95.0)}}
	r := &population.Results{Points: []population.Point{{Variants: []population.Variant{v}}}}
	if answer := points(r)[0]; !strings.HasSuffix(answer, "But that counts the 75.0% whose game is slow or often frozen.") {
		t.Error(answer)
	}
}

func TestTheAnswerSaysWhenALimitPutsAnotherVariantAhead(t *testing.T) {
	share := func(ok float64) population.Share {
		return population.Share{Players: 80, OK: &ok, Low: new(ok - 4), High: new(ok + 4)}
	}
	for content, want := range map[float64]string{55: "A limit does help lockstep", 65: "within sampling error", 90: "clearly more than naive"} {
		limit := population.Limit{Millis: 70, WorthSetting: true}
		limit.Admission = population.Admission{LetIn: 80, Share: share(content), Served: new(0.8 * content)}
		got := strings.Join(points(&population.Results{Points: []population.Point{{Variants: []population.Variant{
			{Name: "naive", Share: share(50)}, {Name: "lockstep", Share: share(20), Limits: []population.Limit{limit}},
		}}}}), " ")
		if !strings.Contains(got, want) || !strings.Contains(got, "70 ms") {
			t.Errorf("with %v%% content, want %q in: %s", content, want, got)
		}
	}
}

func TestASharesWhiskerEndsWhereItsIntervalDoes(t *testing.T) {
	r := shareReading(population.Share{OK: new(100.0), Low: new(80.0), High: new(100.0)})
	if low, high := r.Value+r.Lean-r.Margin, r.Value+r.Lean+r.Margin; r.Value != 100 || low != 80 || high != 100 {
		t.Errorf("%v with a whisker from %v to %v, want 100 with one from 80 to 100", r.Value, low, high)
	}
}
