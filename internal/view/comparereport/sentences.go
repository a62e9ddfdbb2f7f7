package comparereport

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/tool/compare"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/internal/view/words"
)

// sentencesOn says all that got worse in a pair, or all that got better. It is nil if nothing did.
func sentencesOn(p compare.Pair, way verdict.Standing) []string {
	var sentences, others []string
	for i, c := range p.Moved(way) {
		// The rest are named here, and have their figures in the table.
		if stages := stageClause(p, c); i == 0 || stages != "" {
			sentences = append(sentences, capitalised(movement(c))+stages+".")
		} else {
			others = append(others, figureName(c.Figure))
		}
	}
	if others != nil {
		sentences = append(sentences, fmt.Sprintf("Also %s: %s.", way, words.Listed(others)))
	}
	if way == verdict.Worse {
		for _, loss := range p.Players[:min(len(p.Players), mostOfAKind)] {
			sentences = append(sentences, fmt.Sprintf("For %s, %s, though not over all players.", loss.Player, movement(loss.Change)))
		}
	}
	for _, r := range p.Recoveries {
		if r.Verdict == way {
			sentences = append(sentences, capitalised(recovery(r))+".")
		}
	}
	sentences = append(turnSentences(p, way), sentences...)
	if way == verdict.Better && p.Flattered(way) {
		sentences = append(sentences, "But a flaw flatters these figures.")
	}
	if way == verdict.Worse && p.Flattered(way) {
		sentences = append(sentences, "But a flaw flatters the baseline's figures.")
	}
	return sentences
}

// turnSentences tells of the flaws that came or went, and of the budgets that turned.
func turnSentences(p compare.Pair, way verdict.Standing) (sentences []string) {
	var flaws []string
	for _, f := range p.Flaws {
		if f.Verdict == way {
			flaws = append(flaws, verdict.Describe(f.Flaw))
		}
	}
	if flaws != nil && way == verdict.Worse {
		sentences = append(sentences, "Now "+words.Listed(flaws)+".")
	} else if flaws != nil {
		sentences = append(sentences, "It is no longer so that "+words.Listed(flaws)+".")
	}
	for _, b := range p.Budgets {
		if b.Verdict == way {
			sentences = append(sentences, capitalised(budgetClause(b))+".")
		}
	}
	return sentences
}

func budgetClause(b compare.BudgetTurn) string {
	text := fmt.Sprintf(`the budget "%s" is now %s`, b.Budget, strings.ToLower(words.Verdict(b.After.Met)))
	if bound, err := budget.Parse(b.Budget); b.After.Why != "" {
		text += ": " + b.After.Why
	} else if err == nil && b.After.Value != nil {
		text += fmt.Sprintf(", with %s for %s", words.BesideLimit(b.After.Value, bound), b.After.Player)
	}
	return text
}

// gapSentences tells of what moved within sampling error, and of figures that are gone.
func gapSentences(p compare.Pair) (sentences []string) {
	unsure := words.Each(p.Unsure(), func(c compare.Change) string { return figureName(c.Figure) + " went " + fromTo(c, placesOf(c)) })
	for _, r := range p.Recoveries {
		if r.Unsure {
			unsure = append(unsure, recovery(r))
		}
	}
	for _, f := range p.Flaws {
		if f.Unsure && f.Gone {
			unsure = append(unsure, "only the baseline has the flaw that "+verdict.Describe(f.Flaw))
		} else if f.Unsure {
			unsure = append(unsure, "there is now the flaw that "+verdict.Describe(f.Flaw))
		}
	}
	for _, b := range p.Budgets {
		if b.Unsure {
			unsure = append(unsure, budgetClause(b))
		}
	}
	if unsure != nil {
		sentences = append(sentences, capitalised(words.Listed(unsure))+". That may be luck; more seeds, the same on both sides, would tell.")
	}
	if lost := words.Each(p.Lost(), func(c compare.Change) string { return figureName(c.Figure) }); lost != nil {
		sentences = append(sentences, "Only the baseline has a figure for "+words.Listed(lost)+".")
	}
	return sentences
}

// bothFlawedSentences gives each side's gravest flaw, if both have one.
func bothFlawedSentences(p compare.Pair) []string {
	if !p.BothFlawed() {
		return nil
	}
	before, after := words.GravestFlaw(p.Before.Flaws), words.GravestFlaw(p.After.Flaws)
	sentences := []string{fmt.Sprintf("In the baseline %s, and now %s.", before, after)}
	if before == after {
		sentences = []string{capitalised(after) + "."}
	}
	if len(verdict.Flattering(slices.Concat(p.Before.Flaws, p.After.Flaws))) > 0 {
		sentences = append(sentences, "That flatters the other figures.")
	}
	return sentences
}

// nouns has the measures whose names do not read as one once their unit is cut off.
var nouns = map[metric.ID]string{
	metric.UpKbps: "upload", metric.UpPayloadKbps: "upload without headers", metric.UpPeakKbps: "peak upload", metric.UpPPS: "packets up",
	metric.DownKbps: "download", metric.DownPayloadKbps: "download without headers", metric.DownPeakKbps: "peak download", metric.DownPPS: "packets down",
	metric.Frozen: "frozen frames", metric.Stall: "stalled ticks", metric.Missing: "missing players", metric.InterpStarved: "starved frames",
	metric.RemoteUnseen: "others' presses unseen", metric.BehindCover: "hits behind cover", metric.Correction: "correction size",
	metric.PeekerAdvantage: "peeker's advantage",
}

func figureName(figure string) string {
	name, statistic := words.SplitFigure(figure)
	if id, _ := metric.Of(figure); nouns[id] != "" {
		name = nouns[id]
	}
	if statistic == "" || statistic == "mean" {
		return name
	}
	return name + " " + statistic
}

// movement is a clause such as "remote delay rose by 10.0 ms (200.0 → 210.0 ms)".
func movement(c compare.Change) string {
	verb, places := "rose", placesOf(c)
	if *c.By < 0 {
		verb = "fell"
	}
	unit := budget.Unit(c.Figure)
	if unit == "%" {
		unit = "points"
	}
	amount := strings.TrimSpace(words.Decimal(math.Abs(*c.By), places) + " " + unit)
	return fmt.Sprintf("%s %s by %s (%s)", figureName(c.Figure), verb, amount, fromTo(c, places))
}

func fromTo(c compare.Change, places int) string {
	text := optional(c.Before, places) + " → " + optional(c.After, places) + " " + budget.Unit(c.Figure)
	return strings.TrimSpace(strings.Replace(text, " %", "%", 1))
}

func stageClause(p compare.Pair, c compare.Change) string {
	stages := words.Each(p.Blamed(c), func(s compare.StageChange) string { return fmt.Sprintf("%s (%s ms)", s.Stage, signed(s.By, 1)) })
	switch len(stages) {
	case 0:
		return ""
	case 1:
		return ", in the stage " + stages[0]
	}
	return ", in the stages " + words.Listed(stages)
}

func recovery(r compare.Recovery) string {
	took := func(ms *float64) string {
		if ms == nil {
			return "longer than the match"
		}
		return words.Decimal(*ms, 0) + " ms"
	}
	return fmt.Sprintf(`recovery from "%s" at %s s takes %s, where it took %s`, r.Event, words.Trimmed(r.AtSeconds), took(r.After), took(r.Before))
}
