package breakdown

import (
	"slices"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// leastWorthCutting, in ms, is a little over a frame at 60 a second. Any game that has frames loses that much somewhere.
const leastWorthCutting = 20

// Lead says where to look first to shorten a program's delay. At least one of LinksFirst and StageMatters is set.
type Lead struct {
	Delay
	// Measure is the delay that the lead is about.
	Measure metric.ID
	// Stage is the longest stage that is not a link, and StageMatters is whether it is long enough to be worth cutting.
	Stage        metric.Stage
	StageMatters bool
	// LinksFirst is whether the links together take longer than Stage, and are worth cutting.
	LinksFirst bool
	// Largest is the time, in ms, of the links if they come first, or else of Stage. OverHalf compares it with the total.
	Largest  float64
	OverHalf bool
	// IncludesLink is whether Stage has a link's time in it, since netlab could not take that out.
	IncludesLink bool
	// Predicted is whether the delay is that of an own screen which does not wait for the authority.
	Predicted bool
	// Peers is whether a press goes straight from one peer to another, by no authority.
	Peers bool
	// Lossy is whether a link dropped packets.
	Lossy bool
}

// LeadOf explains a program's remote delay or, if that has no stages, its input delay.
// A flawed game gets no lead, as its stalls would be taken for a buffer.
func LeadOf(v result.Variant) (lead Lead, found bool) {
	if !v.IsProgram() || len(v.Flaws) > 0 {
		return Lead{}, false
	}
	for _, id := range []metric.ID{metric.RemoteDelay, metric.InputDelay} {
		if d, split := Of(v, id); split {
			lead = newLead(d, id, plan.Model(v.Model).Peer())
			lead.Lossy = slices.ContainsFunc(v.Links, func(l result.Link) bool { return l.Lost+l.Overflowed > 0 })
			// If one stage is negative, the others are not shares of the total.
			return lead, slices.Min(d.Stages[:]) >= 0 && (lead.StageMatters || lead.LinksFirst)
		}
	}
	return Lead{}, false
}

func newLead(d Delay, id metric.ID, peers bool) Lead {
	l := Lead{Delay: d, Measure: id, Stage: metric.FrameWait}
	for _, s := range []metric.Stage{metric.ToAuthority, metric.ToScreen} {
		if d.Stages[s] > d.Stages[l.Stage] {
			l.Stage = s
		}
	}
	l.Largest = d.Stages[l.Stage]
	l.StageMatters = l.Largest >= leastWorthCutting
	l.LinksFirst = d.OnLinks() >= leastWorthCutting && d.OnLinks() > l.Largest
	if l.LinksFirst {
		l.Largest = d.OnLinks()
	}
	l.OverHalf = l.Largest > d.Total/2
	l.Predicted = id == metric.InputDelay && d.Stages[metric.ToAuthority] == 0 && d.OnLinks() == 0
	// Logs alone have no model, but only peers' have nothing before to_screen.
	l.Peers = id == metric.RemoteDelay && (peers || d.Stages[metric.ToAuthority] == 0 && d.OnLinks() == 0)
	switch {
	case l.Peers:
		l.IncludesLink = d.OnLinks() == 0
	case l.Stage == metric.ToAuthority:
		l.IncludesLink = d.Stages[metric.Uplink] == 0
	case l.Stage == metric.ToScreen:
		l.IncludesLink = d.Stages[metric.Downlink] == 0 && !l.Predicted
	}
	return l
}
