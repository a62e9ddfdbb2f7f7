package runreport

import (
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/internal/view/headline"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// takeaway is what the report opens with.
type takeaway struct {
	// Answers are about the whole run. They are the short form, for the terminal.
	Answers []string
	// Trades has, by variant, what it is best at and what it pays.
	Trades map[string]string
}

func newTakeaway(p *plan.Plan, r *result.Results) takeaway {
	advice := verdict.Advise(r.Variants, headline.Main.ShownFor(r).Figures())
	answers := slices.Concat(budgetAnswer(advice, len(r.Variants)), eventAnswers(p, r), choiceAnswer(advice), delayAnswers(r), flawAnswers(r.Variants...))
	t := takeaway{Answers: answers, Trades: map[string]string{}}
	for _, trade := range advice.Trades {
		t.Trades[trade.Name] = tradeWords(trade)
	}
	return t
}

func flawAnswers(variants ...result.Variant) (answers []string) {
	for _, v := range variants {
		if why := words.GravestFlaw(v.Flaws); why != "" {
			answers = append(answers, "Do not go by the figures of "+v.Name+": "+why+".")
		}
	}
	return answers
}

// lines returns the short form under its title.
func (t takeaway) lines() (lines []string) {
	if len(t.Answers) > 0 {
		lines = []string{"", "What to take away"}
	}
	for _, answer := range t.Answers {
		lines = append(lines, "- "+answer)
	}
	return lines
}

// budgetAnswer says which variants meet all their budgets.
func budgetAnswer(a verdict.Advice, variants int) []string {
	miss, unsure := variantNames(a.Miss), variantNames(a.Close)
	meet := words.Each(a.Meet, func(v *result.Variant) string {
		if len(v.Flaws) > 0 {
			return v.Name + " (" + onPaper + ")"
		}
		return v.Name
	})
	var answer string
	switch {
	case meet == nil && miss == nil:
		return nil
	case len(miss) == variants:
		answer = "No variant meets every budget."
	case meet == nil:
		answer = "A budget is missed by " + words.Listed(miss) + "."
	case miss == nil:
		answer = "Every budget is met by " + words.Listed(meet) + "."
	default:
		answer = "Every budget is met by " + words.Listed(meet) + ", but not by " + words.Listed(miss) + "."
	}
	if unsure != nil {
		answer += " A verdict on " + words.Listed(unsure) + " is close: more seeds could turn it."
	}
	return []string{answer}
}

// choiceAnswer names the variants that are worth choosing, and what for.
func choiceAnswer(a verdict.Advice) []string {
	switch {
	case a.Winner != nil:
		gains := words.Each(a.Gains, func(c verdict.Contrast) string { return c.Other.Name + " in " + figureName(c.Figure) })
		return []string{a.Winner.Name + " comes out ahead: it beats " + words.Listed(gains) + ", and pays nothing clear for it."}
	case a.Picks != nil:
		picks := words.Each(a.Picks, func(p verdict.Pick) string {
			return p.Name + " for " + words.Listed(words.Each(p.Strengths, figureName))
		})
		return []string{"No variant is best at everything. Take " + strings.Join(picks, "; ") + "."}
	case a.Tied != nil:
		return []string{"Nothing in the table clearly sets " + words.Listed(variantNames(a.Tied)) + " apart."}
	}
	return nil
}

// tradeWords says what a variant is best at, and its largest costs.
func tradeWords(t verdict.Trade) string {
	const mostCosts = 2
	var sentences []string
	if budgets := verdict.MissedBudgets(*t.Variant); budgets != nil {
		sentences = append(sentences, "Misses "+words.Listed(budgets)+".")
	}
	if len(t.Strengths) > 0 {
		sentences = append(sentences, "Best at "+words.Listed(words.Each(t.Strengths, figureName))+".")
	}
	costs := words.Listed(words.Each(t.Costs[:min(mostCosts, len(t.Costs))], func(c verdict.Contrast) string {
		return headline.Main.Of(c.Figure).Against(*t.Variant, *c.Other)
	}))
	if t.OutdoneBy != nil {
		sentences = append(sentences, "No clear gain over "+t.OutdoneBy.Name+", and worse in "+costs+".")
	} else if costs != "" {
		sentences = append(sentences, "Pays most in "+costs+".")
	}
	return strings.Join(sentences, " ")
}

func figureName(figure string) string { return headline.Main.Of(figure).Name() }

func variantNames(variants []*result.Variant) []string {
	return words.Each(variants, func(v *result.Variant) string { return v.Name })
}
