package capture

import (
	"errors"
	"io"
	"math"
	"strings"
	"time"
)

// Sheet is a CSV file with a header, read as a capture's is, for a caller that gives the columns their meaning.
type Sheet struct {
	Headings []string
	table    *table
	text     io.Reader
}

// NewSheet finds the layout from the start of a file. The caller bounds the rows.
func NewSheet(r io.Reader) (*Sheet, error) {
	text, head, err := decodeUpTo(r, math.MaxInt)
	if err != nil {
		return nil, err
	}
	t, err := findTable(head)
	if err != nil || t.header.blank() {
		return nil, errors.New("it is not CSV with a header above rows of numbers: it starts " + excerpt(head))
	}
	for _, r := range t.rows {
		for i, cell := range r.cells {
			r.cells[i] = strings.TrimSuffix(cell, "%") // so that a share shows its decimal mark too
		}
	}
	return &Sheet{t.header.cells[:t.header.width()], t, text}, nil
}

// Words returns a column's heading as lower-case words with spaces between them.
func (s *Sheet) Words(column int) string { return strings.Join(words(s.Headings[column]), " ") }

// Unit returns the unit of time that ends a column's heading, or zero.
func (s *Sheet) Unit(column int) time.Duration { return unitIn(s.Headings[column]) }

// Label names a column in a message.
func (s *Sheet) Label(column int) string { return s.table.label(column) }

// Numbers returns the reader of a column's cells. It gives a zero unit for a cell that names none.
func (s *Sheet) Numbers(column int) func(cell string) (count float64, unit time.Duration, ok bool) {
	comma := s.table.decimalComma(column)
	return func(cell string) (float64, time.Duration, bool) {
		count, unit, ok := quantity(cell, comma)
		if !ok { // the file's start may have had whole numbers alone
			return quantity(cell, !comma)
		}
		return count, unit, ok
	}
}

// Each visits the rows under the header that are not empty. A row has a cell for each heading, and more only if they hold something.
func (s *Sheet) Each(visit func(line int, cells []string) error) error {
	return eachRow(s.text, s.table.separator, func(r row) error {
		if r.line <= s.table.header.line || r.blank() {
			return nil
		}
		for _, cell := range r.cells {
			_, below, broken := strings.Cut(cell, "\n")
			if broken && strings.Count(below, string(s.table.separator)) >= len(s.Headings)-1 {
				return errors.New("a quote is not closed, and takes in the rows below: close or remove it")
			}
		}
		cells := r.cells[:r.width()]
		for len(cells) < len(s.Headings) {
			cells = append(cells, "")
		}
		return visit(r.line, cells)
	})
}
