package summary

import (
	"cmp"
	"maps"
	"slices"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// explain adds to a result why its figures are as they are: stages, spikes, stalls and the server's load.
func explain(summed *result.Variant, p *plan.Plan, v plan.Variant, t *tally.Tally, all *metric.Set) {
	summed.Stages = map[string][]result.Stage{}
	for kind, id := range tally.Delays {
		stages := []result.Stage{}
		for stage, micros := range t.Stages[kind] {
			if micros != 0 && all[id].Sound(id) {
				stages = append(stages, result.Stage{
					Name: metric.Stages[stage].Name, MeanMS: metric.Tidy(float64(micros) / float64(all[id].N) / 1000),
				})
			}
		}
		summed.Stages[metric.All[id].Name] = stages
	}

	summed.Spikes = []result.Spike{}
	for kind, spikes := range t.Spikes {
		for _, s := range spikes {
			summed.Spikes = append(summed.Spikes, result.Spike{
				Kind: tally.SpikeNames[kind], Value: float64(s.Value) / 1000, AtSeconds: metric.Tidy(s.At.Seconds()),
				Seed: s.Seed, Player: p.Machine(s.Player), Cause: s.Cause.Text,
			})
			var blamed result.Blamed
			if b := s.Cause.Packets; b != nil {
				blamed = result.Blamed{
					From: p.LinkEnd(v, b.From), To: p.LinkEnd(v, b.To), FirstSeconds: b.First.Seconds(), LastSeconds: b.Last.Seconds(), FlightSeconds: b.Flight.Seconds(), Lost: b.Lost,
				}
			}
			summed.Charts.Blamed = append(summed.Charts.Blamed, blamed)
			var involved []string
			for _, machine := range s.Cause.Machines {
				involved = append(involved, p.LinkEnd(v, machine))
			}
			summed.Charts.Involved = append(summed.Charts.Involved, involved)
		}
	}

	summed.Stalls, summed.StallOrigins = stallsOf(p, t, all[metric.Stall].Sum)

	if _, hosted := p.HostOf(v); !v.Direct && !hosted && !p.NoLinks {
		total := func(id metric.ID) float64 {
			// A player's own rate is over the time that they were present, and the server's is over the whole match.
			return metric.Tidy(float64(all[id].Sum) / (summed.MeasuredSeconds * 1e6) * metric.All[id].Scale)
		}
		summed.Server = &result.ServerLoad{
			InKbps: total(metric.UpKbps), OutKbps: total(metric.DownKbps), InPPS: total(metric.UpPPS), OutPPS: total(metric.DownPPS),
		}
	}
}

// stallsOf gives the stalled ticks by where they began, and by the player whose link or machine that is.
func stallsOf(p *plan.Plan, t *tally.Tally, total int64) (stalls []result.Stall, origins []result.StallOrigin) {
	ticksAt := t.Stalls
	share := func(ticks int64) float64 { return metric.Tidy(100 * float64(ticks) / float64(total)) }
	places := slices.SortedFunc(maps.Keys(ticksAt), func(a, b tally.Place) int {
		return cmp.Or(cmp.Compare(ticksAt[b], ticksAt[a]), cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To))
	})
	for _, place := range places {
		origin := result.StallOrigin{Ticks: ticksAt[place], SharePct: share(ticksAt[place])}
		if place.From == place.To {
			origin.Machine = p.Machine(place.From)
		} else {
			origin.From, origin.To = p.Machine(place.From), p.Machine(place.To)
		}
		origins = append(origins, origin)
	}
	for player, ticks := range t.StallsByPlayer {
		if ticks > 0 {
			stalls = append(stalls, result.Stall{WaitedFor: p.Machine(player), Ticks: ticks, SharePct: share(ticks)})
		}
	}
	slices.SortStableFunc(stalls, func(a, b result.Stall) int { return cmp.Compare(b.Ticks, a.Ticks) })
	return stalls, origins
}
