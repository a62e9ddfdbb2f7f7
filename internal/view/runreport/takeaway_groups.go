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
	var dragged []verdict.Burden
	for _, b := range verdict.Burdens(o.results.Variants, inputDelay) {
		best, worst := words.LookUp(b.Best.Metrics, inputDelay, 0), words.LookUp(b.Worst.Metrics, inputDelay, 0)
		switch {
		case b.Matters:
			uneven.add(fmt.Sprintf("%s ms for %s and %s ms for %s", best, o.counted(b.Best), worst, o.counted(b.Worst)), b.Variant.Name)
		case b.Dragged != nil:
			dragged = append(dragged, b)
		default:
			even.add(strings.Join(slices.Compact([]string{best, worst}), "–")+" ms", b.Variant.Name)
		}
	}
	if uneven.texts == nil {
		return nil
	}
	sentences := words.Each(firstOf(uneven.texts, mostClauses), func(text string) string {
		return "With " + words.Listed(uneven.names[text]) + ", input delay is " + text + "."
	})
	if dragged != nil {
		sentences = append(sentences, draggedWords(firstOf(dragged, mostClauses)))
	}
	if clauses := words.Each(firstOf(even.texts, mostClauses), func(text string) string {
		return text + " with " + words.Listed(even.names[text])
	}); clauses != nil {
		sentences = append(sentences, "All groups have "+strings.Join(clauses, ", and ")+".")
	}
	return []string{strings.Join(sentences, " ")}
}

func draggedWords(burdens []verdict.Burden) string {
	names := words.Each(burdens, func(b verdict.Burden) string { return b.Variant.Name })
	delays := words.Each(burdens, func(b verdict.Burden) string { return words.LookUp(b.Dragged.Metrics, inputDelay, 0) })
	return fmt.Sprintf("With %s, everyone waits along with %s: even %s has %s ms.",
		words.Listed(names), burdens[0].By, burdens[0].Dragged.Name, words.Listed(delays))
}

// counted names a group, and says how many of the players it has.
func (o opening) counted(group result.Subject) string {
	members := 0
	for _, p := range o.plan.Players {
		if p.Group == group.Name {
			members++
		}
	}
	return fmt.Sprintf("%s (%d of %d players)", group.Name, members, len(o.plan.Players))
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
