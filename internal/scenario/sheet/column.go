package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/base/textfile"
)

// mostColumns is how many are searched for a meaning.
const mostColumns = 4096

// Column is one of a sheet's columns.
type Column struct {
	Index   int
	Heading string
	Words   Words
	// Role is empty for a column that has none.
	Role string
	// Unit is that of a column of times. It is UnitAssumed if neither the heading nor a flag names it.
	Unit        time.Duration
	UnitAssumed bool

	// SeldomThousands is a column in which most numbers are under 1000, so that a mark in most cells is a decimal mark.
	SeldomThousands bool
	// Relative is a column of weights, in which only the ratios count.
	Relative bool

	sheet          *Sheet
	decimal        byte
	cellsHaveUnits bool
}

// Columns returns all the columns.
func (s *Sheet) Columns() []*Column {
	for i := len(s.columns); i < min(max(s.Width, len(s.header.Cells)), mostColumns); i++ {
		heading := strings.Join(strings.Fields(s.header.Cell(i)), " ")
		s.columns = append(s.columns, &Column{Index: i, Heading: heading, Words: WordsOf(heading + " " + s.units.Cell(i)), sheet: s})
	}
	return s.columns
}

// Named returns the column that has a heading, or a number from 1.
func (s *Sheet) Named(name string) (*Column, error) {
	var headings []string
	var found *Column
	for _, c := range s.Columns() {
		headings = append(headings, c.Heading)
		if !strings.EqualFold(strings.Join(strings.Fields(name), " "), c.Heading) && name != strconv.Itoa(c.Index+1) {
			continue
		}
		if found != nil {
			return nil, fmt.Errorf("%s and %s are both %q: give a column's number, or rename one", found.Label(), c.Label(), name)
		}
		found = c
	}
	if found == nil {
		return nil, spell.Check("column", name, headings)
	}
	return found, nil
}

// Find gives a role to the column that a flag names, or else to the only free one that passes a test.
// Each test is tried only if none passes those before it. The column is nil if there is none.
func (s *Sheet) Find(role string, tests ...func(*Column) bool) (*Column, error) {
	if name, given := s.Options.Columns[role]; given {
		if name == "none" {
			return nil, nil
		}
		c, err := s.Named(name)
		if err != nil {
			return nil, fmt.Errorf("--column %s: %w", role, err)
		}
		c.Role = role
		return c, nil
	}
	for _, test := range tests {
		switch found := s.Free(test); len(found) {
		case 0:
		case 1:
			found[0].Role = role
			return found[0], nil
		default:
			return nil, fmt.Errorf("%s and %s could both be the %s: choose one with --column %[3]s=HEADING", found[0].Label(), found[1].Label(), role)
		}
	}
	return nil, nil
}

// Free returns the columns that pass a test, and to which neither Find nor a flag has given a role.
func (s *Sheet) Free(test func(*Column) bool) []*Column {
	for role, name := range s.Options.Columns {
		if c, err := s.Named(name); err == nil && name != "none" && c.Role == "" {
			c.Role = role
		}
	}
	return slices.DeleteFunc(slices.Clone(s.Columns()), func(c *Column) bool { return c.Role != "" || !test(c) })
}

// Headed returns a test of whether a heading has one of a list of words.
func Headed(list string) func(*Column) bool {
	return func(c *Column) bool { return c.Words.Has(list) }
}

// Label names a column in a message.
func (c *Column) Label() string {
	if c.Heading == "" {
		return fmt.Sprintf("column %d", c.Index+1)
	}
	return fmt.Sprintf("column %d, %s", c.Index+1, textfile.Excerpt(c.Heading))
}

// Number reads a row's cell, as Settle decided.
func (c *Column) Number(r Row) (Number, bool) {
	n, ok := ParseNumber(r.Cell(c.Index))
	if decimal := cmp.Or(c.decimal, c.sheet.decimal); n.either != 0 && decimal != 0 && n.either != decimal {
		return ParseNumber(strings.Replace(r.Cell(c.Index), string(n.either), "", 1))
	}
	return n, ok
}

// Time reads a row's cell in nanoseconds, by its own unit or else the column's.
func (c *Column) Time(r Row) (nanoseconds float64, ok bool) {
	n, ok := c.Number(r)
	c.cellsHaveUnits = c.cellsHaveUnits || n.Unit != 0
	return n.Value * float64(cmp.Or(n.Unit, c.Unit)), ok && !n.Percent
}

// First returns the numbers in the sheet's first rows.
func (c *Column) First() (values []float64) {
	for _, r := range c.sheet.Start {
		if n, ok := c.Number(r); ok {
			values = append(values, n.Value)
		}
	}
	return values
}

// Counts reports whether nearly all the first numbers rise, as those of probes or their times do, or nearly all fall.
func (c *Column) Counts() bool {
	values, rises, falls := c.First(), 0, 0
	for i := 1; i < len(values); i++ {
		if values[i] > values[i-1] {
			rises++
		} else if values[i] < values[i-1] {
			falls++
		}
	}
	return rises > 20*falls || falls > max(1, 20*rises)
}

// FindUnit sets the unit of a column of times: the flag's, or the one that is a word of the heading, or else the assumed one.
func (c *Column) FindUnit(role string, assumed time.Duration) error {
	named := timeUnits[c.sheet.Options.Units[role]]
	words := c.Words
	if named != 0 {
		words = nil
	}
	for i, word := range words {
		unit := timeUnits[word]
		switch {
		case unit == 0 || i > 0 && words[i-1] == "per" || word == "us" && c.usIsAPlace():
		case named != 0 && named != unit, word == "us" && strings.Contains(c.Heading, "US"):
			return fmt.Errorf("the unit of %s, is not clear: give it, as in --unit %s=ms", c.Label(), role)
		default:
			named = unit
		}
	}
	if err := c.checkScale(role, "ms", named == 0 && words.Has(otherTimeUnits)); err != nil {
		return err
	}
	c.Unit, c.UnitAssumed = cmp.Or(named, assumed), named == 0
	c.SeldomThousands = c.Unit >= time.Millisecond
	return nil
}

// checkScale refuses a heading that names an unknown unit, or scales a known one, unless a flag gives the unit.
func (c *Column) checkScale(role, usualUnit string, unknownUnit bool) error {
	scaled := c.Words.Has(scaleWords) || scaleFactor.MatchString(c.Heading+" "+c.sheet.units.Cell(c.Index))
	if !scaled && !unknownUnit || c.sheet.Options.Units[role] != "" {
		return nil
	}
	return fmt.Errorf("%s, seems to be in a unit that netlab does not convert: convert and rename the column or, if its numbers need no change, give --unit %s=%s",
		c.Label(), role, usualUnit)
}

// usIsAPlace tells the United States from microseconds.
func (c *Column) usIsAPlace() bool {
	capitals := strings.Contains(c.Heading, "US") && c.Heading != strings.ToUpper(c.Heading)
	return capitals || c.Words.Has("ms") || slices.ContainsFunc(c.sheet.columns, Headed("eu europe asia east west central"))
}

// CheckUnit refuses an assumed unit in which the median round trip is one that few networks have.
func (c *Column) CheckUnit(median time.Duration) error {
	if !c.UnitAssumed || c.cellsHaveUnits || median == 0 || median >= time.Millisecond && median <= 5*time.Second {
		return nil
	}
	return fmt.Errorf("the median of %s, is %.4g, which is unusual for milliseconds: put its unit in the heading, or give it with --unit rtt=s, ms, us or ns",
		c.Label(), float64(median)/float64(c.Unit))
}

// InUnit names a column of times and its unit.
func (c *Column) InUnit() string {
	text := c.Label() + ", in " + strings.TrimPrefix(c.Unit.String(), "1")
	if c.UnitAssumed {
		text += " unless a cell says otherwise (assumed; --unit changes it)"
	}
	return text
}
