package report

import (
	"testing"

	"github.com/netlab/netlab/internal/tool/population"
)

func TestASharesWhiskerEndsWhereItsIntervalDoes(t *testing.T) {
	r := shareReading(population.Share{OK: new(100.0), Low: new(80.0), High: new(100.0)})
	if low, high := r.Value+r.Lean-r.Margin, r.Value+r.Lean+r.Margin; r.Value != 100 || low != 80 || high != 100 {
		t.Errorf("%v with a whisker from %v to %v, want 100 with one from 80 to 100", r.Value, low, high)
	}
}
