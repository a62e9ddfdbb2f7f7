package breakdown

import (
	"testing"

	"github.com/netlab/netlab/internal/dev/reporttest"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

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
		{"a buffer", reporttest.ProgramWith(remote, 8, 50, 9, 50, 170), claims{stage: "to_screen", overHalf: true}},
		{"just over half", reporttest.ProgramWith(remote, 10, 40, 10, 40, 101), claims{stage: "to_screen", overHalf: true}},
		{"half, and no more", reporttest.ProgramWith(remote, 10, 40, 10, 40, 100), claims{stage: "to_screen"}},
		{"as long as the links", reporttest.ProgramWith(remote, 10, 40, 10, 40, 80), claims{stage: "to_screen"}},
		{"shorter than the links", reporttest.ProgramWith(remote, 10, 40, 10, 40, 79), claims{stage: "to_screen", links: true}},
		{"just worth cutting", reporttest.ProgramWith(remote, 8, 50, 20, 50, 10), claims{stage: "to_authority", links: true, overHalf: true}},
		{"not worth cutting", reporttest.ProgramWith(remote, 8, 50, 19, 50, 10), claims{links: true, overHalf: true}},
		{"links just worth naming", reporttest.ProgramWith(remote, 8, 10, 8, 10, 8), claims{links: true}},
		{"nothing worth naming", reporttest.ProgramWith(remote, 8, 10, 8, 9, 19), claims{}},
		{"slow frames", reporttest.ProgramWith(remote, 50, 5, 20, 5, 30), claims{stage: "frame_wait"}},
		{"logs, late after the authority", reporttest.ProgramWith(remote, 8, 0, 59, 0, 220), claims{stage: "to_screen", overHalf: true, linkInside: true}},
		{"logs, late before it", reporttest.ProgramWith(remote, 8, 0, 90, 0, 85), claims{stage: "to_authority", linkInside: true}},
		{"an own screen that waits", reporttest.ProgramWith(own, 8, 0, 50, 0, 70), claims{stage: "to_screen", overHalf: true, linkInside: true}},
		{"an own screen that predicts", reporttest.ProgramWith(own, 8, 0, 0, 0, 40), claims{stage: "to_screen", overHalf: true}},
		{"a negative stage", reporttest.ProgramWith(remote, 8, 0, 200, 0, -40), claims{}},
	} {
		var got claims
		if lead, found := LeadOf(c.v); found {
			got.links, got.overHalf = lead.LinksFirst, lead.OverHalf
			if lead.StageMatters {
				got.stage, got.linkInside = metric.Stages[lead.Stage].Name, lead.IncludesLink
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
		want   bool
	}{
		"as it is":        {func(*result.Variant) {}, true},
		"built in":        {func(v *result.Variant) { v.Model = string(plan.Naive) }, false},
		"stalling":        {func(v *result.Variant) { v.Flaws = []result.Flaw{{Measure: "frozen_pct"}} }, false},
		"separate clocks": {func(v *result.Variant) { v.Stages = nil }, false},
	} {
		v := reporttest.ProgramWith(metric.RemoteDelay, 8, 50, 9, 50, 170)
		c.change(&v)
		if _, got := LeadOf(v); got != c.want {
			t.Errorf("%s: found is %v", name, got)
		}
	}
}

func TestTheLeadIsOfTheRemoteDelayIfBothHaveStages(t *testing.T) {
	v := reporttest.ProgramWith(metric.RemoteDelay, 8, 0, 50, 0, 70)
	reporttest.SplitDelay(&v, metric.InputDelay, reporttest.StageTimes{metric.ToScreen: 300})
	if lead, _ := LeadOf(v); lead.Measure != metric.RemoteDelay || lead.Total != 128 {
		t.Errorf("got %+v", lead)
	}
}

func TestALeadSaysWhetherPacketsWereDropped(t *testing.T) {
	for link, want := range map[result.Link]bool{{Sent: 9}: false, {Lost: 1}: true, {Overflowed: 1}: true} {
		v := reporttest.ProgramWith(metric.RemoteDelay, 8, 50, 9, 50, 170)
		v.Links = []result.Link{link}
		if lead, _ := LeadOf(v); lead.Lossy != want {
			t.Errorf("with %+v, Lossy is %v", link, lead.Lossy)
		}
	}
}

func TestADirectLinkIsNotInThePeersLastStage(t *testing.T) {
	v := reporttest.ProgramWith(metric.RemoteDelay, 8, 40, 0, 0, 50)
	v.Model = string(plan.PeerProgram)
	if lead, _ := LeadOf(v); !lead.Peers || lead.Stage != metric.ToScreen || lead.IncludesLink {
		t.Errorf("got %+v, want the peers' to_screen, with no link in it", lead)
	}
}
