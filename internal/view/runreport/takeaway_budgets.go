package runreport

import (
	"fmt"

	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// budgetPoints says which variants meet all their budgets, what the others miss, and which verdicts could turn.
func (o opening) budgetPoints() []string {
	const mostMisses, mostClose = 4, 2
	if o.advice.Meet == nil && o.advice.Miss == nil {
		return nil
	}
	var misses, unsure []string
	for _, j := range judgements(o.plan, o.results) {
		if verdict.Missed(j.Verdict) {
			misses = append(misses, fmt.Sprintf("%s misses %s: %s.", j.variant.Name, j.name(), j.grounds()))
		}
		if j.Close {
			unsure = append(unsure, fmt.Sprintf("%s's verdict on %s is close. %s", j.variant.Name, j.name(), o.toSettle(j)))
		}
	}
	points := append(o.whoMeets(), abridged(misses, mostMisses, "more missed budget")...)
	return append(points, abridged(unsure, mostClose, "more close verdict")...)
}

func abridged(points []string, most int, noun string) []string {
	if len(points) > most {
		points[most-1] += " The table of budgets has " + words.Counted(len(points)-most, noun) + "."
	}
	return firstOf(points, most)
}

func (o opening) whoMeets() []string {
	meet := words.Each(o.advice.Meet, func(v *result.Variant) string {
		if len(v.Flaws) > 0 {
			return v.Name + " (" + onPaper + ")"
		}
		return v.Name
	})
	switch variants := len(o.results.Variants); {
	case meet != nil && o.advice.Miss != nil:
		return []string{"Only " + doing(meet, "meets", "meet") + " every budget, for every player."}
	case meet != nil:
		return []string{doing(meet, "meets", "meet") + " every budget, for every player."}
	case variants > 1 && len(o.advice.Miss) == variants:
		return []string{"No variant meets every budget."}
	}
	return nil
}

func (o opening) toSettle(j judgement) string {
	seeds, known := verdict.SeedsToSettle(j.variant, j.budget, j.Verdict)
	if !known {
		return "A longer run could turn it."
	}
	return o.toDecide(seeds)
}

// toDecide words a number of seeds from package verdict. Logs have no seeds, so there it is a length.
func (o opening) toDecide(seeds int) string {
	switch {
	case seeds == 0 && o.plan.NoLinks:
		return "It is too close for a longer match to decide."
	case seeds == 0:
		return fmt.Sprintf("Even %d seeds may not decide it.", verdict.MostSeeds)
	case o.plan.NoLinks:
		return fmt.Sprintf("A match about %d times as long should decide it.", seeds)
	}
	return fmt.Sprintf("About %d seeds should decide it: add --seeds %[1]d.", seeds)
}
