package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/verdict"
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
	advice := verdict.Advise(r.Variants, headline.shownFor(r).figures())
	answers := slices.Concat(budgetAnswer(advice, len(r.Variants)), eventAnswers(p, r), choiceAnswer(advice), delayAnswers(r), flawAnswers(r.Variants))
	t := takeaway{Answers: answers, Trades: map[string]string{}}
	for _, trade := range advice.Trades {
		t.Trades[trade.Name] = tradeWords(trade)
	}
	return t
}

// flawWords words the gravest of some flaws, or is empty if there is none.
func flawWords(flaws []result.Flaw) string {
	if len(flaws) == 0 {
		return ""
	}
	return verdict.Describe(flaws[0])
}

func flawAnswers(variants []result.Variant) (answers []string) {
	for _, v := range variants {
		if why := flawWords(v.Flaws); why != "" {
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
	meet := each(a.Meet, func(v *result.Variant) string {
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
		answer = "A budget is missed by " + listed(miss) + "."
	case miss == nil:
		answer = "Every budget is met by " + listed(meet) + "."
	default:
		answer = "Every budget is met by " + listed(meet) + ", but not by " + listed(miss) + "."
	}
	if unsure != nil {
		answer += " A verdict on " + listed(unsure) + " is close: more seeds could turn it."
	}
	return []string{answer}
}

// choiceAnswer names the variants that are worth choosing, and what for.
func choiceAnswer(a verdict.Advice) []string {
	switch {
	case a.Winner != nil:
		gains := each(a.Gains, func(c verdict.Contrast) string { return c.Other.Name + " in " + figureName(c.Figure) })
		return []string{a.Winner.Name + " comes out ahead: it beats " + listed(gains) + ", and pays nothing clear for it."}
	case a.Picks != nil:
		picks := each(a.Picks, func(p verdict.Pick) string { return p.Name + " for " + listed(each(p.Strengths, figureName)) })
		return []string{"No variant is best at everything. Take " + strings.Join(picks, "; ") + "."}
	case a.Tied != nil:
		return []string{"Nothing in the table clearly sets " + listed(variantNames(a.Tied)) + " apart."}
	}
	return nil
}

// tradeWords says what a variant is best at, and its largest costs.
func tradeWords(t verdict.Trade) string {
	const mostCosts = 2
	var sentences []string
	if budgets := verdict.MissedBudgets(*t.Variant); budgets != nil {
		sentences = append(sentences, "Misses "+listed(budgets)+".")
	}
	if len(t.Strengths) > 0 {
		sentences = append(sentences, "Best at "+listed(each(t.Strengths, figureName))+".")
	}
	costs := listed(each(t.Costs[:min(mostCosts, len(t.Costs))], func(c verdict.Contrast) string {
		return headline.of(c.Figure).against(*t.Variant, *c.Other)
	}))
	if t.OutdoneBy != nil {
		sentences = append(sentences, "No clear gain over "+t.OutdoneBy.Name+", and worse in "+costs+".")
	} else if costs != "" {
		sentences = append(sentences, "Pays most in "+costs+".")
	}
	return strings.Join(sentences, " ")
}

func figureName(figure string) string { return headline.of(figure).name() }

func variantNames(variants []*result.Variant) []string {
	return each(variants, func(v *result.Variant) string { return v.Name })
}

func (c column) name() string {
	if c.measure == metric.UpKbps || c.measure == metric.DownKbps {
		return c.Lower + "load"
	}
	return strings.TrimSpace(c.Upper + " " + c.Lower)
}

// amount is a variant's figure as the table has it, with its unit.
func (c column) amount(v result.Variant) string {
	return strings.NewReplacer(" %", "%", " units", "").Replace(strings.TrimSpace(c.cell(v.Metrics) + " " + metric.All[c.measure].Unit))
}

func (c column) against(v, better result.Variant) string {
	return fmt.Sprintf("%s (%s against %s)", c.name(), c.amount(v), c.amount(better))
}

func variantName(v result.Variant) string { return v.Name }

func each[T any](items []T, word func(T) string) (words []string) {
	for _, item := range items {
		words = append(words, word(item))
	}
	return words
}

// listed returns "a, b and c", and counts what a sentence has no room for.
func listed(words []string) string {
	const most = 6
	if len(words) > most {
		words = append(slices.Clone(words[:most-1]), fmt.Sprintf("%d more", len(words)-most+1))
	}
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}
