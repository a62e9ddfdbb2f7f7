package report

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/netlab/netlab/lab/match"
)

func TestJSONWrittenMatchByMatchIsThatOfTheWhole(t *testing.T) {
	one := match.Outcome{Seed: 1, Desync: &match.Desync{Entity: "<a>"}, Metrics: match.Metrics{"rtt_ms": {Number: 2}}}
	r := &match.Results{
		Scenario: json.RawMessage(`{"game": {"table": {"matches": []}}}`),
		Variants: []match.Variant{
			{Name: "\n      \"matches\": ", Matches: []match.Outcome{one, {Seed: 2}}}, {}, {Matches: []match.Outcome{}}, {Matches: []match.Outcome{one}},
		},
	}
	var got, want strings.Builder
	if JSON(&got, r) != nil || writeJSON(&want, r) != nil || got.String() != want.String() {
		t.Errorf("got %s, want %s", &got, &want)
	}
}
