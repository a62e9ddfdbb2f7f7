package sweepreport

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/internal/tool/tune"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
)

// tuneDetails is what a tune's report has after its answer.
type tuneDetails struct {
	// Evidence is the winner's check, or the nearest miss's budgets.
	Evidence, Dropped, Front table.Table
	// ForAll has the figures of the one setting for every --for-each value.
	ForAll table.Table
	// Accepting has the flags that would accept the nearest miss's flaws.
	Accepting string
	// TOML is the winner's, unless there is one for each --for-each value. Snippets has the rest.
	TOML     string
	Snippets []snippet
}

// snippet is a candidate's TOML, and what it is for.
type snippet struct{ For, TOML string }

// PrintTuning writes the answer, what it rests on, and last the winner's TOML, whose lines are never broken.
func PrintTuning(w io.Writer, setup *grid.Setup, t *tune.Tuning) error {
	s := newSweepData(setup, t.Results, t)
	s.onTerminal = true
	d := s.tuneDetails(terminalRows)
	lines := append(s.tuneAnswer(terminalRows).Lines(), table.Titled(d.Evidence, d.ForAll, d.Dropped, s.problemTable(terminalProblems))...)
	if d.Accepting != "" {
		lines = slices.Concat(lines, []string{"", "To accept the flaws of the nearest miss, add:"}, strings.Split(d.Accepting, "\n"))
	}
	if d.TOML != "" {
		lines = append(append(lines, ""), strings.Split(d.TOML, "\n")...)
	}
	return table.WriteLines(w, lines)
}

func (s sweepData) tuneDetails(limit int) tuneDetails {
	t := s.tuning
	d := tuneDetails{Dropped: s.droppedTable(limit / 10), Accepting: s.acceptingFlags()}
	add := func(what, toml string) {
		if toml != "" && len(d.Snippets) < limit/10 {
			d.Snippets = append(d.Snippets, snippet{what, strings.TrimSpace(toml)})
		}
	}
	if t.ForEach > 0 {
		for _, c := range t.Choices {
			add(settings(s.keys(), c.For), c.TOML)
			add("the simplest at "+settings(s.keys(), c.For), c.SimplestTOML)
		}
		d.ForAll = s.forAllTable(limit)
		return d
	}
	c := t.Choices[0]
	d.Front, d.TOML = s.frontTable(c, limit/10), strings.TrimSpace(c.TOML)
	add("the simplest", c.SimplestTOML)
	if c.Best != nil {
		d.Evidence = s.checkTable(*c.Best, "The winner")
	} else if c.Nearest != nil {
		d.Evidence = s.checkTable(c.Nearest.Candidate, "The nearest miss")
	}
	return d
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

func (s sweepData) objectiveText(v float64) string { return withUnit(s.tuning.Objective.Figure, v) }

// checkTable sets a candidate's figures on the scenario's seeds beside those on fresh ones.
func (s sweepData) checkTable(c tune.Candidate, title string) table.Table {
	v := s.variantOf(c)
	t := table.Table{
		ID: "check", Title: title, Intro: "Every figure is the worst player's.",
		Headings: append(table.TextHeadings("for the worst player"), table.Heading{Unit: "on " + words.Counted(v.Seeds, "seed")}, table.Heading{Text: true}),
	}
	t.Add(s.tuning.Objective.Figure, s.objectiveText(c.Value), "")
	cells := func(j budgetVerdict) []string {
		return []string{words.BesideLimit(j.verdict.Value, j.Budget), strings.TrimSpace(words.Verdict(j.verdict.Met) + " " + inBrackets(words.Remark(j.verdict)))}
	}
	for _, j := range s.pairVerdicts(v.Name, v.Budgets) {
		t.Add(append([]string{words.BudgetName(j.Budget)}, cells(j)...)...)
	}
	addColumn := func(check *tune.Check, seeds string) {
		t.Headings = append(t.Headings, table.Heading{Unit: "on " + seeds}, table.Heading{Text: true})
		again := [][]string{{s.objectiveText(check.Value), ""}}
		for _, j := range s.pairVerdicts(v.Name, check.Budgets) {
			again = append(again, cells(j))
		}
		for i := range t.Rows {
			if i == len(again) { // the game broke on the fresh seeds
				again = append(again, []string{words.Absent, ""})
			}
			t.Rows[i].Cells = append(t.Rows[i].Cells, again[i]...)
		}
	}
	deciding := 1 // the first cell whose verdict counts
	if c.More != nil {
		t.Intro += " A verdict was close, so more seeds decided it."
		deciding = len(t.Headings)
		addColumn(c.More, words.Counted(c.More.Seeds, "seed"))
	}
	if check := c.Check; check != nil {
		t.Title += ", checked on fresh seeds"
		t.Intro += " The fresh seeds had no part in the ranking, so luck in the ranking does not carry over."
		addColumn(check, fmt.Sprintf("%s from %d", words.Counted(check.Seeds, "fresh seed"), check.Seed))
	}
	for i, row := range t.Rows {
		if slices.ContainsFunc(row.Cells[deciding:], func(cell string) bool { return strings.HasPrefix(cell, words.Missed) }) {
			t.Rows[i].Class = "missed"
		}
	}
	return t
}

func inBrackets(s string) string {
	if s == "" {
		return ""
	}
	return "(" + s + ")"
}

// rankingTable leaves out, on a terminal, a remote error that nobody asked about, if that keeps each row on one line.
func (s sweepData) rankingTable(c tune.Choice, limit int) table.Table {
	whole := s.rankingOf(c, s.costs(), limit)
	if s.onTerminal && !fitsTerminal(whole) && !slices.Contains(s.asked(), sweep.Error) {
		fewer := slices.DeleteFunc(s.costs(), func(figure string) bool { return figure == sweep.Error })
		if brief := s.rankingOf(c, fewer, limit); fitsTerminal(brief) {
			return brief
		}
	}
	return whole
}

func (s sweepData) rankingOf(c tune.Choice, figures []string, limit int) table.Table {
	t := table.Table{
		ID: "ranking", Title: "Ranking", Intro: "What meets every budget on the scenario's seeds, or on more where that was close, the best first. The first to pass on fresh seeds wins. Every figure is the worst player's.",
		Headings: slices.Concat([]table.Heading{{Unit: "rank"}}, table.NameHeadings("variant"), table.NameHeadings(s.chosenKeys()...),
			figureHeadings(figures), table.TextHeadings("on fresh seeds")),
	}
	if len(c.Ranking) > limit {
		t.Title = fmt.Sprintf("Ranking: the best %d of %d that fit", limit, len(c.Ranking))
	}
	for i, candidate := range c.Ranking {
		simplest := c.Simplest != nil && c.Simplest.Point == candidate.Point && c.Simplest.Variant == candidate.Variant
		if i >= limit && !simplest {
			continue
		}
		check := ""
		if candidate.Check != nil {
			check = cmp.Or(candidate.Check.Obstacle, "passed")
		}
		if simplest {
			check = "simplest"
		}
		t.Add(slices.Concat([]string{strconv.Itoa(i + 1)}, s.chosen(candidate), s.costCells(candidate, figures), []string{check})...)
	}
	return t
}

func (s sweepData) frontTable(c tune.Choice, limit int) table.Table {
	t := table.Table{
		ID: "front", Title: "Pareto front", Intro: "Nothing else that was played in full beats these on all of these figures at once, leaving out games with a flaw. Every figure is the worst player's.",
		Headings: table.NameHeadings(append([]string{"variant"}, s.chosenKeys()...)...),
	}
	t.Headings = slices.Concat(t.Headings, figureHeadings(s.frontFigures()), table.TextHeadings("budgets"))
	shown := pickEvenly(c.Front, limit)
	if len(shown) < len(c.Front) {
		t.Title = fmt.Sprintf("Pareto front: %d of %d, evenly picked", len(shown), len(c.Front))
	}
	for _, candidate := range shown {
		cells := append(s.chosen(candidate), s.costCells(candidate, s.frontFigures())...)
		t.Rows = append(t.Rows, s.withBudgets(cells, s.variantOf(candidate)))
	}
	return t
}

// eachHeadings and eachCells are those of a table with a checked candidate for each --for-each value.
func (s sweepData) eachHeadings() []table.Heading {
	objective := table.FigureHeading(s.tuning.Objective.Figure)
	return append(table.NameHeadings(slices.Concat(s.keys()[:s.tuning.ForEach], []string{"variant"}, s.chosenKeys())...),
		objective, table.Heading{Upper: "on fresh", Lower: "seeds", Unit: objective.Unit}, table.Heading{Text: true})
}

func (s sweepData) eachCells(c tune.Candidate) []string {
	objective := s.tuning.Objective.Figure
	return slices.Concat(s.values(s.Points[c.Point])[:s.tuning.ForEach], s.chosen(c),
		[]string{words.FigureText(objective, c.Value), words.FigureText(objective, c.Check.Value), ""})
}

func (s sweepData) forAllTable(limit int) table.Table {
	t := table.Table{
		ID: "all", Title: "Best for them all", Headings: s.eachHeadings(),
		Intro: "Of the settings that fit everywhere, also on fresh seeds, this is the one whose worst figure is best.",
	}
	for _, c := range pickEvenly(s.tuning.ForAll, limit) {
		t.Add(s.eachCells(c)...)
	}
	return t
}

func (s sweepData) forEachTable(limit int) table.Table {
	choices := s.tuning.Choices
	t := table.Table{
		ID: "each", Title: "Best for each " + strings.Join(s.keys()[:s.tuning.ForEach], " and "), Headings: s.eachHeadings(),
		Intro: "Each winner also met every budget on fresh seeds. Every figure is the worst player's.",
	}
	shown := pickEvenly(choices, limit)
	if len(shown) < len(choices) {
		t.Title += fmt.Sprintf(": %d of %d, evenly picked; %s has them all", len(shown), len(choices), s.fullSource("sweep.json"))
	}
	for _, c := range shown {
		if best := c.Best; best != nil {
			t.Add(s.eachCells(*best)...)
			continue
		}
		cells := slices.Concat(c.For, slices.Repeat([]string{words.Absent}, len(t.Headings)-len(c.For)-1), []string{s.nothingFits(c)})
		t.Rows = append(t.Rows, table.Row{Cells: cells, Class: "missed"})
	}
	return t
}
