package runreport

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// groupPoints says who pays for a bad link, if the groups' input delays differ in any variant.
func (o opening) groupPoints() []string {
	const mostClauses = 4
	var uneven, even sharing
	for i, v := range o.results.Variants {
		u, found := verdict.AmongGroups(&o.results.Variants[i], inputDelay)
		best, worst := words.LookUp(u.Best.Metrics, inputDelay, 0), words.LookUp(u.Worst.Metrics, inputDelay, 0)
		switch {
		case !found || !v.KnowsPackets():
		case u.Matters:
			uneven.add(fmt.Sprintf("%s ms for %s, %s for %s", worst, u.Worst.Name, best, u.Best.Name), v.Name)
		default:
			even.add(strings.Join(slices.Compact([]string{best, worst}), "–")+" ms", v.Name)
		}
	}
	if uneven.texts == nil {
		return nil
	}
	clauses := func(s sharing) string {
		return strings.Join(words.Each(firstOf(s.texts, mostClauses), func(text string) string {
			return "with " + words.Listed(s.names[text]) + " (" + text + ")"
		}), ", ")
	}
	point := "Input delay differs between the groups " + clauses(uneven) + "."
	if even.texts != nil {
		point += " All groups have about the same " + clauses(even) + "."
	}
	return []string{point}
}

// peekPoints names the pair of groups in which a peek gains most, and what it gains the other way round.
func (o opening) peekPoints() []string {
	v := o.subject()
	if v == nil {
		return nil
	}
	across := slices.DeleteFunc(slices.Clone(v.Peeks), func(p result.Peek) bool { return p.Peeker == p.Holder })
	if len(across) == 0 {
		return nil
	}
	most := slices.MaxFunc(across, func(a, b result.Peek) int { return cmp.Compare(a.AdvantageMS, b.AdvantageMS) })
	back := peekCell(v.Peeks, most.Holder, most.Peeker)
	if !verdict.PeekMatters(most) || back == words.Absent {
		return nil
	}
	return []string{fmt.Sprintf("With %s, the peeker's advantage is %s ms for %s against %s, and %s ms the other way round.",
		v.Name, words.Decimal(most.AdvantageMS, 1), most.Peeker, most.Holder, back)}
}
