package summary

import (
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

func peeksOf(p *plan.Plan, t *tally.Tally) (peeks []result.Peek) {
	groups, _ := p.PairedGroups()
	for peeker, row := range t.Peeks {
		for holder, s := range row {
			if s.N > 0 {
				peeks = append(peeks, result.Peek{
					Peeker: groups[peeker], Holder: groups[holder], N: s.N, AdvantageMS: metric.Tidy(s.Mean() * metric.All[metric.PeekerAdvantage].Scale),
				})
			}
		}
	}
	return peeks
}
