package words

import (
	"slices"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/dev/reporttest"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
	"github.com/netlab/netlab/lab/result"
)

func TestConditionsGiveRangesWhenLinksDiffer(t *testing.T) {
	p, _ := reporttest.Sample(2, plan.Naive)
	p.Seeds, p.Events = 3, nil
	p.Players[1].Link.Up.Base = link.Config{Delay: 190 * time.Millisecond, Loss: 0.1, Burst: time.Second, Rate: 1e6}
	const want = "2 players · 120–250 ms round trip · 0–5 ms jitter · 7–10% burst loss each way · 1000 kbit/s limit · 30 s × 3 seeds"
	if got := Conditions(p); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestStagesSayWhenTheyIncludeTheNetwork(t *testing.T) {
	for name, c := range map[string]struct {
		v    result.Variant
		want []string
	}{
		"logs":                     {reporttest.ProgramWith(metric.RemoteDelay, 8, 0, 59, 0, 220), []string{linksInside}},
		"a playtest":               {reporttest.ProgramWith(metric.RemoteDelay, 8, 50, 9, 50, 170), nil},
		"only a predicting screen": {reporttest.ProgramWith(metric.InputDelay, 8, 0, 0, 0, 30), nil},
	} {
		if got := StageNotes([]result.Variant{c.v}); !slices.Equal(got, c.want) {
			t.Errorf("%s: %q", name, got)
		}
	}
}
