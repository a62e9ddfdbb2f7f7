package match

import (
	"cmp"
	"slices"

	"github.com/netlab/netlab/internal/metric"
	"github.com/netlab/netlab/internal/plan"
	"github.com/netlab/netlab/lab/internal/measure"
)

// explain adds to a result why its figures are as they are: stages, spikes, stalls and the server's load.
func explain(result *Variant, p *plan.Plan, v plan.Variant, t *measure.Tally, all *metric.Set) {
	result.Stages = map[string][]Stage{}
	for kind, id := range [...]metric.ID{measure.InputDelaySpike: metric.InputDelay, measure.RemoteDelaySpike: metric.RemoteDelay} {
		stages := []Stage{}
		for stage, micros := range t.Stages[kind] {
			if micros != 0 {
				stages = append(stages, Stage{metric.Stages[stage].Name, metric.Tidy(float64(micros) / float64(all[id].N) / 1000)})
			}
		}
		result.Stages[metric.All[id].Name] = stages
	}

	result.Spikes = []Spike{}
	for kind, spikes := range t.Spikes {
		for _, s := range spikes {
			result.Spikes = append(result.Spikes, Spike{
				Kind: measure.SpikeNames[kind], Value: float64(s.Value) / 1000, AtSeconds: metric.Tidy(s.At.Seconds()),
				Seed: s.Seed, Player: p.Machine(s.Player), Cause: s.Cause,
			})
		}
	}

	for player, ticks := range t.WaitedFor {
		if ticks > 0 {
			result.Stalls = append(result.Stalls, Stall{p.Machine(player), ticks, metric.Tidy(100 * float64(ticks) / float64(all[metric.Stall].Sum))})
		}
	}
	slices.SortStableFunc(result.Stalls, func(a, b Stall) int { return cmp.Compare(b.Ticks, a.Ticks) })

	if !v.Direct {
		total := func(id metric.ID) float64 {
			return metric.Tidy(all[id].Mean() * metric.All[id].Scale * float64(len(p.Players)))
		}
		result.Server = &ServerLoad{total(metric.UpKbps), total(metric.DownKbps), total(metric.UpPPS), total(metric.DownPPS)}
	}
}
