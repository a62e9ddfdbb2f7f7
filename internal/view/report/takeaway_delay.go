package report

import (
	"fmt"
	"slices"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/tool/breakdown"
	"github.com/netlab/netlab/lab/result"
)

// leastWorthCutting, in ms, is a little over a frame at 60 a second. Any game that has frames loses that much somewhere.
const leastWorthCutting = 20

// delayLead is where to look first to shorten a program's delay.
type delayLead struct {
	breakdown.Delay
	measure metric.ID
	// stage is the longest that is not a link.
	stage metric.Stage
	// lossy is whether a link dropped packets.
	lossy bool
}

// delayLeadOf explains the remote delay or, if that has no stages, the input delay.
// A flawed game gets no lead, as its stalls would be taken for a buffer.
func delayLeadOf(v result.Variant) (lead delayLead, found bool) {
	if !isProgram(v) || len(v.Flaws) > 0 {
		return lead, false
	}
	for _, id := range []metric.ID{metric.RemoteDelay, metric.InputDelay} {
		d, split := breakdown.Of(v, id)
		if !split {
			continue
		}
		lead = delayLead{d, id, metric.FrameWait, slices.ContainsFunc(v.Links, func(l result.Link) bool { return l.Lost+l.Overflowed > 0 })}
		for _, s := range []metric.Stage{metric.ToAuthority, metric.ToScreen} {
			if d.Stages[s] > d.Stages[lead.stage] {
				lead.stage = s
			}
		}
		// Beside a negative stage, another is no share of the whole.
		return lead, slices.Min(d.Stages[:]) >= 0 && (lead.namesStage() || lead.namesLinks())
	}
	return lead, false
}

func (l delayLead) namesStage() bool { return l.Stages[l.stage] >= leastWorthCutting }

func (l delayLead) namesLinks() bool {
	return l.OnLinks() >= leastWorthCutting && l.OnLinks() > l.Stages[l.stage]
}

func (l delayLead) overHalf(ms float64) bool { return ms > l.Total/2 }

// includesLink reports whether the stage has a link's time in it, since netlab could not take that out.
func (l delayLead) includesLink() bool {
	switch l.stage {
	case metric.ToAuthority:
		return l.Stages[metric.Uplink] == 0
	case metric.ToScreen:
		return l.Stages[metric.Downlink] == 0 && !l.predicted()
	}
	return false
}

// predicted reports whether the delay is that of an own screen which does not wait for the authority.
func (l delayLead) predicted() bool {
	return l.measure == metric.InputDelay && l.Stages[metric.ToAuthority] == 0 && l.OnLinks() == 0
}

// stageWords says when the stage's time passes, and what is in it. It says "updates", since peers have no snapshots.
func (l delayLead) stageWords() string {
	var when, causes string
	switch {
	case l.stage == metric.FrameWait:
		return "passes before a frame samples the press: look at the frame rate, hitches and how often input is read"
	case l.predicted():
		return "passes after a frame has sampled the press: look at any input delay and smoothing"
	case l.stage == metric.ToAuthority:
		when, causes = "before the authority runs the press", "how often inputs are sent, the tick rate, and any input buffer or delay"
	default:
		when, causes = "after the authority has run the press", "any interpolation buffer, smoothing, and how often updates are sent"
	}
	if l.includesLink() {
		return "comes " + when + ", time on the network included: look at the link, " + causes
	}
	if l.lossy { // netlab cannot see which packet carries a press, nor TCP's wait for one that was lost
		return "comes " + when + ": look at " + causes + ", and at how lost packets are made up for"
	}
	return "comes " + when + ", and not on the link: look at " + causes
}

func (l delayLead) sentence(name string) string {
	delay, _ := figureWords(metric.All[l.measure].Name)
	opening := func(ms float64) string {
		share := "The largest part"
		if l.overHalf(ms) {
			share = "Over half"
		}
		return fmt.Sprintf("%s of %s's %s (%.0f of %.0f ms)", share, name, delay, ms, l.Total)
	}
	switch ms := l.Stages[l.stage]; {
	case !l.namesLinks():
		return opening(ms) + " " + l.stageWords() + "."
	case l.namesStage():
		return fmt.Sprintf("%s is on the links, and the next largest part (%.0f ms) %s.", opening(l.OnLinks()), ms, l.stageWords())
	}
	return opening(l.OnLinks()) + " is on the links, and no other stage has much to cut."
}

// delayAnswers has a sentence for each program whose stages show where to look.
func delayAnswers(r *result.Results) (answers []string) {
	for _, v := range r.Variants {
		if lead, found := delayLeadOf(v); found {
			answers = append(answers, lead.sentence(v.Name))
		}
	}
	return answers
}
