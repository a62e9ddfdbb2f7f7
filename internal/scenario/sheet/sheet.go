// Package sheet reads a table of numbers as people save it, for captures and for players' sessions alike.
// Where two readings would give different figures and the file cannot decide, it refuses, and names the flag that does.
//
// A caller gets a [Sheet] from [Read], gives its columns their roles, calls [Sheet.Settle], and then visits the rows with [Sheet.Each].
package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/base/textfile"
)

// The roles that a column can have in both kinds of file.
const (
	RTT    = "rtt"
	Loss   = "loss"
	Sent   = "sent"
	Host   = "host"
	Status = "status"
)

// Options settle what a file leaves open. The zero value settles nothing.
type Options struct {
	// Columns and Units are by role. A column is a heading, a number from 1, or "none".
	Columns, Units map[string]string
	// Decimal is "point" or "comma".
	Decimal string
	// Totals says what rows are that look like totals: "skip" takes those in doubt for totals too, and "none" takes no row for one.
	Totals string
}

// Given reports whether the options settle anything.
func (o Options) Given() bool { return len(o.Columns)+len(o.Units) > 0 || o.Decimal+o.Totals != "" }

// Check refuses a word that means nothing to a file whose columns have these roles.
func (o Options) Check(roles ...string) error {
	errs := []error{CheckWord("--decimal", "mark", o.Decimal, "point", "comma"), CheckWord("--totals", "choice", o.Totals, "skip", "none")}
	for _, role := range slices.Sorted(maps.Keys(o.Columns)) {
		errs = append(errs, CheckWord("--column", "role", role, roles...))
	}
	for _, role := range slices.Sorted(maps.Keys(o.Units)) {
		errs = append(errs, CheckWord("--unit", "role", role, slices.DeleteFunc(slices.Clone(roles), hasNoUnit)...))
		if role == Loss {
			errs = append(errs, CheckWord("--unit", "unit", o.Units[role], string(Percent), string(Fraction), string(Count)))
		} else {
			errs = append(errs, CheckWord("--unit", "unit", o.Units[role], "s", "ms", "us", "ns"))
		}
	}
	return cmp.Or(errs...)
}

func hasNoUnit(role string) bool { return !listed(role, "rtt jitter time loss") }

// CheckWord refuses a flag's value that is given and is not known.
func CheckWord(flag, what, word string, known ...string) error {
	if word == "" || slices.Contains(known, word) {
		return nil
	}
	return fmt.Errorf("%s: there is no %s %q; use %s", flag, what, word, strings.Join(known, ", "))
}

// Sheet is a table.
type Sheet struct {
	Options Options
	// Start has the first rows under the header, by which columns can be chosen.
	Start []Row
	// Width counts the cells of the widest of those. LinesAbove counts the lines of the titles and the header.
	Width, LinesAbove int
	// KeepsDoubtfulRows is set by a caller to whom one row matters too little to ask whether it is a total.
	KeepsDoubtfulRows bool
	// Check may be set to stop Settle, which calls it with the count of rows so far.
	Check func(rows int) error

	text          string
	separator     rune
	header, units Row
	// typical is a row of data, which shows the columns that hold numbers.
	typical Row
	shape
	columns []*Column
	// decimal is the file's decimal mark, or zero if no cell depends on it.
	decimal byte
	// totals has the lines that sum up others.
	totals map[int]bool
}

// Read finds a table's layout.
func Read(text string, o Options) (*Sheet, error) {
	s := &Sheet{Options: o, Check: func(int) error { return nil }, text: text}
	if err := s.findLayout(textfile.Head(text)); err != nil {
		return nil, err
	}
	if len(s.Start) == 0 {
		return nil, ErrNoNumbers
	}
	return s, nil
}

// HasHeader reports whether a row names the columns.
func (s *Sheet) HasHeader() bool { return s.header.Cells != nil }

// Settle reads the whole file, to find its decimal mark and its totals. The columns have their roles by then.
func (s *Sheet) Settle(trips *Column) error {
	used := slices.DeleteFunc(slices.Clone(s.Columns()), func(c *Column) bool { return c.Role == "" || c.Role == Host })
	s.findShape(trips, used)
	marks, totals, rows := make([]markTally, len(s.Columns())), s.newTotalFinder(trips, used), 0
	err := s.Each(func(r Row) error {
		rows++
		if r.Aside == "" && !totals.see(r) {
			for i, cell := range r.Cells[:min(len(r.Cells), len(marks))] {
				marks[i].add(cell, r.Line)
			}
		}
		return s.Check(rows)
	})
	if err == nil {
		err = s.settleMark(marks, used)
	}
	if err == nil && s.Options.Totals != "none" {
		err = totals.find()
	}
	return err
}

// Each visits the rows under the header, and gives an error its place. Blank rows come only in a table of one column.
func (s *Sheet) Each(visit func(Row) error) error {
	width := cmp.Or(len(s.header.Cells), s.Width)
	return EachRow(s.text, s.separator, func(r Row) error {
		switch {
		case r.Line <= s.LinesAbove || len(r.Cells) == 0 && s.Width > 1:
			return nil
		case s.totals[r.Line]:
			r.Aside = "it sums up other rows"
		case len(r.Cells) == 0:
		case slices.Equal(r.Cells, s.header.Cells) || slices.Equal(r.Cells, s.units.Cells):
			r.Aside = "it repeats the header"
		case s.spills(r, width):
			return fmt.Errorf("it has %d cells, and the table has %d columns: put quotes round a cell that holds a %q, or give each column a heading", r.Width, width, s.separator)
		case slices.ContainsFunc(r.Cells, s.swallowsRows):
			return errors.New("a quote is not closed, and takes in the rows below: close or remove it")
		case !r.hasNumber() && len(r.Cells) > 1 && s.hasWordsForNumbers(r) && s.namesRoundTrips(r):
			return errors.New("another table starts here, with other headings: keep one table in the file")
		default:
			if err := s.checkSplit(r); err != nil {
				return err
			}
		}
		return visit(r)
	})
}

func (s *Sheet) swallowsRows(cell string) bool {
	_, below, broken := strings.Cut(cell, "\n")
	return broken && strings.Count(below, string(s.separator)) >= len(s.typical.Cells)-1
}

// Describe says how the cells were told apart and read.
func (s *Sheet) Describe() string {
	text := "The file has " + map[rune]string{',': "commas", ';': "semicolons", '\t': "tabs", '|': "bars"}[s.separator] + " between its cells"
	if s.Width == 1 {
		text = "The file has one column"
	}
	if s.decimal != 0 {
		text += fmt.Sprintf(", and 1%c200 is read as 1200 (--decimal)", otherMark(s.decimal))
	}
	return text + "."
}
