package runreport

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/view/page"
	"github.com/netlab/netlab/lab/result"
)

func TestJSONWrittenMatchByMatchIsThatOfTheWhole(t *testing.T) {
	one := result.Outcome{Seed: 1, Desync: &result.Desync{Entity: "<a>"}, Metrics: result.Metrics{"rtt_ms": {Number: 2}}}
	r := &result.Results{
		Scenario: json.RawMessage(`{"game": {"table": {"matches": []}}}`),
		Variants: []result.Variant{
			{Name: "\n      \"matches\": ", Matches: []result.Outcome{one, {Seed: 2}}}, {}, {Matches: []result.Outcome{}}, {Matches: []result.Outcome{one}},
		},
	}
	var got, want strings.Builder
	if JSON(&got, r) != nil || page.WriteJSON(&want, r) != nil || got.String() != want.String() {
		t.Errorf("got %s, want %s", &got, &want)
	}
}
