package sweepreport

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/internal/tool/tune"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
)

const flawKey = "A cross marks a game with a flaw, such as a freeze, which can flatter its other figures."

// inDoubt marks the figures of a real game that a busy machine, or the like, may have spoiled.
const inDoubt = "in doubt"

// fullSource says where to find the rows that a table leaves out. The terminal names a flag, as no file may have been written.
func (s sweepData) fullSource(file string) string {
	if s.onTerminal {
		return "--json"
	}
	return file
}

func (s sweepData) anyFlawed() bool {
	return slices.ContainsFunc(s.Points, func(p sweep.Point) bool {
		return slices.ContainsFunc(p.Variants, func(v sweep.Variant) bool { return len(v.Flaws) > 0 })
	})
}

func (s sweepData) flawSuffix(c tune.Candidate) string {
	if why := words.GravestFlaw(s.variantOf(c).Flaws); why != "" {
		return " (flawed: " + why + ")"
	}
	return ""
}

// remarks says what a row's budgets do not: why tune dropped it, or else its flaw; and whether its figures are in doubt.
func (s sweepData) rerunMarks() map[*sweep.Variant]string {
	remarks := map[*sweep.Variant]string{}
	for _, p := range s.Points {
		for i, v := range p.Variants {
			if len(v.Flaws) > 0 {
				remarks[&p.Variants[i]] = "flawed: " + words.GravestFlaw(v.Flaws)
			}
		}
	}
	if s.tuning != nil {
		for _, c := range s.tuning.Choices {
			for _, miss := range c.Losers() {
				remarks[s.variantOf(miss.Candidate)] = "dropped: " + miss.Obstacle
			}
		}
	}
	for _, p := range s.Points {
		for i, v := range p.Variants {
			if len(v.Doubts) > 0 {
				remarks[&p.Variants[i]] = strings.TrimSuffix(inDoubt+"; "+remarks[&p.Variants[i]], "; ")
			}
		}
	}
	return remarks
}

// droppedTable says why each candidate has no rank. Candidates that meet their budgets come first, as no other table says why they lost.
func (s sweepData) droppedTable(limit int) table.Table {
	t := table.Table{
		ID: "dropped", Title: "Dropped", Intro: "These have no rank. Each shows the largest thing in its way.",
		Headings: append(table.NameHeadings(append([]string{"variant"}, s.keys()...)...), table.TextHeadings("why")...),
	}
	var met, missed []tune.Miss
	for _, c := range s.tuning.Choices {
		for _, miss := range c.Dropped {
			if word, _ := s.budgetSummary(s.variantOf(miss.Candidate)); word == words.Missed {
				missed = append(missed, miss)
			} else {
				met = append(met, miss)
			}
		}
	}
	all := append(met, missed...)
	if len(all) > limit {
		t.Title = fmt.Sprintf("Dropped: %d of %d; %s has every reason", limit, len(all), s.fullSource("sweep.json"))
	}
	for _, miss := range all[:min(len(all), limit)] {
		t.Add(slices.Concat([]string{s.variantOf(miss.Candidate).Name}, s.values(s.Points[miss.Point]), []string{miss.Obstacle})...)
	}
	return t
}

// acceptingFlags gives the budgets that would accept the flaws of the first nearest miss that has any, a line each.
func (s sweepData) acceptingFlags() string {
	for _, c := range s.tuning.Choices {
		if c.Nearest == nil {
			continue
		}
		if budgets := words.Each(s.variantOf(c.Nearest.Candidate).Flaws, verdict.Accepting); budgets != nil && !slices.Contains(budgets, "") {
			return "  --budget '" + strings.Join(budgets, "' \\\n  --budget '") + "'"
		}
	}
	return ""
}

// frontFigures are the objective and then the other figures of the Pareto front.
func (s sweepData) frontFigures() []string {
	objective := s.tuning.Objective.Figure
	return append([]string{objective}, slices.DeleteFunc(slices.Clone(paretoFigures[:]), func(name string) bool { return name == objective })...)
}

// costs are what the ranking shows of a candidate: the front's figures, and those that a budget bounds.
func (s sweepData) costs() []string {
	figures := s.frontFigures()
	figures = append(figures[:1], s.known(figures[1:])...)
	for _, b := range s.Budgets {
		if !slices.Contains(figures, b.Figure) {
			figures = append(figures, b.Figure)
		}
	}
	return figures
}

// cost returns a candidate's figure for the worst of all players, or NaN.
func (s sweepData) cost(c tune.Candidate, figure string) float64 {
	if figure == s.tuning.Objective.Figure && !math.IsNaN(c.Value) {
		return c.Value
	}
	f := s.figureOf(s.variantOf(c), figure)
	if scopes := s.scopes(figure); len(scopes) > 0 && scopes[0].atLeast {
		return f.Least
	}
	return f.Most
}

func (s sweepData) costCells(c tune.Candidate, figures []string) (cells []string) {
	for _, figure := range figures {
		cells = append(cells, words.FigureText(figure, s.cost(c, figure)))
	}
	return cells
}

func figureHeadings(figures []string) (headings []table.Heading) {
	for _, figure := range figures {
		headings = append(headings, table.FigureHeading(figure))
	}
	return headings
}
