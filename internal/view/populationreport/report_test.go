package populationreport

import (
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/tool/population"
)

func TestAStoredShareThatRestsOnAStalledGameSaysSo(t *testing.T) {
	v := population.Variant{Name: "rollback", Stalled: 60, Share: population.Share{Players: 80, OK: new(90.0), Low: new(80.0), High: new(95.0)}}
	r := &population.Results{Points: []population.Point{{Variants: []population.Variant{v}}}}
	if answer := answer(r); !strings.HasSuffix(answer, "But that counts the 75.0% whose game is slow or often frozen.") {
		t.Error(answer)
	}
}

func TestASharesWhiskerEndsWhereItsIntervalDoes(t *testing.T) {
	r := shareReading(population.Share{OK: new(100.0), Low: new(80.0), High: new(100.0)})
	if low, high := r.Value+r.Lean-r.Margin, r.Value+r.Lean+r.Margin; r.Value != 100 || low != 80 || high != 100 {
		t.Errorf("%v with a whisker from %v to %v, want 100 with one from 80 to 100", r.Value, low, high)
	}
}
