// Package table lays out tables that read the same on a terminal and on a page, and makes the cells of CSV files.
package table

import (
	"io"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/internal/view/words"
)

// Table is a table that reads the same on the terminal and on the page.
type Table struct {
	ID, Title string
	// Intro stands under the title on the page.
	Intro    string
	Headings []Heading
	Rows     []Row
}

// Heading stands over a column.
type Heading struct {
	// Upper and Lower are the two lines of the name.
	Upper, Lower, Unit string
	// Text is set to the left, and figures to the right.
	Text bool
	// Names is set on the columns that say which row it is. They stay in view while a wide table scrolls.
	Names bool
}

// Row has a cell for each heading.
type Row struct {
	Cells []string
	// Class styles the row on the page.
	Class string
	// Link, if set, is where the first cell leads on the page.
	Link string
}

// TextHeadings returns the headings of columns that hold text.
func TextHeadings(names ...string) (headings []Heading) {
	for _, name := range names {
		headings = append(headings, Heading{Lower: name, Text: true})
	}
	return headings
}

// NameHeadings returns the headings of columns that say which row it is.
func NameHeadings(names ...string) (headings []Heading) {
	for _, name := range names {
		headings = append(headings, Heading{Lower: name, Text: true, Names: true})
	}
	return headings
}

// Add appends a plain row.
func (s *Table) Add(cells ...string) { s.Rows = append(s.Rows, Row{Cells: cells}) }

// Titled returns the lines of the tables that have rows, each under its title.
func Titled(tables ...Table) (lines []string) {
	for _, s := range tables {
		if len(s.Rows) > 0 {
			lines = slices.Concat(lines, []string{""}, Wrap(s.Title), s.Lines())
		}
	}
	return lines
}

// WriteLines prints lines, without control characters or trailing spaces.
func WriteLines(w io.Writer, lines []string) error {
	var b strings.Builder
	for _, line := range lines {
		b.WriteString(strings.TrimRight(chart.Printable(line), " ") + "\n")
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// FigureHeading makes a column's heading from the name of its figure.
func FigureHeading(figure string) Heading {
	name, statistic := words.SplitFigure(figure)
	h := Heading{Lower: name, Unit: strings.TrimSpace(statistic + " " + budget.Unit(figure))}
	if i := strings.LastIndex(name, " "); i >= 0 {
		h.Upper, h.Lower = name[:i], name[i+1:]
	}
	return h
}
