package verdict

import (
	"cmp"
	"slices"

	"github.com/netlab/netlab/lab/result"
)

// Advice says which variant to take, and what that costs. It goes by each variant's worst player.
type Advice struct {
	// Meet has the variants that meet all their budgets, and Miss those that do not.
	Meet, Miss []*result.Variant
	// Take is nil if there is nothing to choose from. It misses no budget, and has a flaw only if every variant has.
	Take *result.Variant
	// Untested says that Take was held to no budget, though another variant was.
	Untested bool
	// Close has the variants over which Take's lead is nil, or could be chance.
	Close []*result.Variant
	// Costs has each figure in which a variant that could also be taken beats Take, the widest gap first.
	// A bug is no choice, so what it gains is no cost.
	Costs []Contrast
	// Rivals sets each other variant that could be taken beside Take, the strongest first.
	Rivals []Rival
	// Open is a lead that sampling error could explain, and on which the advice turns. It may be nil.
	Open *OpenLead
}

// Contrast is a figure in which another variant is ahead.
type Contrast struct {
	Figure string
	Other  *result.Variant
}

// Rival is a variant beside the one to take. With no gain and no loss, the two are alike.
type Rival struct {
	*result.Variant
	// Gains and Losses have the figures in which it is ahead and behind: those that a player feels, the widest gap
	// first, and then their causes.
	Gains, Losses []string
}

// OpenLead is a lead that more seeds would confirm or remove.
type OpenLead struct {
	Figure        string
	Ahead, Behind *result.Variant
	// Seeds is how many it will likely take in all, or 0 if that is more than MostSeeds.
	Seeds int
}

// Advise returns the advice on the ranked variants.
func (r Ranking) Advise() (a Advice) {
	for _, v := range r.variants {
		if misses(v) {
			a.Miss = append(a.Miss, v)
		} else if slices.ContainsFunc(v.Budgets, func(b result.Verdict) bool { return b.Met != nil }) {
			a.Meet = append(a.Meet, v)
		}
	}
	candidates := r.candidates()
	if len(r.variants) < 2 || len(candidates) == 0 {
		return a
	}
	choices := slices.DeleteFunc(slices.Clone(candidates), r.hasBug)
	if len(choices) == 0 {
		choices = candidates
	}
	a.Take = r.first(choices, r.sure, r.seeming, r.tabled)
	a.Untested = len(a.Meet)+len(a.Miss) > 0 && !slices.Contains(a.Meet, a.Take)
	a.Costs, a.Open, a.Close = r.costs(a.Take, choices), r.openLead(a.Take, choices), r.closeTo(a.Take, choices)
	for _, v := range candidates {
		if v != a.Take {
			a.Rivals = append(a.Rivals, Rival{v, r.ahead(v, a.Take), r.ahead(a.Take, v)})
		}
	}
	slices.SortStableFunc(a.Rivals, func(x, y Rival) int {
		return cmp.Compare(r.balance(r.sure, y.Variant, a.Take), r.balance(r.sure, x.Variant, a.Take))
	})
	return a
}

// candidates returns the variants that miss no budget and have no flaw. If all have flaws, the mildest stand in.
func (r Ranking) candidates() []*result.Variant {
	unfit := isFlawed
	if !slices.ContainsFunc(r.variants, func(v *result.Variant) bool { return !isFlawed(v) }) {
		mildest := leastFlawed(r.variants)
		unfit = func(v *result.Variant) bool { return !slices.Contains(mildest, v) }
	}
	return slices.DeleteFunc(slices.Clone(r.variants), func(v *result.Variant) bool { return unfit(v) || misses(v) })
}

func (r Ranking) ahead(a, b *result.Variant) []string {
	return append(wins(r.sure, r.deciding, a, b), wins(r.sure, r.causes, a, b)...)
}

func (r Ranking) costs(v *result.Variant, candidates []*result.Variant) (costs []Contrast) {
	width := func(c Contrast) float64 { return r.sure(c.Figure, c.Other, v) }
	for _, figure := range r.deciding {
		widest := Contrast{figure, v}
		for _, other := range candidates {
			if c := (Contrast{figure, other}); width(c) > width(widest) {
				widest = c
			}
		}
		if widest.Other != v {
			costs = append(costs, widest)
		}
	}
	slices.SortStableFunc(costs, func(c, d Contrast) int { return cmp.Compare(width(d), width(c)) })
	return costs
}

// openLead looks at the variant that would be taken if the figures were exact, and then at those that tie with take.
func (r Ranking) openLead(take *result.Variant, candidates []*result.Variant) *OpenLead {
	pairs := [][2]*result.Variant{{r.first(candidates, r.seeming), take}}
	for _, v := range candidates {
		if r.balance(r.sure, take, v) == 0 {
			pairs = append(pairs, [2]*result.Variant{take, v})
		}
	}
	for _, pair := range pairs {
		ahead, behind := pair[0], pair[1]
		for _, figure := range wins(r.seeming, r.deciding, ahead, behind) {
			if x, y, _ := r.pair(figure, ahead, behind); r.sure(figure, ahead, behind) == 0 {
				return &OpenLead{figure, ahead, behind, seedsToPart(x, y, max(1, len(take.Matches)))}
			}
		}
	}
	return nil
}
