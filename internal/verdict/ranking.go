package verdict

import (
	"cmp"
	"slices"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/result"
)

// Ranking sets variants beside each other by their worst players, as budgets do.
type Ranking struct {
	variants []*result.Variant
	// deciding has one figure for each measure that a player feels, and causes has one for each other measure.
	deciding, causes []string
	worst            map[rankedFigure]worstFigure
	// bugged has the names of the variants that make a mistake on purpose.
	bugged []string
}

type rankedFigure struct {
	variant *result.Variant
	figure  string
}

// Rank ranks variants by the first of some figures of each measure. Its methods take pointers into variants.
func Rank(variants []result.Variant, figures []string) Ranking {
	r := Ranking{worst: map[rankedFigure]worstFigure{}}
	for i := range variants {
		v := &variants[i]
		r.variants = append(r.variants, v)
		for _, figure := range figures {
			if w, found := worstFigureOf(v, figure); found {
				r.worst[rankedFigure{v, figure}] = w
			}
		}
	}
	taken := map[metric.ID]bool{}
	for _, figure := range figures {
		id, _ := metric.Of(figure)
		switch {
		case taken[id]:
		case metric.All[id].Decides:
			r.deciding = append(r.deciding, figure)
		default:
			r.causes = append(r.causes, figure)
		}
		taken[id] = true
	}
	return r
}

// WithBugs names the variants that make a mistake on purpose. The advice takes one only if there is no other.
func (r Ranking) WithBugs(names ...string) Ranking {
	r.bugged = names
	return r
}

func (r Ranking) hasBug(v *result.Variant) bool { return slices.Contains(r.bugged, v.Name) }

// pair returns two variants' figures, or false if they cannot be compared.
func (r Ranking) pair(figure string, a, b *result.Variant) (x, y worstFigure, ok bool) {
	x, hasX := r.worst[rankedFigure{a, figure}]
	y, hasY := r.worst[rankedFigure{b, figure}]
	return x, y, hasX && hasY && canCompare(figure, a, b)
}

// A yardstick says how far a is ahead of b, in differences that matter. It is 0 if that is less than one.
type yardstick func(figure string, a, b *result.Variant) float64

// tabled is the yardstick that takes the worst players' figures as they stand, though chance may have made them the worst.
func (r Ranking) tabled(figure string, a, b *result.Variant) float64 {
	x, y, ok := r.pair(figure, a, b)
	if ahead := gapsBetween(figure, x.value, y.value); ok && ahead >= 1 {
		return ahead
	}
	return 0
}

// seeming is the yardstick that also wants the evidence for those figures to differ, however unsure that is.
func (r Ranking) seeming(figure string, a, b *result.Variant) float64 {
	x, y, _ := r.pair(figure, a, b)
	if ahead := gapsBetween(figure, x.basis.Value, y.basis.Value); ahead >= 1 {
		return min(ahead, r.tabled(figure, a, b))
	}
	return 0
}

// sure is the yardstick that leaves out what sampling error could explain.
func (r Ranking) sure(figure string, a, b *result.Variant) float64 {
	if x, y, _ := r.pair(figure, a, b); !Parted(figure, x.basis, y.basis, min(len(a.Matches), len(b.Matches))) {
		return 0
	}
	return r.seeming(figure, a, b)
}

// Best reports whether a variant with no flaw beats another such in a figure, and trails none by a gap that matters.
// So two that share the mark are alike, however wide their intervals are.
func (r Ranking) Best(figure string, v *result.Variant) (best bool) {
	for _, other := range slices.DeleteFunc(slices.Clone(r.variants), isFlawed) {
		if r.tabled(figure, other, v) > 0 {
			return false
		}
		best = best || r.sure(figure, v, other) > 0
	}
	return best && !isFlawed(v)
}

// wins returns the figures in which a is ahead of b, the widest lead first.
func wins(by yardstick, figures []string, a, b *result.Variant) []string {
	won := slices.DeleteFunc(slices.Clone(figures), func(figure string) bool { return by(figure, a, b) == 0 })
	slices.SortStableFunc(won, func(f, g string) int { return cmp.Compare(by(g, a, b), by(f, a, b)) })
	return won
}

// balance is a's leads over b, less b's over a. Causes count only if nothing that a player feels sets the two apart.
func (r Ranking) balance(by yardstick, a, b *result.Variant) (sum float64) {
	for _, figures := range [][]string{r.deciding, r.causes} {
		for _, figure := range figures {
			sum += by(figure, a, b) - by(figure, b, a)
		}
		if sum != 0 {
			break
		}
	}
	return sum
}

// first returns the candidate that fares best against its strongest rival. Each yardstick breaks the ties of the one
// before, and then the earliest wins.
func (r Ranking) first(candidates []*result.Variant, yardsticks ...yardstick) *result.Variant {
	hardest := map[*result.Variant][]float64{}
	for _, v := range candidates {
		hardest[v] = make([]float64, len(yardsticks))
		for i, by := range yardsticks {
			for _, rival := range candidates {
				hardest[v][i] = min(hardest[v][i], r.balance(by, v, rival))
			}
		}
	}
	return slices.MaxFunc(candidates, func(a, b *result.Variant) int { return slices.Compare(hardest[a], hardest[b]) })
}

func isFlawed(v *result.Variant) bool { return len(v.Flaws) > 0 }

func misses(v *result.Variant) bool { return slices.ContainsFunc(v.Budgets, Missed) }
