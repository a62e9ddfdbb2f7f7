package links

import (
	"slices"
	"testing"

	"github.com/netlab/netlab/internal/dev/reporttest"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

func TestAlikeLinksShareARowWeightedByPackets(t *testing.T) {
	rows := NewTable([]result.Link{
		{From: "a", To: plan.Server, Sent: 100, Lost: 100},
		{From: "b", To: plan.Server, Sent: 100, DelayMS: result.Spread{N: 100, Mean: 10, Min: 8, Max: 12}},
		{From: "c", To: plan.Server, Sent: 300, DelayMS: result.Spread{N: 300, Mean: 30, Min: 20, Max: 40}},
		{From: plan.Server, To: "a"},
	}).Rows
	want := []pair{{"0", "25.0"}, {"0", "8.0–40.0"}, {"0", "20.00"}}
	if len(rows) != 2 || rows[0].Ends() != "3 players → server" || !slices.Equal(rows[0].Pairs()[:3], want) {
		t.Errorf("got %+v", rows)
	}
}

func TestManyDifferentLinksAreCutShort(t *testing.T) {
	_, r := reporttest.Sample(256, plan.Naive)
	links := r.Variants[0].Links
	for i := range links {
		links[i].Configured.DelayMS = float64(i)
	}
	if got := NewTable(links); len(got.Rows) != 32 || got.Omitted != 480 {
		t.Errorf("got %d rows and %d left out, want 32 and 480", len(got.Rows), got.Omitted)
	}
}
