package verdict

import (
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// Burden says how a variant shares a figure among its groups.
type Burden struct {
	Variant *result.Variant
	Unevenness
	// Dragged is set if all groups fare alike here, and clearly worse than the best-off group of an uneven variant.
	// It is that group, with its figures in this variant. By names the group that is worst off in the uneven one.
	Dragged *result.Subject
	By      string
}

// Burdens returns one for each variant whose links are known, and in which two groups have the figure.
func Burdens(variants []result.Variant, figure string) (burdens []Burden) {
	over := func(group result.Subject) Interval {
		i, _ := evidenceOf(group.Metrics, nil, 0, nil).interval(figure)
		return i
	}
	var spared *Unevenness
	for i := range variants {
		u, found := AmongGroups(&variants[i], figure)
		if !found || !variants[i].KnowsPackets() {
			continue
		}
		burdens = append(burdens, Burden{Variant: &variants[i], Unevenness: u})
		if u.Matters && (spared == nil || gapsBetween(figure, over(u.Best).Value, over(spared.Best).Value) > 0) {
			spared = &u
		}
	}
	for i, b := range burdens {
		// Only peers wait for each other. Behind a server, groups that are equally late each have a cause of their own.
		if spared == nil || b.Matters || !plan.Model(b.Variant.Model).Peer() {
			continue
		}
		for _, group := range b.Variant.Groups {
			there, here := over(spared.Best), over(group)
			if group.Name == spared.Best.Name && gapsBetween(figure, there.Value, here.Value) >= 1 && !there.Overlaps(here) {
				burdens[i].Dragged, burdens[i].By = &group, spared.Worst.Name
			}
		}
	}
	return burdens
}
