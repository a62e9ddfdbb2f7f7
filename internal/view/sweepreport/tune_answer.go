package sweepreport

import (
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/tool/tune"
	"github.com/netlab/netlab/internal/view/answer"
	"github.com/netlab/netlab/internal/view/words"
)

// toldChoices is how many --for-each values get a sentence each.
const toldChoices = 6

// tuneAnswer has the ranking for its table, or the winner at each --for-each value.
func (s sweepData) tuneAnswer(limit int) answer.Answer {
	a := answer.Answer{Title: s.setup.Title, Conditions: s.conditions()}
	var found []string
	if c := s.tuning.Choices[0]; s.tuning.ForEach == 0 {
		found, a.Table = s.choicePoints(c), s.rankingTable(c, limit/10)
	} else {
		found, a.Table = s.forEachPoints(), s.forEachTable(limit)
	}
	a.Points = slices.Concat(s.doubtPoints(), found, []string{s.question()}, s.raceNotes(), s.problemNotes())
	return a
}

func (s sweepData) question() string {
	aim := "least"
	if s.tuning.Objective.Maximize {
		aim = "greatest"
	}
	text := fmt.Sprintf("The search was for the %s %s for the worst player, with no flaw", aim, s.tuning.Objective.Figure)
	if len(s.Budgets) > 0 {
		text += ", and with " + words.Listed(words.Each(s.Budgets, words.BudgetName))
	}
	return text + "."
}

// raceNotes tells of the points that were not played in full, if there are any.
func (s sweepData) raceNotes() []string {
	out := 0
	for _, p := range s.Points {
		if p.Outraced {
			out++
		}
	}
	if out == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%d of %d settings trailed or clearly did not fit in a brief match, and are in no table or chart. "+
		"%s says why for each, and --exhaustive plays them all in full.", out, len(s.Points), s.fullSource("sweep.json"))}
}

func (s sweepData) choicePoints(c tune.Choice) []string {
	if c.Best == nil {
		return []string{s.nothingFits(c)}
	}
	points := []string{fmt.Sprintf("Best: %s. Its %s is %s.", s.describe(*c.Best), figureName(s.tuning.Objective.Figure), s.bothValues(*c.Best))}
	switch fit := len(c.Ranking) + len(c.Dropped) - len(c.Losers()); {
	case c.Simplest != nil:
		points = append(points, fmt.Sprintf("Simplest that is as good within sampling error: %s, at %s.",
			s.describe(*c.Simplest), s.bothValues(*c.Simplest)))
	case fit > 1 || slices.ContainsFunc(c.Early, func(e tune.Early) bool { return e.Beaten }):
		points = append(points, "No simpler setting was found that fits and is as good.")
	default:
		points = append(points, "Nothing else fits.")
	}
	return points
}

// bothValues gives the objective of a candidate that passed its check.
func (s sweepData) bothValues(c tune.Candidate) string {
	return s.objectiveText(c.Value) + ", and " + s.objectiveText(c.Check.Value) + " on fresh seeds"
}

func (s sweepData) forEachPoints() (points []string) {
	t := s.tuning
	keys, winners := strings.Join(s.keys()[:t.ForEach], " and "), 0
	for _, c := range t.Choices {
		if c.Best != nil {
			winners++
		}
	}
	switch {
	case t.ForAll != nil:
		points = append(points, fmt.Sprintf("Best for every %s at once: %s. Its %s is %s at worst.",
			keys, s.describe(t.ForAll[0]), figureName(t.Objective.Figure), s.objectiveText(t.Objective.Worst(t.ForAll).Value)))
	case winners == 0:
		points = append(points, "Nothing fits at any value of "+keys+".")
	case winners < len(t.Choices):
		points = append(points, fmt.Sprintf("A setting fits at only %d of the %d values of %s.", winners, len(t.Choices), keys))
	case winners > 1:
		points = append(points, "Each "+keys+" has a winner, but no one setting fits them all.")
	}
	for _, c := range pickEvenly(t.Choices, toldChoices) {
		text := s.nothingFits(c)
		if c.Best != nil {
			text = fmt.Sprintf("%s is best, at %s.", s.describe(*c.Best), s.objectiveText(c.Best.Value))
		}
		if c.Simplest != nil {
			text += fmt.Sprintf(" Simplest that is as good within sampling error: %s, at %s.",
				s.describe(*c.Simplest), s.objectiveText(c.Simplest.Value))
		}
		points = append(points, "For "+settings(s.keys(), c.For)+": "+text)
	}
	return points
}

func (s sweepData) nothingFits(c tune.Choice) string {
	if c.Nearest == nil {
		return "Nothing fits: no point could be played."
	}
	return "Nothing fits. The nearest, " + s.describe(c.Nearest.Candidate) + ", " + c.Nearest.Obstacle + "."
}
