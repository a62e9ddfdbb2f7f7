package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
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
	s := newStanding(r)
	answers := slices.Concat(budgetAnswer(r), eventAnswers(p, r), s.choice(), delayAnswers(r), flawAnswers(r.Variants))
	t := takeaway{Answers: answers, Trades: map[string]string{}}
	for _, v := range s.sound {
		t.Trades[v.Name] = s.trade(v)
	}
	return t
}

func flawAnswers(variants []result.Variant) (answers []string) {
	for _, v := range variants {
		if why := flaw(v); why != "" {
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
func budgetAnswer(r *result.Results) []string {
	var meet, miss, unsure []string
	for _, v := range r.Variants {
		if slices.ContainsFunc(v.Budgets, func(b result.Verdict) bool { return b.Close }) {
			unsure = append(unsure, v.Name)
		}
		switch {
		case len(missed(v)) > 0:
			miss = append(miss, v.Name)
		case !slices.ContainsFunc(v.Budgets, func(b result.Verdict) bool { return b.Met != nil }):
			continue
		case flaw(v) != "":
			meet = append(meet, v.Name+" ("+onPaper+")")
		default:
			meet = append(meet, v.Name)
		}
	}
	var answer string
	switch {
	case meet == nil && miss == nil:
		return nil
	case len(miss) == len(r.Variants):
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

// choice names the variants that are worth choosing, and what for.
func (s standing) choice() []string {
	left := slices.DeleteFunc(slices.Clone(s.sound), func(v result.Variant) bool {
		_, outdone := s.outdoneBy(v)
		return outdone
	})
	if within := slices.DeleteFunc(slices.Clone(left), func(v result.Variant) bool { return len(missed(v)) > 0 }); len(within) > 0 {
		left = within
	}
	switch {
	case len(s.sound) < 2 || len(left) == 0:
		return nil
	case len(left) == 1:
		return s.winner(left[0])
	}
	among := standing{left, s.deciding}
	var picks []string
	for _, v := range left {
		if strengths := among.strengths(v); len(strengths) > 0 && !among.anyHasMore(strengths) {
			picks = append(picks, v.Name+" for "+listed(each(strengths, column.name)))
		}
	}
	if picks == nil {
		return []string{"Nothing in the table clearly sets " + listed(each(left, variantName)) + " apart."}
	}
	return []string{"No variant is best at everything. Take " + strings.Join(picks, "; ") + "."}
}

// anyHasMore reports whether a variant has all these strengths and others too.
func (s standing) anyHasMore(strengths columns) bool {
	names := each(strengths, column.name)
	return slices.ContainsFunc(s.sound, func(v result.Variant) bool {
		theirs := each(s.strengths(v), column.name)
		return len(theirs) > len(names) && !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(theirs, name) })
	})
}

// winner says what the one variant left has over the others. If only the budgets left it, their answer says it all.
func (s standing) winner(v result.Variant) []string {
	var gains []string
	for _, other := range s.sound {
		if len(s.wins(other, v)) > 0 {
			return nil
		}
		if won := s.wins(v, other); len(won) > 0 {
			gains = append(gains, other.Name+" in "+won[0].name())
		}
	}
	if gains == nil {
		return nil
	}
	return []string{v.Name + " comes out ahead: it beats " + listed(gains) + ", and pays nothing clear for it."}
}

func (s standing) strengths(v result.Variant) columns {
	return slices.DeleteFunc(slices.Clone(s.deciding), func(c column) bool {
		// Full speed, with nothing missing, is expected. Falling short is a cost.
		expected := c.measure == metric.GameSpeed || c.measure == metric.Missing
		// Sampling error lets a figure share the mark, but a sentence calls it best only if it is near the top.
		trails := slices.ContainsFunc(s.sound, func(other result.Variant) bool { return c.gap(other, v) >= 1 })
		return expected || trails || !s.best(c, v)
	})
}

// trade says what a variant is best at, and its largest costs.
func (s standing) trade(v result.Variant) string {
	const mostCosts = 2
	var sentences, costs []string
	if budgets := missed(v); budgets != nil {
		sentences = append(sentences, "Misses "+listed(budgets)+".")
	}
	if better, outdone := s.outdoneBy(v); outdone {
		won := s.wins(better, v)
		costs = each(won[:min(mostCosts, len(won))], func(c column) string { return c.against(v, better) })
		return strings.Join(append(sentences, "No clear gain over "+better.Name+", and worse in "+listed(costs)+"."), " ")
	}
	if strengths := s.strengths(v); len(strengths) > 0 {
		sentences = append(sentences, "Best at "+listed(each(strengths, column.name))+".")
	}
	leader := func(c column) result.Variant {
		return slices.MaxFunc(s.sound, func(a, b result.Variant) int { return cmp.Compare(c.lead(a, v), c.lead(b, v)) })
	}
	lost := slices.DeleteFunc(slices.Clone(s.deciding), func(c column) bool { return !c.beats(leader(c), v) })
	slices.SortStableFunc(lost, func(c, d column) int { return cmp.Compare(d.lead(leader(d), v), c.lead(leader(c), v)) })
	if len(lost) > 0 {
		costs = each(lost[:min(mostCosts, len(lost))], func(c column) string { return c.against(v, leader(c)) })
		sentences = append(sentences, "Pays most in "+listed(costs)+".")
	}
	return strings.Join(sentences, " ")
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
