package player

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// Clips returns the stretches that a report plays, for runner.Film to fill in.
// What the player opens on goes first. The worst spike of each kind in each variant is filmed before any second worst.
func Clips(p *plan.Plan, r *result.Results) []film.Clip {
	type candidate struct {
		result.Spike
		// place is its rank among its variant's spikes of that kind, and order its rank among all of that kind and place.
		place, order int
	}
	var candidates []candidate
	for _, v := range r.Variants {
		places := map[string]int{}
		for _, s := range v.Spikes {
			candidates = append(candidates, candidate{Spike: s, place: places[s.Kind]})
			places[s.Kind]++
		}
	}
	// Values of different kinds cannot be compared, so the kinds take turns, each with its largest first.
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Or(a.place-b.place, cmp.Compare(b.Value, a.Value)) })
	counts := map[[2]any]int{}
	for i, c := range candidates {
		key := [2]any{c.place, c.Kind}
		candidates[i].order = counts[key]
		counts[key]++
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Or(a.place-b.place, a.order-b.order) })
	moments := []film.Moment{openingMoment(p, r.Variants)}
	for _, c := range candidates {
		m := momentOf(p, c.Spike)
		moments = append(moments, m)
		if c.Kind == tally.SpikeNames[tally.AbsenceSpike] { // the return is as much worth watching
			moments = append(moments, film.Moment{Seed: m.Seed, At: m.At + m.For, For: min(m.For, time.Second), Viewer: m.Viewer})
		}
	}
	return film.Choose(p, moments)
}

func momentOf(p *plan.Plan, s result.Spike) film.Moment {
	m := film.Moment{
		Seed: s.Seed, At: time.Duration(math.Round(s.AtSeconds * float64(time.Second))),
		Viewer: playerNamed(p, s.Player),
	}
	if strings.HasSuffix(s.Kind, "_ms") {
		m.For = time.Duration(s.Value * float64(time.Millisecond))
	}
	return m
}

func playerNamed(p *plan.Plan, name string) int {
	return slices.IndexFunc(p.Players, func(player plan.Player) bool { return player.Name == name })
}
