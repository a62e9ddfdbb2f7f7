package report

import (
	"testing"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

func programWith(id metric.ID, frameWait, uplink, toAuthority, downlink, toScreen float64) result.Variant {
	v := result.Variant{Name: "game", Model: string(plan.Program), Metrics: result.Metrics{}}
	splitDelay(&v, id, stageTimes{
		metric.FrameWait: frameWait, metric.Uplink: uplink, metric.ToAuthority: toAuthority, metric.Downlink: downlink, metric.ToScreen: toScreen,
	})
	return v
}

func TestTheLeadClaimsWhatTheStagesShow(t *testing.T) {
	const remote, own = metric.RemoteDelay, metric.InputDelay
	type claims struct {
		stage                       string
		links, overHalf, linkInside bool
	}
	for _, c := range []struct {
		name string
		v    result.Variant
		want claims
	}{
		{"a buffer", programWith(remote, 8, 50, 9, 50, 170), claims{stage: "to screen", overHalf: true}},
		{"just over half", programWith(remote, 10, 40, 10, 40, 101), claims{stage: "to screen", overHalf: true}},
		{"half, and no more", programWith(remote, 10, 40, 10, 40, 100), claims{stage: "to screen"}},
		{"as long as the links", programWith(remote, 10, 40, 10, 40, 80), claims{stage: "to screen"}},
		{"shorter than the links", programWith(remote, 10, 40, 10, 40, 79), claims{stage: "to screen", links: true}},
		{"just worth cutting", programWith(remote, 8, 50, 20, 50, 10), claims{stage: "to authority", links: true}},
		{"not worth cutting", programWith(remote, 8, 50, 19, 50, 10), claims{links: true}},
		{"links just worth naming", programWith(remote, 8, 10, 8, 10, 8), claims{links: true}},
		{"nothing worth naming", programWith(remote, 8, 10, 8, 9, 19), claims{}},
		{"slow frames", programWith(remote, 50, 5, 20, 5, 30), claims{stage: "frame wait"}},
		{"logs, late after the authority", programWith(remote, 8, 0, 59, 0, 220), claims{stage: "to screen", overHalf: true, linkInside: true}},
		{"logs, late before it", programWith(remote, 8, 0, 90, 0, 85), claims{stage: "to authority", linkInside: true}},
		{"an own screen that waits", programWith(own, 8, 0, 50, 0, 70), claims{stage: "to screen", overHalf: true, linkInside: true}},
		{"an own screen that predicts", programWith(own, 8, 0, 0, 0, 40), claims{stage: "to screen", overHalf: true}},
		{"a negative stage", programWith(remote, 8, 0, 200, 0, -40), claims{}},
	} {
		var got claims
		if lead, found := delayLeadOf(c.v); found {
			got.links = lead.namesLinks()
			if lead.namesStage() {
				got.stage, got.overHalf, got.linkInside = stageLabel(lead.stage), lead.overHalf(lead.Stages[lead.stage]), lead.includesLink()
			}
		}
		if got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}

func TestOnlyASoundProgramWithStagesGetsALead(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*result.Variant)
		want   int
	}{
		"as it is":        {func(*result.Variant) {}, 1},
		"built in":        {func(v *result.Variant) { v.Model = string(plan.Naive) }, 0},
		"stalling":        {func(v *result.Variant) { v.Flaws = []result.Flaw{{Measure: "frozen_pct"}} }, 0},
		"separate clocks": {func(v *result.Variant) { v.Stages = nil }, 0},
	} {
		v := programWith(metric.RemoteDelay, 8, 50, 9, 50, 170)
		c.change(&v)
		if got := delayAnswers(&result.Results{Variants: []result.Variant{v}}); len(got) != c.want {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestTheLeadIsOfTheRemoteDelayIfBothHaveStages(t *testing.T) {
	v := programWith(metric.RemoteDelay, 8, 0, 50, 0, 70)
	splitDelay(&v, metric.InputDelay, stageTimes{metric.ToScreen: 300})
	if lead, _ := delayLeadOf(v); lead.measure != metric.RemoteDelay || lead.Total != 128 {
		t.Errorf("got %+v", lead)
	}
}
