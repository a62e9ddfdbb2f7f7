// Package summary turns the raw tallies of matches into results.
package summary

import (
	"fmt"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/lab/result"
)

// Results returns what results.json holds for a plan's variants.
func Results(p *plan.Plan, variants ...result.Variant) *result.Results {
	return &result.Results{Format: result.Format, Scenario: p.Resolved.JSON(), Variants: variants}
}

// OfMatch returns the result of a variant that played one match.
func OfMatch(p *plan.Plan, v plan.Variant, seed uint64, t *tally.Tally) result.Variant {
	s := NewSeries(p.ForSeed(seed), v, seed, 1, true)
	s.Add(0, t)
	return s.Result()
}

// Result returns the variant's result, once all its matches are in.
func (s *Series) Result() result.Variant {
	p, v, t := s.plan, s.variant, s.tally
	all := merged(t.Players)
	summed := result.Variant{
		Name: v.Name, Model: string(v.Model), Metrics: metricsOf(all, v.Model),
		Groups: []result.Subject{}, Peeks: peeksOf(p, t), Matches: s.listed(), Unrepeatable: t.Unrepeatable,
	}
	summed.MeasuredSeconds = metric.Tidy(p.Duration.Seconds() * float64(s.seeds))
	first := 0 // of the current group
	for i, player := range p.Players {
		summed.Players = append(summed.Players, playerOf(player.Name, &t.Players[i], v.Model))
		if i+1 < len(p.Players) && p.Players[i+1].Group == player.Group {
			continue
		}
		if player.Group != "" {
			summed.Groups = append(summed.Groups, result.Subject{Name: player.Group, Metrics: metricsOf(merged(t.Players[first:i+1]), v.Model)})
		}
		first = i + 1
	}
	summed.Budgets = verdictsOn(p, v, t, &summed, s.budgeted)
	summed.Flaws = verdict.Flaws(&summed, p.Players, p.BudgetsOf(v.Name))
	if t.Measures(tally.Accounts) {
		s.addAccounts(&summed, all)
	}
	return summed
}

// addAccounts adds what a report tells beside the figures. all has the players' together.
func (s *Series) addAccounts(summed *result.Variant, all *metric.Set) {
	p, v, t := s.plan, s.variant, s.tally
	summed.Charts = chartsOf(all, t, v.Model)
	summed.Events, summed.Charts.Zooms = eventsOf(p, s.impacts.Assess(p, t.Worst), t.Worst)
	if p.NoLinks {
		summed.Links = []result.Link{}
	}
	for i := range t.Links {
		summed.Links = append(summed.Links, linkOf(p, v, &t.Links[i]))
	}
	explain(summed, p, v, t, all)
	summed.Notes, summed.Asides = s.notesOn(summed)
}

func outcomeOf(p *plan.Plan, v plan.Variant, seed uint64, t *tally.Tally) result.Outcome {
	o := result.Outcome{Seed: seed, Hash: fmt.Sprintf("%016x", t.Hash), Metrics: metricsOf(merged(t.Players), v.Model)}
	if t.Desync != nil {
		o.Desync = desyncOf(p, t.Desync)
	}
	return o
}

func desyncOf(p *plan.Plan, d *tally.Desync) *result.Desync {
	out := &result.Desync{
		Tick: d.Tick, Peers: []string{p.Machine(d.Peers[0]), p.Machine(d.Peers[1])},
		Entity: d.Entity, Field: d.Field, NoticedTick: d.Noticed,
		// As text, since a float that has gone wrong may be NaN, which JSON cannot hold.
		Values: []string{fmt.Sprint(d.Values[0]), fmt.Sprint(d.Values[1])},
	}
	if t := d.Truths; t != nil {
		out.Player, out.Input = p.Machine(t.Player), &t.Input
		out.Tick, out.Entity, out.Field, out.Values = int(t.Input), out.Player, "truth", t.Places[:]
	}
	return out
}

func playerOf(name string, stats *metric.Set, model plan.Model) result.Subject {
	s := result.Subject{Name: name, Metrics: metricsOf(stats, model), Cases: map[string]int64{}}
	for id, m := range metric.All {
		if _, ok := s.Metrics[m.Name]; ok && m.IsShare() {
			s.Cases[m.Name] = stats[id].N
		}
	}
	return s
}

func merged(players []metric.Set) *metric.Set {
	all := new(metric.Set)
	for i := range players {
		all.Merge(&players[i])
		for id := range all {
			if stat := &players[i][id]; stat.Unknown.N > 0 && !stat.Sound(metric.ID(id)) {
				all[id].Lacking = true
			}
		}
	}
	return all
}

func metricsOf(stats *metric.Set, model plan.Model) result.Metrics {
	metrics := make(result.Metrics, len(stats))
	for id := range stats {
		m, stat := &metric.All[id], &stats[id]
		switch {
		case !model.Has(metric.ID(id)):
		case stat.N == 0 && model.Traits().Outside && !stat.Watched, !stat.Sound(metric.ID(id)):
		case stat.N == 0 && m.Rare:
		case m.Kind == metric.Spread:
			spread := result.Spread(stat.Summary(m.Scale))
			metrics[m.Name] = result.Value{Spread: &spread}
		case stat.N == 0:
		case m.Kind == metric.Peak:
			metrics[m.Name] = result.Value{Number: metric.Tidy(float64(stat.Max) * m.Scale)}
		default:
			metrics[m.Name] = result.Value{Number: metric.Tidy(stat.Mean() * m.Scale)}
		}
	}
	return metrics
}

func chartsOf(all *metric.Set, t *tally.Tally, model plan.Model) result.Charts {
	c := result.Charts{Percentiles: map[string][]float64{}, Timelines: map[string][]result.Bucket{}}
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
		buckets := make([]result.Bucket, len(t.Timelines[id]))
		for i, s := range t.Timelines[id] {
			buckets[i] = bucketOf(&s)
		}
		c.Timelines[metric.All[id].Name] = buckets
	}
	return c
}

func bucketOf(s *metric.Stat) result.Bucket {
	const scale = tally.TimelineScale
	if s.N == 0 {
		return result.Bucket{}
	}
	return result.Bucket{
		N: s.N, Min: float64(s.Min) / scale, Mean: metric.Tidy(s.Mean() / scale), Max: float64(s.Max) / scale,
	}
}

func linkOf(p *plan.Plan, v plan.Variant, l *tally.Link) result.Link {
	return result.Link{
		From: p.LinkEnd(v, l.From), To: p.LinkEnd(v, l.To), Configured: result.Configured(metric.Describe(p.Direction(v, l.From, l.To).Base)),
		Sent: l.Sent, Duplicated: l.Duplicated, Delivered: l.Delay.N, Lost: l.Lost, Overflowed: l.Overflowed,
		InFlight: l.InFlight, Reordered: l.Reordered, DelayMS: result.Spread(l.Delay.Summary(1e-3)),
	}
}
