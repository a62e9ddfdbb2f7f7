package sweepreport

import (
	"strings"

	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/tool/tune"
	"github.com/netlab/netlab/internal/view/junit"
	"github.com/netlab/netlab/internal/view/words"
)

// Cases has a case for each search and for each budget of its winner, and one for each other fault that fails a tune.
// A candidate that lost is no failure.
func Cases(setup *grid.Setup, t *tune.Tuning) (cases []junit.Case) {
	s := newSweepData(setup, t.Results, t)
	for _, c := range t.Choices {
		search := strings.TrimSpace("tune " + settings(s.keys(), c.For))
		found := junit.Case{Variant: search, Name: "a setting fits", Message: strings.Join(s.choicePoints(c), " ")}
		if c.Best == nil {
			found.Outcome = junit.Failed
			cases = append(cases, found)
			continue
		}
		cases = append(cases, found)
		for _, j := range s.pairVerdicts(s.variantOf(*c.Best).Name, c.Best.Check.Budgets) {
			held := junit.Case{Variant: search, Name: words.BudgetName(j.Budget), Message: j.outcome()}
			if j.verdict.Met == nil {
				held.Outcome = junit.Skipped
			}
			cases = append(cases, held)
		}
	}
	fault := func(name string, outcome junit.Outcome, why string) {
		if why != "" {
			cases = append(cases, junit.Case{Variant: "tune", Name: name, Outcome: outcome, Message: why})
		}
	}
	if err := t.FirstFailure(); err != nil {
		fault("the game plays", junit.Broken, err.Error())
	}
	fault("peers agree", junit.Failed, t.FirstDesync())
	fault("the figures can be trusted", junit.Broken, strings.Join(t.Doubts(), " "))
	return cases
}
