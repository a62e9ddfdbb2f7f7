// Package breakdown reads the stages of a variant's delays, and finds the part that is most worth cutting.
package breakdown

import (
	"slices"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/result"
)

// Delays are the measures that have stages.
var Delays = [2]metric.ID{metric.InputDelay, metric.RemoteDelay}

// Delay is a mean delay and its stages, in ms.
type Delay struct {
	Total  float64
	Stages [metric.StageCount]float64
}

// Of returns one of Delays. It reports false if the delay is absent, or has a figure and no stages, as on separate clocks.
func Of(v result.Variant, id metric.ID) (d Delay, split bool) {
	name := metric.All[id].Name
	total, ok := v.Metrics.Get(name + ".mean")
	if !ok {
		return d, false
	}
	// Results leave out a stage that took no time, so a delay of zero has none.
	d.Total, split = total, total == 0
	for _, stage := range v.Stages[name] {
		for s, known := range metric.Stages {
			if known.Name == stage.Name {
				d.Stages[s], split = stage.MeanMS, true
			}
		}
	}
	return d, split
}

// OnLinks returns the time that was told apart as spent on the links.
func (d Delay) OnLinks() float64 { return d.Stages[metric.Uplink] + d.Stages[metric.Downlink] }

// StagesUsed returns the stages in which any of the variants spent time, in the order in which a press meets them.
func StagesUsed(variants ...result.Variant) (used []metric.Stage) {
	for s := range metric.StageCount {
		if slices.ContainsFunc(variants, func(v result.Variant) bool {
			return anyDelay(v, func(d Delay) bool { return d.Stages[s] != 0 })
		}) {
			used = append(used, s)
		}
	}
	return used
}

// LinksApart reports whether the links have stages of their own. If not, a program's to_authority and to_screen include them.
func LinksApart(v result.Variant) bool {
	return anyDelay(v, func(d Delay) bool { return d.OnLinks() != 0 })
}

func anyDelay(v result.Variant, pass func(Delay) bool) bool {
	for _, id := range Delays {
		if d, split := Of(v, id); split && pass(d) {
			return true
		}
	}
	return false
}
