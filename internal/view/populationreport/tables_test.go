package populationreport

import (
	"testing"

	"github.com/netlab/netlab/internal/tool/population"
)

func TestTheFlawThatFailsMostIsNamedIfItIsKnown(t *testing.T) {
	for want, byFlaw := range map[string]map[string]int{
		"a flaw":                           nil,
		"a flaw in drops":                  {"drops": 3},
		"a flaw, most often in frozen_pct": {"drops": 1, "frozen_pct": 2},
	} {
		if got := failsMost(population.Variant{Flawed: 3, ByFlaw: byFlaw}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
