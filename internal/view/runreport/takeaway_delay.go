package runreport

import (
	"fmt"
	"math"
	"slices"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/verdict/breakdown"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// stageWords says when the stage's time passes, and what is in it. It says "updates", since peers have no snapshots.
func stageWords(l breakdown.Lead) string {
	var when, causes string
	switch {
	case l.Stage == metric.FrameWait:
		return "passes before a frame samples the press: look at the frame rate, hitches and how often input is read"
	case l.Predicted:
		return "passes after a frame has sampled the press: look at any input delay and smoothing"
	case l.Peers:
		when, causes = "after a peer has sampled the press", "the input delay, stalls, smoothing, and whether one peer runs ahead"
	case l.Stage == metric.ToAuthority:
		when, causes = "before the authority runs the press", "how often inputs are sent, the tick rate, and any input buffer or delay"
	default:
		when, causes = "after the authority has run the press", "any interpolation buffer, smoothing, and how often updates are sent"
	}
	if l.IncludesLink {
		return "comes " + when + ", time on the network included: look at the link, " + causes
	}
	if l.Lossy { // netlab cannot see which packet carries a press, nor TCP's wait for one that was lost
		return "comes " + when + ": look at " + causes + ", and at how lost packets are made up for"
	}
	return "comes " + when + ", and not on the link: look at " + causes
}

func leadSentence(l breakdown.Lead, variant string) string {
	share := "The largest part"
	if l.OverHalf {
		share = "Over half"
	}
	delay, _ := words.SplitFigure(metric.All[l.Measure].Name)
	opening := fmt.Sprintf("%s of %s's %s (%.0f of %.0f ms)", share, variant, delay, l.Largest, l.Total)
	switch {
	case !l.LinksFirst:
		return opening + " " + stageWords(l) + "."
	case l.StageMatters:
		return fmt.Sprintf("%s is on the links. The next largest part (%.0f ms) %s.", opening, l.Stages[l.Stage], stageWords(l))
	}
	return fmt.Sprintf("%s is on the links, and no other stage takes over %.0f ms.", opening, math.Ceil(l.Stages[l.Stage]))
}

// delayPoints has a sentence for each program whose stages show where to look, and one for a built-in netcode
// that is the one to take, or plays alone.
func (o opening) delayPoints() (points []string) {
	for i, v := range o.results.Variants {
		if lead, found := breakdown.LeadOf(v); found {
			points = append(points, leadSentence(lead, v.Name))
		} else if !v.IsProgram() && &o.results.Variants[i] == o.subject() {
			points = append(points, longestStage(v)...)
		}
	}
	return points
}

func longestStage(v result.Variant) []string {
	d, split := breakdown.Of(v, metric.RemoteDelay)
	if !split || d.Total == 0 {
		return nil
	}
	others := d.Stages
	others[metric.Uplink], others[metric.Downlink] = 0, 0
	stage := metric.Stage(slices.Index(others[:], slices.Max(others[:])))
	return []string{fmt.Sprintf("Over all players, %s's remote delay is %.0f ms. The links take %.0f ms of it, "+
		"and the longest other stage, %q, takes %.0f ms.",
		v.Name, d.Total, d.OnLinks(), words.Stage(stage), d.Stages[stage])}
}
