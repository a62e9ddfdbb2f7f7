package match

import (
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// Peek is peeker_advantage_ms for one pair of groups.
type Peek struct {
	// Peeker names the group whose players press, and Holder the one whose players see them do so.
	Peeker string `json:"peeker"`
	Holder string `json:"holder"`
	// N is the number of samples: one for each press and holder.
	N int64 `json:"n"`
	// AdvantageMS is how much later the holder's answer is run, on average. It is negative if the holder's comes first.
	AdvantageMS float64 `json:"advantage_ms"`
}

func peeksOf(p *plan.Plan, t *tally.Tally) (peeks []Peek) {
	groups, _ := p.PairedGroups()
	for peeker, row := range t.Peeks {
		for holder, s := range row {
			if s.N > 0 {
				peeks = append(peeks, Peek{groups[peeker], groups[holder], s.N, metric.Tidy(s.Mean() * metric.All[metric.PeekerAdvantage].Scale)})
			}
		}
	}
	return peeks
}
