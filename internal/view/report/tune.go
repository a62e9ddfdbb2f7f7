package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/internal/tool/tune"
)

// answer is what tune found, for the terminal and the page.
type answer struct {
	Question, Verdict string
	// Advice says how to get a winner, if there is none and a way is known.
	Advice []string
	// Found is false if some search has no winner.
	Found bool
	// Evidence is the winner's check, the nearest miss's budgets or the --for-each table.
	Evidence, Ranking, Dropped, Front sheet
	Snippets                          []snippet
}

// snippet is a winner's TOML, and the --for-each values that it is for.
type snippet struct{ For, TOML string }

// TuneTable writes the winner with its check and its TOML, or the nearest miss, or a row for each --for-each value.
func TuneTable(w io.Writer, setup *grid.Setup, t *tune.Tuning) error {
	s := newSweepData(setup, t.Results, t)
	s.onTerminal = true
	a := s.answer(terminalRows)
	lines := slices.Concat(
		[]string{setup.Title, s.conditions(), a.Question},
		titled(s.troubleSheet(terminalTroubles), a.Ranking, a.Dropped), []string{"", a.Verdict}, a.Advice, titled(a.Evidence))
	if t.ForEach == 0 && len(a.Snippets) > 0 {
		lines = append(append(lines, ""), strings.Split(a.Snippets[0].TOML, "\n")...)
	}
	return writeLines(w, lines)
}

func (s sweepData) answer(limit int) answer {
	t := s.tuning
	a := answer{Question: "Minimize "}
	if t.Objective.Maximize {
		a.Question = "Maximize "
	}
	a.Question += t.Objective.Figure + " for the worst player"
	var budgets []string
	for _, b := range s.Budgets {
		budgets = append(budgets, budgetName(b))
	}
	if budgets != nil {
		a.Question += ", with " + strings.Join(budgets, " and ")
	}
	a.Question += ". A game with a flaw, such as a freeze, does not fit."

	winners := 0
	for _, c := range t.Choices {
		if c.Best == nil {
			continue
		}
		winners++
		if winners <= limit/10 {
			a.Snippets = append(a.Snippets, snippet{settings(s.keys(), c.For), strings.TrimSpace(c.TOML)})
		}
	}
	a.Found = winners == len(t.Choices)
	a.Dropped, a.Advice = s.droppedSheet(limit/10), s.advice()
	if t.ForEach > 0 {
		a.Verdict = fmt.Sprintf("Something fits for %d of %s of %s.", winners, counted(len(t.Choices), "value"), strings.Join(s.keys()[:t.ForEach], " and "))
		a.Evidence = s.forEachSheet(limit)
		return a
	}
	c := t.Choices[0]
	a.Ranking, a.Front = s.rankingSheet(c, limit/10), s.frontSheet(c, limit/10)
	if c.Best != nil {
		a.Verdict, a.Evidence = "Best: "+s.describe(*c.Best), s.checkSheet(*c.Best, "The winner")
		return a
	}
	a.Verdict = s.nothingFits(c)
	if c.Nearest != nil {
		a.Evidence = s.checkSheet(c.Nearest.Candidate, "The nearest miss")
	}
	return a
}

func (s sweepData) nothingFits(c tune.Choice) string {
	if c.Nearest == nil {
		return "Nothing fits: no point could be played."
	}
	return "Nothing fits. The nearest, " + s.describe(c.Nearest.Candidate) + ", " + c.Nearest.Obstacle + "."
}

func (s sweepData) variantOf(c tune.Candidate) *sweep.Variant {
	return &s.Points[c.Point].Variants[c.Variant]
}

// chosenKeys are the keys that tune may choose, and chosen a candidate's variant and their values.
func (s sweepData) chosenKeys() []string { return s.keys()[s.tuning.ForEach:] }

func (s sweepData) chosen(c tune.Candidate) []string {
	return append([]string{s.variantOf(c).Name}, s.values(s.Points[c.Point])[s.tuning.ForEach:]...)
}

func (s sweepData) describe(c tune.Candidate) string {
	cells := s.chosen(c)
	return strings.TrimSuffix(cells[0]+" with "+settings(s.chosenKeys(), cells[1:]), " with ")
}

func (s sweepData) objectiveText(v float64) string {
	figure := s.tuning.Objective.Figure
	if text := figureText(figure, v); text != absent {
		return strings.TrimSpace(text + " " + budget.Unit(figure))
	}
	return absent
}

// checkSheet sets a candidate's figures on the scenario's seeds beside those on fresh ones.
func (s sweepData) checkSheet(c tune.Candidate, title string) sheet {
	v := s.variantOf(c)
	t := sheet{
		ID: "check", Title: title, Intro: "Every figure is the worst player's.",
		Headings: append(textHeadings("for the worst player"), heading{Unit: "on " + counted(v.Seeds, "seed")}, heading{Text: true}),
	}
	t.add(s.tuning.Objective.Figure, s.objectiveText(c.Value), "")
	cells := func(j judged) []string {
		return []string{besideLimit(j.verdict.Value, j.Budget), strings.TrimSpace(verdictWord(j.verdict.Met) + " " + aside(remarkOn(j.verdict)))}
	}
	for _, j := range s.judge(v.Name, v.Budgets) {
		t.add(append([]string{budgetName(j.Budget)}, cells(j)...)...)
	}
	addColumn := func(check *tune.Check, seeds string) {
		t.Headings = append(t.Headings, heading{Unit: "on " + seeds}, heading{Text: true})
		again := [][]string{{s.objectiveText(check.Value), ""}}
		for _, j := range s.judge(v.Name, check.Budgets) {
			again = append(again, cells(j))
		}
		for i := range t.Rows {
			if i == len(again) { // the game broke on the fresh seeds
				again = append(again, []string{absent, ""})
			}
			t.Rows[i].Cells = append(t.Rows[i].Cells, again[i]...)
		}
	}
	deciding := 1 // the first cell whose verdict counts
	if c.More != nil {
		t.Intro += " A verdict was close, so more seeds decided it."
		deciding = len(t.Headings)
		addColumn(c.More, counted(c.More.Seeds, "seed"))
	}
	if check := c.Check; check != nil {
		t.Title += ", checked on fresh seeds"
		t.Intro += " The fresh seeds had no part in the ranking, so luck in the ranking does not carry over."
		addColumn(check, fmt.Sprintf("%s from %d", counted(check.Seeds, "fresh seed"), check.Seed))
	}
	for i, row := range t.Rows {
		if slices.ContainsFunc(row.Cells[deciding:], func(cell string) bool { return strings.HasPrefix(cell, missedWord) }) {
			t.Rows[i].Class = "missed"
		}
	}
	return t
}

func aside(s string) string {
	if s == "" {
		return ""
	}
	return "(" + s + ")"
}

func (s sweepData) rankingSheet(c tune.Choice, limit int) sheet {
	t := sheet{
		ID: "ranking", Title: "Ranking", Intro: "What meets every budget on the scenario's seeds, or on more where that was close, the best first. The first to pass on fresh seeds wins. Every figure is the worst player's.",
		Headings: slices.Concat([]heading{{Unit: "rank"}}, textHeadings("variant"), textHeadings(s.chosenKeys()...),
			figureHeadings(s.costs()), textHeadings("on fresh seeds")),
	}
	if len(c.Ranking) > limit {
		t.Title = fmt.Sprintf("Ranking: the best %d of %d that fit", limit, len(c.Ranking))
	}
	for i, candidate := range c.Ranking[:min(len(c.Ranking), limit)] {
		check := ""
		if candidate.Check != nil {
			check = cmp.Or(candidate.Check.Obstacle, "passed")
		}
		t.add(slices.Concat([]string{strconv.Itoa(i + 1)}, s.chosen(candidate), s.costCells(candidate, s.costs()), []string{check})...)
	}
	return t
}

func (s sweepData) frontSheet(c tune.Choice, limit int) sheet {
	t := sheet{
		ID: "front", Title: "Pareto front", Intro: "Nothing else beats these on all of these figures at once, leaving out games with a flaw. Every figure is the worst player's.",
		Headings: textHeadings(append([]string{"variant"}, s.chosenKeys()...)...),
	}
	t.Headings = slices.Concat(t.Headings, figureHeadings(s.frontFigures()), textHeadings("budgets"))
	shown := spaced(c.Front, limit)
	if len(shown) < len(c.Front) {
		t.Title = fmt.Sprintf("Pareto front: %d of %d, evenly picked", len(shown), len(c.Front))
	}
	for _, candidate := range shown {
		cells := append(s.chosen(candidate), s.costCells(candidate, s.frontFigures())...)
		t.Rows = append(t.Rows, s.withStanding(cells, s.variantOf(candidate)))
	}
	return t
}

func (s sweepData) forEachSheet(limit int) sheet {
	choices, objective := s.tuning.Choices, s.tuning.Objective.Figure
	each := s.keys()[:s.tuning.ForEach]
	t := sheet{
		ID: "each", Title: "Best for each " + strings.Join(each, " and "), Intro: "Each winner also met every budget on fresh seeds. Every figure is the worst player's.",
		Headings: append(textHeadings(slices.Concat(each, []string{"variant"}, s.chosenKeys())...),
			figureHeading(objective), heading{Upper: "on fresh", Lower: "seeds", Unit: figureHeading(objective).Unit}, heading{Text: true}),
	}
	shown := spaced(choices, limit)
	if len(shown) < len(choices) {
		t.Title += fmt.Sprintf(": %d of %d, evenly picked; %s has them all", len(shown), len(choices), s.whole("sweep.json"))
	}
	for _, c := range shown {
		if best := c.Best; best != nil {
			t.add(slices.Concat(c.For, s.chosen(*best), []string{figureText(objective, best.Value), figureText(objective, best.Check.Value), ""})...)
			continue
		}
		cells := slices.Concat(c.For, slices.Repeat([]string{absent}, len(t.Headings)-len(c.For)-1), []string{s.nothingFits(c)})
		t.Rows = append(t.Rows, sheetRow{Cells: cells, Class: "missed"})
	}
	return t
}
