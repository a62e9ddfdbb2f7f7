package verdict

import (
	"cmp"
	"slices"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/result"
)

// Ranking sets the variants that have no flaw beside each other.
type Ranking struct {
	sound []*result.Variant
	// deciding has one figure for each measure that a player feels.
	deciding []string
}

// Rank ranks variants by the first of some figures of each measure that decides.
func Rank(variants []result.Variant, figures []string) (r Ranking) {
	for i := range variants {
		if len(variants[i].Flaws) == 0 {
			r.sound = append(r.sound, &variants[i])
		}
	}
	taken := map[metric.ID]bool{}
	for _, figure := range figures {
		if id, _ := metric.Of(figure); metric.All[id].Decides && !taken[id] {
			r.deciding, taken[id] = append(r.deciding, figure), true
		}
	}
	return r
}

// Best reports whether a variant beats some other in a figure, and none beats it.
func (r Ranking) Best(figure string, v *result.Variant) bool {
	stands := func(s Standing) bool {
		return slices.ContainsFunc(r.sound, func(other *result.Variant) bool { return Compare(figure, v, other) == s })
	}
	return len(v.Flaws) == 0 && stands(Better) && !stands(Worse)
}

// wins returns the figures in which a beats b, the widest lead first.
func (r Ranking) wins(a, b *result.Variant) []string {
	won := slices.DeleteFunc(slices.Clone(r.deciding), func(figure string) bool { return lead(figure, a, b) == 0 })
	slices.SortStableFunc(won, func(f, g string) int { return cmp.Compare(lead(g, a, b), lead(f, a, b)) })
	return won
}

// outdoneBy returns the variant that beats v in the most figures and loses to it in none, or nil.
// One that misses a budget outdoes none that meets them all. Nor can one outdo another whose errors are in other units.
func (r Ranking) outdoneBy(v *result.Variant) (better *result.Variant) {
	most := 0
	for _, other := range r.sound {
		if v.OwnUnits() || other.OwnUnits() || misses(other) && !misses(v) {
			continue
		}
		if won := len(r.wins(other, v)); won > most && len(r.wins(v, other)) == 0 {
			better, most = other, won
		}
	}
	return better
}

func misses(v *result.Variant) bool { return slices.ContainsFunc(v.Budgets, Missed) }

// strengths returns the figures in which a variant is best.
func (r Ranking) strengths(v *result.Variant) []string {
	return slices.DeleteFunc(slices.Clone(r.deciding), func(figure string) bool {
		id, _ := metric.Of(figure)
		// Sampling error lets a figure share the mark for best, but a strength must also be near the top.
		trails := slices.ContainsFunc(r.sound, func(other *result.Variant) bool { return gaps(figure, other, v) >= 1 })
		return metric.All[id].Expected || trails || !r.Best(figure, v)
	})
}
