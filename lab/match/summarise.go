package match

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/netlab/netlab/internal/metric"
	"github.com/netlab/netlab/internal/plan"
	"github.com/netlab/netlab/lab/internal/measure"
	"github.com/netlab/netlab/lab/link"
)

// summarise turns a variant's raw figures into its result.
func summarise(p *plan.Plan, v plan.Variant, t *measure.Tally, outcomes []Outcome) Variant {
	all := merged(t.Players)
	result := Variant{
		Name: v.Name, Model: string(v.Model), Metrics: metricsOf(all, v.Model),
		Groups: []Subject{}, Matches: outcomes, Unrepeatable: t.Unrepeatable, Charts: chartsOf(all, t, v.Model),
	}
	first := 0 // of the current group
	for i, player := range p.Players {
		result.Players = append(result.Players, Subject{player.Name, metricsOf(&t.Players[i], v.Model)})
		if i+1 < len(p.Players) && p.Players[i+1].Group == player.Group {
			continue
		}
		if player.Group != "" {
			result.Groups = append(result.Groups, Subject{player.Group, metricsOf(merged(t.Players[first:i+1]), v.Model)})
		}
		first = i + 1
	}
	for i := range t.Links {
		result.Links = append(result.Links, linkOf(p, v, &t.Links[i]))
	}
	explain(&result, p, v, t, all)
	result.Budgets = verdictsOn(p, v, result.Players)
	result.Notes = notesOn(&result, t)
	return result
}

func outcomeOf(p *plan.Plan, v plan.Variant, seed uint64, t *measure.Tally) Outcome {
	o := Outcome{Seed: seed, Hash: fmt.Sprintf("%016x", t.Hash), Metrics: metricsOf(merged(t.Players), v.Model)}
	if d := t.Desync; d != nil {
		o.Desync = &Desync{
			Tick: int(d.Tick), Peers: []string{p.Machine(d.Peers[0]), p.Machine(d.Peers[1])},
			Entity: d.Entity, Field: d.Field, NoticedTick: int(d.Noticed),
			// As text, since a float that has gone wrong may be NaN, which JSON cannot hold.
			Values: []string{fmt.Sprint(d.Values[0]), fmt.Sprint(d.Values[1])},
		}
	}
	return o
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
		case !m.AppliesTo(model):
		case m.Kind == metric.Spread:
			spread := spreadOf(stat, m.Scale)
			metrics[m.Name] = Value{Spread: &spread}
		case stat.N == 0:
		case m.Kind == metric.Peak:
			metrics[m.Name] = Value{Number: tidy(float64(stat.Max) * m.Scale)}
		default:
			metrics[m.Name] = Value{Number: tidy(stat.Mean() * m.Scale)}
		}
	}
	return metrics
}

func spreadOf(s *metric.Stat, scale float64) Spread {
	if s.N == 0 {
		return Spread{}
	}
	scaled := func(raw int64) float64 { return tidy(float64(raw) * scale) }
	p := s.Percentiles(50, 95, 99)
	return Spread{s.N, tidy(s.Mean() * scale), scaled(s.Min), scaled(p[0]), scaled(p[1]), scaled(p[2]), scaled(s.Max)}
}

// tidy rounds to six decimals, which is finer than any sample and hides the noise of binary fractions.
func tidy(v float64) float64 { return math.Round(v*1e6) / 1e6 }

func chartsOf(all *metric.Set, t *measure.Tally, model plan.Model) Charts {
	c := Charts{Percentiles: map[string][]float64{}, Timelines: map[string][]Bucket{}}
	percents := make([]float64, 201)
	for i := range percents {
		percents[i] = float64(i) / 2
	}
	for id := range all {
		if m := &metric.All[id]; m.Kind == metric.Spread && m.AppliesTo(model) && all[id].N > 0 {
			for _, raw := range all[id].Percentiles(percents...) {
				c.Percentiles[m.Name] = append(c.Percentiles[m.Name], tidy(float64(raw)*m.Scale))
			}
		}
	}
	for _, id := range measure.Charted {
		buckets := make([]Bucket, len(t.Timelines[id]))
		for i, s := range t.Timelines[id] {
			if s.N > 0 {
				const scale = measure.TimelineScale
				buckets[i] = Bucket{s.N, float64(s.Min) / scale, tidy(s.Mean() / scale), float64(s.Max) / scale}
			}
		}
		c.Timelines[metric.All[id].Name] = buckets
	}
	return c
}

func linkOf(p *plan.Plan, v plan.Variant, l *measure.Link) Link {
	return Link{
		From: p.Machine(l.From), To: p.Machine(l.To), Configured: configuredOf(p.Direction(v, l.From, l.To).Base),
		Sent: l.Sent, Duplicated: l.Duplicated, Delivered: l.Delay.N, Lost: l.Lost, Overflowed: l.Overflowed,
		InFlight: l.InFlight, Reordered: l.Reordered, DelayMS: spreadOf(&l.Delay, 1e-3),
	}
}

func configuredOf(c link.Config) Configured {
	configured := Configured{
		DelayMS: milliseconds(c.Delay), JitterMS: milliseconds(c.Jitter), JitterShape: string(cmp.Or(c.JitterShape, link.Uniform)),
		Ordered: c.Ordered || c.Limit > 0 && c.Rate > 0 && c.Reorder == 0, LossPct: tidy(100 * c.MeanLoss()), BurstMS: milliseconds(c.Burst), DuplicatePct: tidy(100 * c.Duplicate),
		RateKbps: float64(c.MeanRate()) / 1000, RateTraced: c.RateTrace != nil,
		ReorderPct: tidy(100 * c.Reorder), ReorderGap: c.ReorderGap, LimitPackets: c.Limit,
	}
	if c.MeanRate() > 0 && c.Limit == 0 {
		configured.QueueBytes = cmp.Or(c.Queue, link.DefaultQueue)
	}
	if c.DelayTrace != nil {
		configured.JitterShape = "trace"
	}
	if c.LossTrace != nil {
		configured.LossModel, configured.BurstMS = "trace", 0
	} else if c.Chain != (link.GilbertElliott{}) {
		configured.LossModel, configured.BurstMS = "gemodel", 0
	}
	return configured
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
