package match

import (
	"fmt"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/scenario/sampling"
)

// summarise turns a variant's raw figures into its result.
func (s *series) summarise() Variant {
	p, v, t := s.plan, s.variant, s.tally
	all := merged(t.Players)
	result := Variant{
		Name: v.Name, Model: string(v.Model), Metrics: metricsOf(all, v.Model),
		Groups: []Subject{}, Peeks: peeksOf(p, t), Matches: s.listed(), Unrepeatable: t.Unrepeatable, Charts: chartsOf(all, t, v.Model),
	}
	result.MeasuredSeconds = metric.Tidy(p.Duration.Seconds() * float64(s.seeds))
	result.Events, result.Charts.Zooms = eventsOf(p, s.impacts.Assess(p, t.Worst), t.Worst)
	first := 0 // of the current group
	for i, player := range p.Players {
		result.Players = append(result.Players, playerOf(player.Name, &t.Players[i], v.Model))
		if i+1 < len(p.Players) && p.Players[i+1].Group == player.Group {
			continue
		}
		if player.Group != "" {
			result.Groups = append(result.Groups, Subject{Name: player.Group, Metrics: metricsOf(merged(t.Players[first:i+1]), v.Model)})
		}
		first = i + 1
	}
	if p.NoLinks {
		result.Links = []Link{}
	}
	for i := range t.Links {
		result.Links = append(result.Links, linkOf(p, v, &t.Links[i]))
	}
	explain(&result, p, v, t, all)
	result.Budgets = verdictsOn(p, v, t, &result, s.budgeted)
	result.Notes = s.notesOn(&result)
	return result
}

func outcomeOf(p *plan.Plan, v plan.Variant, seed uint64, t *tally.Tally) Outcome {
	o := Outcome{Seed: seed, Hash: fmt.Sprintf("%016x", t.Hash), Metrics: metricsOf(merged(t.Players), v.Model)}
	if d := t.Desync; d != nil {
		o.Desync = &Desync{
			Tick: d.Tick, Peers: []string{p.Machine(d.Peers[0]), p.Machine(d.Peers[1])},
			Entity: d.Entity, Field: d.Field, NoticedTick: d.Noticed,
			// As text, since a float that has gone wrong may be NaN, which JSON cannot hold.
			Values: []string{fmt.Sprint(d.Values[0]), fmt.Sprint(d.Values[1])},
		}
	}
	return o
}

func playerOf(name string, stats *metric.Set, model plan.Model) Subject {
	s := Subject{Name: name, Metrics: metricsOf(stats, model), Cases: map[string]int64{}}
	for id, m := range metric.All {
		if _, ok := s.Metrics[m.Name]; ok && sampling.IsShare(m) {
			s.Cases[m.Name] = stats[id].N
		}
	}
	return s
}

func merged(players []metric.Set) *metric.Set {
	all := new(metric.Set)
	for i := range players {
		all.Merge(&players[i])
	}
	return all
}

func metricsOf(stats *metric.Set, model plan.Model) Metrics {
	metrics := make(Metrics, len(stats))
	for id := range stats {
		m, stat := &metric.All[id], &stats[id]
		switch {
		case !model.Has(metric.ID(id)):
		case stat.N == 0 && model.Traits().Outside, !stat.Sound(metric.ID(id)):
		case stat.N == 0 && metric.ID(id) == metric.ObjectError: // most games track none
		case m.Kind == metric.Spread:
			spread := Spread(stat.Summary(m.Scale))
			metrics[m.Name] = Value{Spread: &spread}
		case stat.N == 0:
		case m.Kind == metric.Peak:
			metrics[m.Name] = Value{Number: metric.Tidy(float64(stat.Max) * m.Scale)}
		default:
			metrics[m.Name] = Value{Number: metric.Tidy(stat.Mean() * m.Scale)}
		}
	}
	return metrics
}

func chartsOf(all *metric.Set, t *tally.Tally, model plan.Model) Charts {
	c := Charts{Percentiles: map[string][]float64{}, Timelines: map[string][]Bucket{}}
	percents := make([]float64, 201)
	for i := range percents {
		percents[i] = float64(i) / 2
	}
	for id := range all {
		if m := &metric.All[id]; m.Kind == metric.Spread && model.Has(metric.ID(id)) && all[id].N > 0 && all[id].Sound(metric.ID(id)) {
			for _, raw := range all[id].Percentiles(percents...) {
				c.Percentiles[m.Name] = append(c.Percentiles[m.Name], metric.Tidy(float64(raw)*m.Scale))
			}
		}
	}
	for _, id := range tally.Charted {
		buckets := make([]Bucket, len(t.Timelines[id]))
		for i, s := range t.Timelines[id] {
			buckets[i] = bucketOf(&s)
		}
		c.Timelines[metric.All[id].Name] = buckets
	}
	return c
}

func bucketOf(s *metric.Stat) Bucket {
	const scale = tally.TimelineScale
	if s.N == 0 {
		return Bucket{}
	}
	return Bucket{s.N, float64(s.Min) / scale, metric.Tidy(s.Mean() / scale), float64(s.Max) / scale}
}

func linkOf(p *plan.Plan, v plan.Variant, l *tally.Link) Link {
	return Link{
		From: p.Machine(l.From), To: p.Machine(l.To), Configured: Configured(metric.Describe(p.Direction(v, l.From, l.To).Base)),
		Sent: l.Sent, Duplicated: l.Duplicated, Delivered: l.Delay.N, Lost: l.Lost, Overflowed: l.Overflowed,
		InFlight: l.InFlight, Reordered: l.Reordered, DelayMS: Spread(l.Delay.Summary(1e-3)),
	}
}
