package comparereport

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/tool/compare"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/internal/view/answer"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// mostOfAKind bounds the points of one kind, so that many variants cannot push another kind out of sight.
const mostOfAKind = 3

func answerOf(c *compare.Comparison) answer.Answer {
	worse, better := shiftPoints(c, verdict.Worse), shiftPoints(c, verdict.Better)
	switch {
	case len(c.Pairs) == 0:
		worse = []string{"Nothing could be compared. Variants pair by name, or when both results have only one."}
	case worse == nil && better == nil:
		worse = []string{nothingMoved(c)}
	case worse == nil:
		worse = []string{"Nothing got clearly worse."}
	}
	// A failed rule is never hidden behind "nothing got worse".
	points := slices.Concat(doubtPoints(c), worse, rulePoints(c))
	if len(c.Failed()) > 0 && len(pairsBy(c, verdict.Worse)) == 0 {
		points = slices.Concat(doubtPoints(c), rulePoints(c), worse)
	}
	points = slices.Concat(points, better, pointsOn(c, c.Pairs, "flawed on both sides", bothFlawedSentences))
	points = slices.Concat(points, differencePoints(c), gapPoints(c), settingPoints(c))
	return answer.Answer{Title: title(c), Conditions: conditions(c), Points: points, Table: movedTable(c)}
}

func nothingMoved(c *compare.Comparison) string {
	for _, p := range c.Pairs {
		if slices.ContainsFunc(p.Changes, func(c compare.Change) bool { return c.By == nil || *c.By != 0 }) {
			return "Nothing got clearly worse or better."
		}
	}
	return "Nothing got worse or better: every figure is the same."
}

// pairsBy returns the pairs in which something got worse, or better: first those with a flaw or a budget that turned,
// and then by their weightiest change.
func pairsBy(c *compare.Comparison, way verdict.Standing) []compare.Pair {
	pairs := slices.DeleteFunc(slices.Clone(c.Pairs), func(p compare.Pair) bool { return sentencesOn(p, way) == nil })
	slices.SortStableFunc(pairs, func(a, b compare.Pair) int {
		turned := cmp.Compare(min(1, len(turnSentences(b, way))), min(1, len(turnSentences(a, way))))
		x, y := a.Moved(way), b.Moved(way)
		if x == nil || y == nil {
			return cmp.Or(turned, cmp.Compare(len(y), len(x)))
		}
		return cmp.Or(turned, compare.ByWeight(x[0], y[0]))
	})
	return pairs
}

func shiftPoints(c *compare.Comparison, way verdict.Standing) []string {
	return pointsOn(c, pairsBy(c, way), string(way), func(p compare.Pair) []string { return sentencesOn(p, way) })
}

// pointsOn has a point for each of the first few pairs of which there is something to say, and names the rest.
// Pairs of which the same is said share a point.
func pointsOn(c *compare.Comparison, pairs []compare.Pair, heading string, say func(compare.Pair) []string) (points []string) {
	var texts, rest []string
	names := map[string][]string{}
	for _, p := range pairs {
		text, name := strings.Join(say(p), " "), nameOf(c, p.Results, p.Variant)
		switch {
		case text == "":
		case names[text] != nil:
			names[text] = append(names[text], name)
		case len(texts) < mostOfAKind:
			texts, names[text] = append(texts, text), []string{name}
		default:
			rest = append(rest, name)
		}
	}
	for _, text := range texts {
		points = append(points, capitalised(heading)+within(names[text])+": "+text)
	}
	if rest != nil {
		points = append(points, fmt.Sprintf("Also %s%s.", heading, within(rest)))
	}
	return points
}

// nameOf is empty if there is only one pair.
func nameOf(c *compare.Comparison, results, variant string) string {
	cells := pairCells(c, results, variant)
	slices.Reverse(cells)
	return strings.Join(cells, " of ")
}

func within(names []string) string {
	if names[0] == "" {
		return ""
	}
	return " in " + words.Listed(names)
}

func capitalised(s string) string { return strings.ToUpper(s[:1]) + s[1:] }

// capped counts the points that there is no room for.
func capped(points []string, what string) []string {
	if len(points) > mostOfAKind+1 {
		return append(points[:mostOfAKind], fmt.Sprintf("The report has %d more %s.", len(points)-mostOfAKind, what))
	}
	return points
}

func doubtPoints(c *compare.Comparison) (points []string) {
	for _, d := range c.Doubts {
		points = append(points, fmt.Sprintf("Play %s again before you go by this. %s", d.Results, d.Text))
	}
	return capped(points, "doubts")
}

func rulePoints(c *compare.Comparison) (points []string) {
	var rules []compare.Rule
	failed := map[compare.Rule][]compare.Verdict{}
	for _, v := range c.Failed() {
		if failed[v.Rule] == nil {
			rules = append(rules, v.Rule)
		}
		failed[v.Rule] = append(failed[v.Rule], v)
	}
	for _, rule := range rules {
		v := failed[rule][0]
		names := words.Each(failed[rule], func(v compare.Verdict) string { return nameOf(c, v.Results, v.Variant) })
		point := fmt.Sprintf(`The rule "%s" fails%s`, rule.Text, within(names))
		if len(names) > 1 {
			point += ". In " + names[0]
		}
		point += ": " + ruleFigures(v) + "."
		if v.Judged && v.Verdict == verdict.Alike && v.Why == "" {
			point += " That is within sampling error, or too small for netlab to call worse."
		}
		points = append(points, point)
	}
	if len(c.Verdicts) > 0 && points == nil && len(c.InDoubt()) == 0 {
		return []string{"No rule fails."}
	}
	return capped(points, "rules that fail")
}

func differencePoints(c *compare.Comparison) (points []string) {
	for _, name := range c.Names[1:] {
		var texts []string
		for _, d := range c.Differences {
			if d.Results == name {
				texts = append(texts, d.Kind+": "+d.Text)
			}
		}
		if texts != nil {
			points = append(points, fmt.Sprintf("A change may come from how %s was made (%s).", name, strings.Join(texts, "; ")))
		}
	}
	return capped(points, "results that were made otherwise")
}

// gapPoints says what the answer could not judge.
func gapPoints(c *compare.Comparison) (points []string) {
	for _, row := range c.Rows {
		for i, v := range row {
			if len(c.Pairs) > 0 && row[0] != nil && v == nil {
				points = append(points, fmt.Sprintf("The variant %s is not in %s.", row[0].Name, c.Names[i]))
			}
		}
	}
	points = append(capped(points, "such variants"), pointsOn(c, c.Pairs, "not settled", gapSentences)...)
	if slices.ContainsFunc(c.Pairs, restsOnOneMatch) {
		points = append(points, "One match cannot show how much is luck. To be sure, play both sides on the same five seeds.")
	}
	return points
}

// restsOnOneMatch reports whether luck may be behind a verdict, unseen.
func restsOnOneMatch(p compare.Pair) bool {
	one := func(v *result.Variant) bool { return len(v.Matches) == 1 && v.KnowsPackets() }
	moved := len(p.Moved(verdict.Worse))+len(p.Moved(verdict.Better)) > 0
	return moved && (one(p.Before) || one(p.After)) && !verdict.SameLuck(p.Before, p.After)
}

// settingPoints says once what changed in all of some results' variants alike.
func settingPoints(c *compare.Comparison) (points []string) {
	for _, name := range c.Names[1:] {
		var texts []string
		variants, pairs := map[string][]string{}, 0
		for _, p := range c.Pairs {
			if p.Results != name {
				continue
			}
			pairs++
			if text := compare.Listed(p.Settings); text != "" {
				if variants[text] == nil {
					texts = append(texts, text)
				}
				variants[text] = append(variants[text], p.Variant)
			}
		}
		for _, text := range texts {
			whose := name
			if len(variants[text]) < pairs {
				whose += ", for " + words.Listed(variants[text])
			}
			points = append(points, fmt.Sprintf("Settings in %s: %s.", whose, text))
		}
	}
	return capped(points, "sets of settings, in comparison.json")
}
