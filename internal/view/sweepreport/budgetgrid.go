package sweepreport

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
)

// The most links that the grid of budgets has a column for, on the terminal and on the page.
const terminalLinks, pageLinks = 8, 16

// linkKey matches the keys of every link: everyone's, and that of a player, a path or an event.
var linkKey = regexp.MustCompile(`^((player|path|event)\.[^.]+\.)?link\.`)

// budgetGrid has a column for each link of a sweep, and a row for each variant, other setting and budget.
type budgetGrid struct {
	table.Table
	// labels is how many columns come before the first link's.
	labels int
}

// IsMiss reports whether a cell is a missed budget's. A label may be any text.
func (g budgetGrid) IsMiss(column int, cell string) bool {
	return column >= g.labels && strings.HasPrefix(cell, words.Missed)
}

// budgetGrid has no rows unless a link varies and there are budgets.
func (s sweepData) budgetGrid(mostRows, mostLinks int) (g budgetGrid) {
	var links, others grid.Axes
	for _, axis := range s.Axes {
		if linkKey.MatchString(axis.Key) {
			links = append(links, axis)
		} else {
			others = append(others, axis)
		}
	}
	if len(links) == 0 || len(s.Budgets) == 0 {
		return g
	}
	g.ID, g.Title = "budgets", "Budgets at each "+strings.Join(links.Keys(), " and ")
	g.Intro = "Each figure is the worst player's. More seeds could turn a close verdict. A flaw, such as a freeze, can flatter the figure."
	g.Headings = table.NameHeadings(slices.Concat([]string{"variant"}, others.Keys(), []string{"budget"})...)
	g.labels = len(g.Headings)

	bySetting := s.pointsBySetting()
	shown := pickEvenly(bySetting[0], mostLinks)
	for _, p := range shown {
		link, _ := s.splitValues(p)
		heading := table.Heading{Lower: strings.Join(link, ", "), Text: true}
		if s.onTerminal { // which moves columns of figures that do not fit into further blocks
			heading = table.Heading{Unit: heading.Lower}
		}
		g.Headings = append(g.Headings, heading)
	}
	all := 0
	for _, e := range s.variants {
		for _, points := range bySetting {
			for _, b := range s.Budgets {
				if !b.Binds(e.Name) {
					continue
				}
				all++
				if all <= mostRows {
					g.Add(s.budgetRow(e.Name, b, pickEvenly(points, mostLinks))...)
				}
			}
		}
	}
	if len(shown) < links.Points() {
		g.Title += fmt.Sprintf(": %d of %d links, evenly picked", len(shown), links.Points())
	}
	if len(g.Rows) < all {
		g.Title += fmt.Sprintf(": the first %d of %d rows", len(g.Rows), all)
	}
	return g
}

// splitValues returns a point's values for the keys of links, and those for the other keys.
func (s sweepData) splitValues(p sweep.Point) (link, others []string) {
	for i, value := range s.values(p) {
		if linkKey.MatchString(s.Axes[i].Key) {
			link = append(link, value)
		} else {
			others = append(others, value)
		}
	}
	return link, others
}

// pointsBySetting groups the points that differ only in their links. Every group has the links in the same order.
func (s sweepData) pointsBySetting() (groups [][]sweep.Point) {
	places := map[string]int{}
	for _, p := range s.Points {
		_, others := s.splitValues(p)
		setting := strings.Join(others, ",") // which no value holds
		if _, known := places[setting]; !known {
			places[setting], groups = len(groups), append(groups, nil)
		}
		groups[places[setting]] = append(groups[places[setting]], p)
	}
	return groups
}

func (s sweepData) budgetRow(variant string, b plan.Budget, points []sweep.Point) []string {
	_, others := s.splitValues(points[0])
	cells := slices.Concat([]string{variant}, others, []string{words.BudgetName(b)})
	for _, p := range points {
		cells = append(cells, s.budgetCell(p.Variant(variant), b))
	}
	return cells
}

// budgetCell takes nil for a variant that did not play at a point.
func (s sweepData) budgetCell(v *sweep.Variant, b plan.Budget) string {
	if v == nil {
		return words.Absent
	}
	held := s.verdictOn(v, b)
	if held.Met == nil {
		return words.Absent
	}
	var marks []string
	if held.Close {
		marks = append(marks, words.Close)
	}
	if *held.Met && len(v.Flaws) > 0 {
		marks = append(marks, "flawed")
	}
	if len(v.Doubts) > 0 {
		marks = append(marks, inDoubt)
	}
	figure := words.BesideLimit(held.Value, b)
	// A miss may have a reason that the figure does not show, such as unseen presses. That is too long for a cell.
	if !*held.Met && !isPastLimit(held.Value, b) {
		figure, marks = "", append(marks, "not by its figure")
	}
	return strings.Join(strings.Fields(words.Verdict(held.Met)+" "+figure+" "+inBrackets(strings.Join(marks, ", "))), " ")
}

func isPastLimit(value *float64, b plan.Budget) bool {
	return value != nil && (b.AtLeast && *value < b.Limit || !b.AtLeast && *value > b.Limit)
}
