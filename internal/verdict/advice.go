package verdict

import (
	"cmp"
	"slices"

	"github.com/netlab/netlab/lab/result"
)

// Advice says which variants to take. At most one of Winner, Picks and Tied is set.
type Advice struct {
	// Meet has the variants that meet all their budgets, Miss those that do not, and Close those of either for which that is unsure.
	Meet, Miss, Close []*result.Variant
	// Winner beats each of some others in a figure, and loses to none.
	Winner *result.Variant
	Gains  []Contrast
	// Picks has the variants that are worth taking, each for its strengths.
	Picks []Pick
	// Tied has the variants that are worth taking, if nothing sets them apart.
	Tied []*result.Variant
	// Trades has one for each variant that has no flaw.
	Trades []Trade
}

// Contrast is a figure in which a variant clearly differs from another.
type Contrast struct {
	Figure string
	Other  *result.Variant
}

// Pick is a variant and the figures in which it is best.
type Pick struct {
	*result.Variant
	Strengths []string
}

// Trade is what a variant is best at, and what it pays for that.
type Trade struct {
	Pick
	// OutdoneBy is a variant over which it has no clear gain, or nil. It then has no strengths.
	OutdoneBy *result.Variant
	// Costs has the figures in which it is behind, the furthest first.
	Costs []Contrast
}

// Advise returns the advice on some variants, by the figures that Rank takes.
func Advise(variants []result.Variant, figures []string) (a Advice) {
	for i := range variants {
		v := &variants[i]
		if slices.ContainsFunc(v.Budgets, func(b result.Verdict) bool { return b.Close }) {
			a.Close = append(a.Close, v)
		}
		if misses(v) {
			a.Miss = append(a.Miss, v)
		} else if slices.ContainsFunc(v.Budgets, func(b result.Verdict) bool { return b.Met != nil }) {
			a.Meet = append(a.Meet, v)
		}
	}
	r := Rank(variants, figures)
	for _, v := range r.sound {
		a.Trades = append(a.Trades, r.trade(v))
	}
	switch left := r.contenders(); {
	case len(r.sound) < 2 || len(left) == 0:
	case len(left) == 1:
		a.Gains = r.gains(left[0])
		if a.Gains != nil {
			a.Winner = left[0]
		}
	default:
		a.Picks = Ranking{left, r.deciding}.picks()
		if a.Picks == nil {
			a.Tied = left
		}
	}
	return a
}

// contenders returns the variants that no other outdoes. If some of those meet their budgets, it returns only them.
func (r Ranking) contenders() []*result.Variant {
	left := slices.DeleteFunc(slices.Clone(r.sound), func(v *result.Variant) bool { return r.outdoneBy(v) != nil })
	if within := slices.DeleteFunc(slices.Clone(left), misses); len(within) > 0 {
		return within
	}
	return left
}

// gains returns a variant's widest lead over each other. It is nil if the variant loses in any figure.
func (r Ranking) gains(v *result.Variant) (gains []Contrast) {
	for _, other := range r.sound {
		if len(r.wins(other, v)) > 0 {
			return nil
		}
		if won := r.wins(v, other); len(won) > 0 {
			gains = append(gains, Contrast{won[0], other})
		}
	}
	return gains
}

// picks leaves out a variant if another has all its strengths, and more.
func (r Ranking) picks() (picks []Pick) {
	var all []Pick
	for _, v := range r.sound {
		all = append(all, Pick{v, r.strengths(v)})
	}
	for _, p := range all {
		hasMore := func(other Pick) bool {
			lacks := func(figure string) bool { return !slices.Contains(other.Strengths, figure) }
			return len(other.Strengths) > len(p.Strengths) && !slices.ContainsFunc(p.Strengths, lacks)
		}
		if len(p.Strengths) > 0 && !slices.ContainsFunc(all, hasMore) {
			picks = append(picks, p)
		}
	}
	return picks
}

func (r Ranking) trade(v *result.Variant) Trade {
	t := Trade{Pick: Pick{Variant: v}, OutdoneBy: r.outdoneBy(v)}
	rivals := []*result.Variant{t.OutdoneBy}
	if t.OutdoneBy == nil {
		t.Strengths, rivals = r.strengths(v), r.sound
	}
	for _, figure := range r.deciding {
		leader := slices.MaxFunc(rivals, func(a, b *result.Variant) int { return cmp.Compare(lead(figure, a, v), lead(figure, b, v)) })
		if lead(figure, leader, v) > 0 {
			t.Costs = append(t.Costs, Contrast{figure, leader})
		}
	}
	slices.SortStableFunc(t.Costs, func(c, d Contrast) int { return cmp.Compare(lead(d.Figure, d.Other, v), lead(c.Figure, c.Other, v)) })
	return t
}
