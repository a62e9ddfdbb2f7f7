package runreport

import (
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

func TestPeekersAreRowsAndHoldersAreColumns(t *testing.T) {
	p := &plan.Plan{Players: []plan.Player{{Group: "eu"}, {Group: "eu"}, {Group: "us"}}}
	r := &result.Results{Variants: []result.Variant{{Name: "program"}, {Name: "naive", Peeks: []result.Peek{
		{Peeker: "eu", Holder: "eu", AdvantageMS: 80}, {Peeker: "eu", Holder: "us", AdvantageMS: 210.5}, {Peeker: "us", Holder: "eu", AdvantageMS: -50},
	}}}}
	const want = `                 against  against
                      eu       us
variant  peeker       ms       ms
naive    eu         80.0    210.5
naive    us        -50.0        -`
	if got := strings.Join(peekTable(p, r).Lines(), "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
