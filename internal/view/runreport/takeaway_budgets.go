package runreport

import (
	"fmt"
	"slices"

	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// budgetPoints says which variants meet all their budgets, what the others miss, and which verdicts could turn.
func (o opening) budgetPoints() []string {
	const mostMisses, mostUntested, mostClose = 4, 2, 2
	if o.advice.Meet == nil && o.advice.Miss == nil {
		return nil
	}
	var misses, unsure []string
	var lacking sharing
	for _, j := range judgements(o.plan, o.results) {
		if verdict.Missed(j.Verdict) {
			misses = append(misses, fmt.Sprintf("%s misses %s: %s.", j.variant.Name, j.name(), j.grounds()))
		}
		if j.Met == nil {
			lacking.add(j.name(), j.variant.Name)
		}
		if j.Close {
			unsure = append(unsure, fmt.Sprintf("%s's verdict on %s is close. %s", j.variant.Name, j.name(), o.toSettle(j)))
		}
	}
	points := append(o.whoMeets(), abridged(misses, mostMisses, "more missed budget")...)
	untested := words.Each(lacking.texts, func(budget string) string {
		return fmt.Sprintf("%s the measure in %s, so that budget neither passes nor fails %s.",
			doing(lacking.names[budget], "lacks", "lack"), budget, itOrThem(lacking.names[budget]))
	})
	return slices.Concat(points, abridged(untested, mostUntested, "more such budget"), abridged(unsure, mostClose, "more close verdict"))
}

func itOrThem(names []string) string {
	if len(names) == 1 {
		return "it"
	}
	return "them"
}

func abridged(points []string, most int, noun string) []string {
	if len(points) > most {
		points[most-1] += " The table of budgets has " + words.Counted(len(points)-most, noun) + "."
	}
	return firstOf(points, most)
}

func (o opening) whoMeets() []string {
	meet := words.Each(o.advice.Meet, func(v *result.Variant) string {
		if len(verdict.Flattering(v.Flaws)) > 0 {
			return v.Name + " (" + onPaper + ")"
		}
		return v.Name
	})
	every := " every budget, for every player."
	if slices.ContainsFunc(o.advice.Meet, lacksAMeasure) {
		every = " every budget that applies, for every player."
	}
	switch variants := len(o.results.Variants); {
	case meet != nil && o.advice.Miss != nil:
		return []string{"Only " + doing(meet, "meets", "meet") + every}
	case meet != nil:
		return []string{doing(meet, "meets", "meet") + every}
	case variants > 1 && len(o.advice.Miss) == variants:
		return []string{"No variant meets every budget."}
	}
	return nil
}

func lacksAMeasure(v *result.Variant) bool {
	return slices.ContainsFunc(v.Budgets, func(b result.Verdict) bool { return b.Met == nil })
}

func (o opening) toSettle(j judgement) string {
	seeds, known := verdict.SeedsToSettle(j.variant, j.budget, j.Verdict)
	if !known {
		return "A longer run could turn it."
	}
	return o.toDecide(seeds, "the figure lies on the limit")
}

// toDecide words a number of seeds from package verdict. Logs have no seeds, so there it is a length.
// No run decides a tie, and tie says what one would be.
func (o opening) toDecide(seeds int, tie string) string {
	switch {
	case seeds == 0 && o.plan.NoLinks:
		return "Even a far longer match may not decide it: perhaps " + tie + "."
	case seeds == 0:
		return fmt.Sprintf("Even %d seeds may not decide it: perhaps %s.", verdict.MostSeeds, tie)
	case o.plan.NoLinks:
		return fmt.Sprintf("A match %d times as long will likely decide it, unless %s, or nearly so.", seeds, tie)
	}
	return fmt.Sprintf("Add --seeds %d, which will likely decide it, unless %s, or nearly so.", seeds, tie)
}
